package plan

import (
	"context"
	"maps"
	"slices"

	"patois/agents"
	"patois/agents/measure"
	"patois/core/record"
	"patois/core/scenario"
	"patois/learners"
	"patois/learners/language"
)

// experiment returns the experiment of one population at a point, the same one each time that it recurs.
func (p *planner) experiment(ctx context.Context, shared *sharedSettings, pop population) (*Experiment, error) {
	point := shared.point
	rules := shared.rules
	e := &Experiment{Rules: &rules, Probes: shared.probes}
	if err := p.addLearners(ctx, shared, e, pop); err != nil {
		return nil, err
	}
	files := maps.Clone(shared.files)
	for _, kind := range e.Residents() {
		maps.Copy(files, kind.files)
	}
	genes, err := p.addGenes(ctx, shared, e, files)
	if err != nil {
		return nil, err
	}
	e.describe(shared)
	e.Meter = p.newMeter(point, e)
	if p.ForFit {
		e.Meter.AddChainScores(shared.chains, learners.ValueOr(point.Observed.Children, defaultChildren))
	}
	e.Columns = e.Meter.Columns
	hasCurve := func(kind Kind) bool { return kind.Can(learners.Curve) }
	if slices.ContainsFunc(e.Residents(), hasCurve) {
		e.CurveAgents = e.Meter.Agents
	}
	e.Identity = identityOf(shared, e, genes, files, p.ForFit)
	e.IdentityKey = record.Hash(e.Identity)
	rules.ExtraPlaces = e.Meter.ExtraPlaces()
	if err := p.checkColumnNames(point, e.Columns); err != nil {
		return nil, err
	}
	return p.share(point, e)
}

// addLearners gives an experiment its kinds, and its rules all that depends on them.
func (p *planner) addLearners(ctx context.Context, shared *sharedSettings, e *Experiment, pop population) error {
	point, rules := shared.point, e.Rules
	for _, label := range slices.Concat(pop.labels, p.pupils(point, pop)) {
		kind, err := p.openKind(ctx, shared, point, label, foundersToTry(&shared.rules))
		if err != nil {
			return err
		}
		e.Kinds = append(e.Kinds, kind)
	}
	if err := p.addKinds(e, pop, 0, point, &rules.Period); err != nil {
		return err
	}
	rules.Schedule = slices.Clone(rules.Schedule)
	for i, change := range point.Changes {
		if err := p.addKinds(e, pop, 1+i, change.Point, &rules.Schedule[i]); err != nil {
			return err
		}
	}
	rules.Founders = hearingAsChildren(rules.Founders, rules.KindSentences)
	rules.GroupFounders = maps.Clone(rules.GroupFounders)
	for group, founders := range rules.GroupFounders {
		rules.GroupFounders[group] = hearingAsChildren(founders, rules.KindSentences)
	}
	return e.addFoundersTokens(point, pop)
}

// hearingAsChildren gives founders each kind's own number of sentences, unless the scenario gives them theirs.
func hearingAsChildren(founders agents.Founders, kindSentences []int) agents.Founders {
	if founders.AsChildren {
		founders.KindSentences = kindSentences
	}
	return founders
}

// addFoundersTokens adds to the rules' tokens the words of founders who have no source.
func (e *Experiment) addFoundersTokens(point scenario.Point, pop population) error {
	rules := e.Rules
	for i, kind := range e.Kinds {
		if rules.Kinds[i] > 0 && len(kind.foundersTokens) > 0 {
			rules.Tokens = language.Union(rules.Tokens, kind.foundersTokens)
		}
	}
	switch {
	case len(rules.Tokens) > 0:
		return nil
	case rules.Founders.Blank:
		return point.Blame("founders",
			"%s says nothing until it has heard something, so give them a source", pop.name())
	}
	return point.Blame("founders", "their language has no tokens")
}

// describe sets what a reader of the results is told of how the experiment's agents live.
func (e *Experiment) describe(shared *sharedSettings) {
	rules := e.Rules
	e.Source = shared.founders.origin
	e.Generations = shared.point.Generations
	e.RecordEvery = shared.point.RecordEvery
	e.HasSpace = len(rules.Space) > 0
	e.Closed = rules.Closed()
	e.Changes = describeChanges(shared.point)
	e.Founders = map[string]int{}
	for i, kind := range e.Residents() {
		e.Founders[kind.Label] = rules.Kinds[i]
	}
	e.FixedKinds = len(e.Founders) > 1 && rules.Ever(func(period *agents.Period) bool { return period.FixedKinds })
	for _, group := range rules.Groups {
		e.Groups = append(e.Groups, group.Name)
	}
}

// pupils returns the learners that do not live in a population, but are taught its language.
func (p *planner) pupils(point scenario.Point, pop population) []string {
	if !point.CrossLearnability {
		return nil
	}
	resides := func(label string) bool { return slices.Contains(pop.labels, label) }
	return slices.DeleteFunc(slices.Clone(p.Labels), resides)
}

// newMeter returns the meter of an experiment that has its kinds.
func (p *planner) newMeter(point scenario.Point, e *Experiment) *measure.Meter {
	var kinds []measure.Kind
	for _, kind := range e.Kinds {
		kinds = append(kinds, kind.Kind)
	}
	settings := measure.Settings{Wanted: point.Measures, Samples: point.MeasureSamples, Agents: point.MeasureAgents}
	meter := measure.NewMeter(settings, e.Rules, kinds)
	for number, gene := range e.Genes {
		meter.AddGene(number, gene, e.heredity.genes[number].Numbers)
	}
	if point.CrossLearnability {
		for _, label := range p.Labels {
			meter.AddCrossLearnability(e.kindOf(label), point.Generations)
		}
	}
	for _, probe := range e.Probes {
		meter.Add(probe.Measure())
	}
	return meter
}

func (p *planner) checkColumnNames(point scenario.Point, columns record.Columns) error {
	taken := map[string]bool{"learner": true, "replicate": true, "generation": true}
	for _, name := range slices.Concat(p.Keys, columns.Names()) {
		if taken[name] {
			return point.Blame("learners",
				"two columns would be called %q; rename the probe, the group, "+
					"the inherited setting or the plugin's measure", name)
		}
		taken[name] = true
	}
	return nil
}

// share gives an experiment its key, and returns the earlier one with that key if there is one.
func (p *planner) share(point scenario.Point, e *Experiment) (*Experiment, error) {
	e.Key = keyOf(&e.Experiment)
	earlier := p.experiments[e.Key]
	if earlier != nil && !slices.Equal(earlier.Columns.Names(), e.Columns.Names()) {
		// The same learners under other names: the runs are alike, but their tables are not.
		e.Key = record.Hash([]any{e.Key, e.Columns.Names()})
		earlier = p.experiments[e.Key]
	}
	if earlier == nil {
		p.experiments[e.Key] = e
		return e, nil
	}
	if !sameLimits(earlier.Kinds, e.Kinds) {
		return nil, point.Blame("learners."+e.Kinds[0].Label+".limits",
			"its runs are shared with a condition that differs only in its limits; give both the same")
	}
	return earlier, nil
}

func sameLimits(a, b []Kind) bool {
	return slices.EqualFunc(a, b, func(x, y Kind) bool { return x.Spec.Limits == y.Spec.Limits })
}
