package measure

import (
	"context"

	"patois/agents"
	"patois/learners/random"
	"patois/learners/teaching"
)

// This file makes the controls of generalisation: a founder of an unrelated population, and its child.

var forUnrelated = agents.NewPurpose("unrelated")

// control is the pupil that takes an agent's test without having heard its language.
func (s *Survey) control(agent Agent) teaching.Speaker {
	place := unrelatedChildPlace
	if s.Generation == 0 {
		place = unrelatedFounderPlace
	}
	return agent.Speaker(s.extraSlot(agent, place, s.KindOf(agent.Slot)))
}

// teachControls makes them, once for each period of a run. The founders learn as those of another
// replicate do, from other random strings. Every replicate has the same state, so for a state they hear
// random strings of its tokens.
func (s *Survey) teachControls(ctx context.Context) error {
	var founders, children []pupilLesson
	for _, run := range s.Runs {
		period, taught := s.controlsOf[run]
		if taught && period == s.From {
			continue
		}
		s.controlsOf[run] = s.From
		for number := range s.Agents {
			ofFounders, ofChildren := s.controlLessons(Agent{Run: run, Number: number})
			founders = append(founders, ofFounders...)
			children = append(children, ofChildren...)
		}
	}
	if err := s.teachPupils(ctx, founders, s.Founders.HearSet, teaching.Noise{}); err != nil {
		return err
	}
	return s.teachPupils(ctx, children, s.ProducesSets(), s.ChildNoise())
}

// controlLessons returns those of a founder and a child of each kind, for the agent with some number in a sample.
func (s *Survey) controlLessons(agent Agent) (founders, children []pupilLesson) {
	strings, ok := s.Founders.Source.(agents.RandomStrings)
	if !ok {
		strings = agents.RandomStrings{Alphabet: s.Tokens, Shortest: 1, Longest: 8}
	}
	seeds := random.New(agent.Seeds(0, forUnrelated).Of(agent.Number))
	source := teaching.Speaker{Source: strings.For(s.Space, s.Frequencies, seeds.Uint64())}
	for _, kind := range s.residents() {
		founder := agent.Speaker(s.extraSlot(agent, unrelatedFounderPlace, kind))
		founders = append(founders, pupilLesson{
			pupil:     founder.Slot,
			teacher:   agents.Producer{Speaker: source, Seed: seeds.Uint64()},
			sentences: s.Founders.SentencesFor(kind),
			seed:      seeds.Uint64(),
		})
		children = append(children, pupilLesson{
			pupil:     s.extraSlot(agent, unrelatedChildPlace, kind),
			teacher:   agents.Producer{Speaker: founder, Seed: seeds.Uint64()},
			sentences: s.SentencesFor(kind),
			seed:      seeds.Uint64(),
		})
	}
	return founders, children
}
