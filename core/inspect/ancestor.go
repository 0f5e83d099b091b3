package inspect

import (
	"context"
	"math"

	"patois/agents/measure"
	"patois/core/plan"
	"patois/core/scheduler"
	"patois/learners"
	"patois/learners/language"
	"patois/learners/teaching"
)

const (
	// sampleSize utterances stand for an ancestor's language, and the commonest shownSays are shown.
	sampleSize = 200
	shownSays  = 3
)

// An Ancestor is an agent as it was at the end of one generation.
type Ancestor struct {
	Generation int `json:"generation"`
	Agent      int `json:"agent"`
	// AgentName is that of its place, if an edge list gives one.
	AgentName string      `json:"agent_name,omitempty"`
	Learner   string      `json:"learner"`
	Group     string      `json:"group,omitempty"`
	Inherited []Inherited `json:"inherited,omitempty"`
	// Name is that of its grammar, if it has one.
	Name     string             `json:"name,omitempty"`
	Measures map[string]float64 `json:"measures,omitempty"`
	// OfFirst and OfPrevious are the shares that it accepts of what the first of the line says, and of
	// what the one listed before it says.
	OfFirst    float64   `json:"accepts_of_first"`
	OfPrevious float64   `json:"accepts_of_previous"`
	Says       []Counted `json:"says"`
}

// Inherited is the value that an agent has of one inherited setting.
type Inherited struct {
	Name  string `json:"name"`
	Value string `json:"value"`
}

// A line is the ancestors described so far, with what the first and the latest of them said.
type line struct {
	ancestors             []Ancestor
	firstSaid, latestSaid []*language.Utterance
}

// add describes the agent that is in a place.
func (l *line) add(ctx context.Context, s *scheduler.Session, e *plan.Experiment, place int) error {
	slot := s.Runs[0].Agents[place]
	kind := e.Kinds[s.KindOf(slot)]
	a := Ancestor{Generation: s.Generation, Agent: place, Learner: kind.Label}
	if place < len(s.Names) {
		a.AgentName = s.Names[place]
	}
	if e.Groups != nil {
		a.Group = e.Groups[s.GroupOf(place)]
	}
	for gene, position := range s.Runs[0].Genotype(place) {
		if s.Genes[gene].Kinds[s.KindOf(slot)] {
			a.Inherited = append(a.Inherited, Inherited{e.Genes[gene].Name, e.Genes[gene].Values[position]})
		}
	}
	if err := a.setFacts(ctx, s.Pool, slot, kind); err != nil {
		return err
	}
	said, err := measure.Sample(ctx, s.Block, s.Runs[0], place, sampleSize)
	if err != nil {
		return err
	}
	if len(l.ancestors) == 0 {
		l.firstSaid = said
		l.latestSaid = said
	}
	a.OfFirst, err = acceptance(ctx, s.Pool, slot, l.firstSaid)
	if err != nil {
		return err
	}
	a.OfPrevious, err = acceptance(ctx, s.Pool, slot, l.latestSaid)
	if err != nil {
		return err
	}
	distinct := count(said)
	a.Says = distinct[:min(shownSays, len(distinct))]
	l.latestSaid = said
	l.ancestors = append(l.ancestors, a)
	return nil
}

// setFacts sets the name and the measures that the ancestor's learner gives, but none that is undefined.
func (a *Ancestor) setFacts(ctx context.Context, pool learners.Pool, slot learners.Slot, kind plan.Kind) error {
	facts := learners.MeasureFacts(kind.Measures...)
	if kind.Can(learners.Name) {
		facts = append(facts, learners.Fact{Ability: learners.Name})
	}
	values, err := pool.Inspect(ctx, []learners.Slot{slot}, facts...)
	if err != nil {
		return err
	}
	a.Measures = map[string]float64{}
	for i, fact := range facts {
		if fact.Ability == learners.Name {
			a.Name = values[i].Text(0)
		} else if !math.IsNaN(values[i].Number(0)) {
			a.Measures[fact.Measure] = values[i].Number(0)
		}
	}
	return nil
}

// acceptance returns the share of some utterances that a hearer accepts.
func acceptance(
	ctx context.Context, pool learners.Pool, hearer learners.Slot, said []*language.Utterance,
) (float64, error) {
	test := teaching.Test{Hearer: teaching.Speaker{Slot: hearer}, Passage: teaching.Given(said)}
	shares, err := teaching.Batcher{Pool: pool}.Acceptance(ctx, []teaching.Test{test})
	if err != nil {
		return 0, err
	}
	return shares[0], nil
}
