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
	shown := map[int]*birth{}
	for _, b := range statistics.Thin(births, target.query.Ancestors+1) {
		shown[b.generation] = b
	}
	agent := &Agent{Title: target.title}
	var described line
	err = target.runTo(own.generation).Replay(ctx, plugins, func(s *scheduler.Session) error {
		b := shown[s.Generation]
		if b == nil {
			return nil
		}
		if err := described.add(ctx, s, target.experiment.Kinds, b.place); err != nil {
			return err
		}
		if b != own {
			return nil
		}
		return agent.describeLearning(ctx, s, target, b.place)
	})
	agent.Line = described.ancestors
	return agent, err
}

// describeLearning sets the grammar, what was heard and the steps, from the agent that has just
// been born in a place.
func (a *Agent) describeLearning(ctx context.Context, s *scheduler.Session, target Target, place int) error {
	run := s.Runs[0]
	kindIndex := s.KindOf(run.Agents[place])
	kind := target.experiment.Kinds[kindIndex]
	if kind.Can(learners.Describe) {
		facts, err := s.Pool.Inspect(ctx, run.Agents[place:place+1], learners.Fact{Ability: learners.Describe})
		if err != nil {
			return err
		}
		a.Grammar = facts[0].Text(0)
	}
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
	a.Steps, err = s.Pools[kindIndex].Explain(ctx, heard, run.LearningSeed(s.Generation, place))
	return err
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
