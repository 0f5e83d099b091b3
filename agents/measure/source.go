package measure

import (
	"context"

	"patois/agents"
	"patois/learners"
	"patois/learners/language"
	"patois/learners/teaching"
)

// This file has what measures need of the founders' source. It defines none itself.

// sourceRole returns the role of the founders' language, which says what they heard and accepts that
// and all that was held out. For a state it is the founder of each living agent's place, restored
// again by that agent's own kind of learner.
func (s *Survey) sourceRole(ctx context.Context) (role, error) {
	if s.Founders.Source == nil {
		return s.original, s.restoreOriginals(ctx)
	}
	return func(agent Agent) teaching.Speaker {
		return teaching.Speaker{Source: language.AlsoHolding(agent.Source, s.Founders.HeldOut)}
	}, nil
}

func (s *Survey) original(agent Agent) teaching.Speaker {
	return agent.Speaker(s.extraSlot(agent, originalPlace, s.KindOf(agent.Slot)))
}

func (s *Survey) restoreOriginals(ctx context.Context) error {
	if s.now.originalsRestored {
		return nil
	}
	s.now.originalsRestored = true
	slots := each(s.Living(), func(agent Agent) learners.Slot { return s.original(agent).Slot })
	seeds := each(s.Living(), func(agent Agent) uint64 { return agent.LearningSeed(0, agent.Place) })
	states := each(s.Living(), func(agent Agent) string { return s.FoundersOf(agent.Group).State })
	return s.Restore(ctx, slots, states, seeds)
}

// smallSource is the most distinct sentences that founders are always tested on whole.
const smallSource = 20_000

// wholeOrSample returns sentences that stand for a source, weighted by their frequency. Founders get
// them all if that takes no longer than their learning did, or the source is small.
func (s *Survey) wholeOrSample(source language.Source, agent Agent, purpose agents.Purpose) (*language.Listing, error) {
	if s.measuringFounders() {
		whole := source.List()
		if whole != nil && whole.Len() <= max(smallSource, s.FoundersOf(agent.Group).Sentences) {
			return whole, nil
		}
	}
	drawn, err := language.Draw(source, s.samples(), s.Seed(agent, purpose))
	if err != nil {
		return nil, err
	}
	return language.Count(drawn), nil
}
