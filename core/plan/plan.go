// Package plan turns a scenario into the experiments that it means. It reads every input file and
// opens every learner, so that whatever is impossible fails before anything runs.
package plan

import (
	"context"
	"encoding/json"
	"errors"
	"slices"

	"patois/agents"
	"patois/agents/measure"
	"patois/agents/probe"
	"patois/core/processes"
	"patois/core/record"
	"patois/core/scenario"
	"patois/learners"
)

// A Plan is a scenario that is ready to run.
type Plan struct {
	*scenario.Scenario
	Name, Description string
	Replicates        int
	// RankBy is the column that the scenario ranks its learners by, if it names one.
	RankBy string
	// Conditions are in the order of the results: by learner, then by point of the sweep.
	Conditions []Condition
	// Experiments lists the distinct experiments of the conditions.
	Experiments []*Experiment
	// Files has the contents of each input file, and Inputs its SHA-256, by its cleaned name.
	Files     map[string][]byte
	Inputs    map[string]string
	Published []record.Curve
	// Observed has the people's chains, in a plan for a fit.
	Observed []record.Chain
	// Sources says how each input file was read.
	Sources []string
	// Notes are what a reader of the results must know.
	Notes []string
}

// Runs returns the number of runs to compute.
func (p *Plan) Runs() int { return len(p.Experiments) * p.Replicates }

// A Condition is one learner, or one mix of them, at one point of the sweep. Two conditions share
// an experiment when they differ in nothing that its runs depend on, such as another learner's parameter.
type Condition struct {
	Learner, Title string
	Point          scenario.Point
	*Experiment
}

// An Experiment is all that settles a run's results, but for its replicate.
type Experiment struct {
	record.Experiment
	// Key names its stored runs. It is a hash of the identity and of what is recorded.
	Key string

	Rules *agents.Rules
	// Kinds go with Rules.Kinds. Those that reside come first.
	Kinds []Kind
	// Meter takes every measure, and the Probes too.
	Meter  *measure.Meter
	Probes []probe.Probe

	heredity heredity
}

// VariesByReplicate reports whether each replicate has a source and a vocabulary of its own. Its
// replicates then cannot share a pool.
func (e *Experiment) VariesByReplicate() bool { return e.Rules.Founders.VaryByReplicate() }

// InReplicate returns the experiment as one replicate runs it.
func (e *Experiment) InReplicate(replicate int) (*Experiment, error) {
	if !e.VariesByReplicate() {
		return e, nil
	}
	rules, err := e.Rules.InReplicate(replicate)
	if err != nil {
		return nil, err
	}
	own := *e
	own.Rules = rules
	if rules.Founders.Starts != nil { // learners are told the tokens of all the chains
		return &own, nil
	}
	own.Kinds = slices.Clone(e.Kinds)
	meaningTokens := rules.Founders.Source.MeaningTokens()
	for i := range own.Kinds {
		own.Kinds[i].Setup.Tokens = rules.Tokens
		if len(rules.Space) == 0 {
			own.Kinds[i].Setup.MeaningTokens = meaningTokens
		}
	}
	return &own, nil
}

// Residents returns the kinds that live in the population, and are not only taught its language.
func (e *Experiment) Residents() []Kind {
	var kinds []Kind
	for i, kind := range e.Kinds {
		if e.Rules.Resides(i) {
			kinds = append(kinds, kind)
		}
	}
	return kinds
}

// A planner holds what the points of a sweep share.
type planner struct {
	*Plan
	inputs      *inputs
	plugins     *processes.Cache
	limits      learners.Limits
	cards       map[string]learners.Card
	openings    map[string]opening
	mutants     map[string][]Kind
	experiments map[string]*Experiment
}

// Make returns the plan of a scenario file, or an error that lists its faults.
func Make(ctx context.Context, file scenario.File, plugins *processes.Cache) (*Plan, error) {
	in := newInputs(file.Folder)
	p := &planner{
		Plan:        &Plan{Files: in.contents, Inputs: in.hashes},
		inputs:      in,
		plugins:     plugins,
		limits:      DefaultLimits(),
		cards:       map[string]learners.Card{},
		openings:    map[string]opening{},
		mutants:     map[string][]Kind{},
		experiments: map[string]*Experiment{},
	}
	checked, err := file.Check(func(plugin string) (json.RawMessage, error) {
		card, err := p.card(ctx, plugin)
		return card.Schema, err
	})
	if err != nil {
		return nil, err
	}
	p.Scenario = checked
	if file.ForFit {
		if err := p.prepareToFit(); err != nil {
			return nil, err
		}
	}
	first := p.Points[0]
	p.Name = first.Name
	p.Description = first.Description
	p.Replicates = first.Replicates
	p.RankBy = first.RankBy

	var faults []error
	for _, point := range p.Points {
		faults = append(faults, p.addPoint(ctx, point))
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
	}
	if err := scenario.Faults(faults...); err != nil {
		return nil, err
	}
	p.sortConditions()
	if err := p.checkWhole(); err != nil {
		return nil, err
	}
	p.Sources = in.descriptions
	p.addNotes()
	return p.Plan, nil
}

// addPoint adds a condition for each population of a point.
func (p *planner) addPoint(ctx context.Context, point scenario.Point) error {
	shared, badSettings := p.readShared(point)
	if p.ForFit && badSettings == nil {
		badSettings = p.fitReplicates(shared)
	}
	populations, badMix := p.populations(point)
	if err := errors.Join(badSettings, badMix); err != nil {
		return err
	}
	var faults []error
	for _, pop := range populations {
		experiment, err := p.experiment(ctx, shared, pop)
		if err != nil {
			faults = append(faults, err)
			continue
		}
		name := pop.name()
		p.Conditions = append(p.Conditions, Condition{
			Learner: name, Title: record.Title(name, p.Keys, point.Values), Point: point, Experiment: experiment,
		})
	}
	return errors.Join(faults...)
}

// sortConditions puts them in the order of their learners, and lists their experiments.
func (p *planner) sortConditions() {
	rank := map[string]int{}
	for _, c := range p.Conditions {
		if rank[c.Learner] == 0 {
			rank[c.Learner] = len(rank) + 1
		}
	}
	slices.SortStableFunc(p.Conditions, func(a, b Condition) int { return rank[a.Learner] - rank[b.Learner] })
	var all []*Experiment
	for _, c := range p.Conditions {
		all = append(all, c.Experiment)
	}
	p.Experiments, _ = learners.Distinct(all)
}
