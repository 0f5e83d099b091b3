// Package inspect replays a stored run to show one agent: its grammar, what it heard, and how its
// line of ancestors changed the language.
package inspect

import (
	"context"
	"slices"

	"patois/agents"
	"patois/core/processes"
	"patois/core/record"
	"patois/core/scheduler"
	"patois/core/statistics"
	"patois/learners"
	"patois/learners/language"
)

// An Agent is what a replay shows of one agent.
type Agent struct {
	// Title names its condition, replicate, generation and place.
	Title   string `json:"-"`
	Grammar string `json:"grammar,omitempty"`
	// Heard has each distinct utterance that it learned from, the commonest first.
	Heard []Counted `json:"heard"`
	// Exchanged is the same for the exchanges that it has learned from since, as speaker or hearer.
	Exchanged []Counted `json:"exchanged,omitempty"`
	// Steps is how it learned, if that was asked for and the learner can say.
	Steps string `json:"steps,omitempty"`
	// Line runs from a founder, through some of the ancestors between, to the agent itself.
	Line []Ancestor `json:"line"`
}

// Counted is an utterance with the number of times that it came.
type Counted struct {
	record.Utterance
	Count int `json:"count"`
}

// Replay runs the target's run twice: to find the agent's ancestors, and then to describe them.
func Replay(ctx context.Context, plugins *processes.Cache, target Target) (*Agent, error) {
	births, err := target.findLine(ctx, plugins)
	if err != nil {
		return nil, err
	}
	own := births[len(births)-1]
	born := own.generation
	last := born
	if target.experiment.Rules.Ever((*agents.Period).LearnsWhileTalking) { // it may have changed since
		last = target.generation
	}
	// shown has the place that is described in some generations.
	shown := map[int]int{last: own.placeIn(last)}
	for _, b := range statistics.Thin(births, target.query.Ancestors+1) {
		shown[b.generation] = b.place
	}
	agent := &Agent{Title: target.title}
	var described line
	var exchanged []*language.Utterance
	runs := target.runTo(last)
	runs.Watched = own.placeIn
	err = runs.Replay(ctx, plugins, func(s *scheduler.Session) error {
		if place, isShown := shown[s.Generation]; isShown {
			if err := described.add(ctx, s, target.experiment, place); err != nil {
				return err
			}
		}
		if s.Generation < born {
			return nil
		}
		if s.Generation == born {
			if err := agent.describeLearning(ctx, s, target, own.place); err != nil {
				return err
			}
		}
		place := own.placeIn(s.Generation)
		told, err := s.Told(s.Runs[0], place)
		exchanged = append(exchanged, told...)
		if err != nil || s.Generation < last {
			return err
		}
		return agent.describeGrammar(ctx, s, target, place)
	})
	agent.Line = described.ancestors
	agent.Exchanged = count(exchanged)
	return agent, err
}

// describeLearning sets what was heard and the steps, from the agent that has just been born in a place.
func (a *Agent) describeLearning(ctx context.Context, s *scheduler.Session, target Target, place int) error {
	run := s.Runs[0]
	kind := target.experiment.Kinds[s.KindOf(run.Agents[place])]
	inputs, err := s.Heard(ctx, agents.Birth{Run: run, Number: slices.Index(run.Newborn, uint32(place))})
	if err != nil {
		return err
	}
	heard := inputs[0]
	a.Heard = count(heard)
	restored := s.Generation == 0 && s.Founders.Restored()
	if !target.query.Steps || restored || !kind.Can(learners.Explain) {
		return nil
	}
	a.Steps, err = s.Explain(ctx, run, place, heard)
	return err
}

// describeGrammar sets the grammar, from the agent that is in a place.
func (a *Agent) describeGrammar(ctx context.Context, s *scheduler.Session, target Target, place int) error {
	slot := s.Runs[0].Agents[place]
	if !target.experiment.Kinds[s.KindOf(slot)].Can(learners.Describe) {
		return nil
	}
	facts, err := s.Pool.Inspect(ctx, []learners.Slot{slot}, learners.Fact{Ability: learners.Describe})
	if err != nil {
		return err
	}
	a.Grammar = facts[0].Text(0)
	return nil
}

// count lists the distinct utterances, the commonest first.
func count(utterances []*language.Utterance) []Counted {
	counted := []Counted{}
	indexOf := map[record.Utterance]int{}
	for _, u := range utterances {
		utterance := record.Utterance{Meaning: string(u.Meaning), Form: string(u.Form)}
		if _, seen := indexOf[utterance]; !seen {
			indexOf[utterance] = len(counted)
			counted = append(counted, Counted{Utterance: utterance})
		}
		counted[indexOf[utterance]].Count++
	}
	slices.SortStableFunc(counted, func(a, b Counted) int { return b.Count - a.Count })
	return counted
}
