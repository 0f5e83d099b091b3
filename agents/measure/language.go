package measure

import (
	"context"

	"patois/agents"
	"patois/learners"
	"patois/learners/language"
	"patois/learners/random"
	"patois/learners/teaching"
)

// This file asks agents for their languages. It defines no measure itself.

// ComparedMeanings bounds the meanings behind an agent's topographic similarity, as all their pairs
// are compared.
const ComparedMeanings = 100

// Compared returns where the meanings stand in the space that an agent's topographic similarity is
// taken on, in order.
func (s *Survey) Compared(agent Agent) []uint32 {
	seed := random.Derive(s.Seed(agent, agents.ForOutput), 0)
	return agents.Choose(ComparedMeanings, len(s.Space), seed)
}

// comparedPassage is that in which an agent says each of its compared meanings once.
func (s *Survey) comparedPassage(agent Agent) teaching.Passage {
	var meanings []language.Phrase
	for _, i := range s.Compared(agent) {
		meanings = append(meanings, s.Space[i])
	}
	return expresses(s.Block, agent, meanings)
}

// comparedLexicons returns what each of [Survey.Living] says for its compared meanings. If it produces a
// set with every meaning, those are items of that set.
func (s *Survey) comparedLexicons(ctx context.Context) ([][]*language.Utterance, error) {
	if !s.EveryMeaning {
		return s.Speak(ctx, each(s.Living(), s.comparedPassage))
	}
	lexicons, err := s.outputs(ctx, s.Living())
	if err != nil {
		return nil, err
	}
	for i, agent := range s.Living() {
		lexicons[i] = learners.AppendPicked(nil, lexicons[i], s.Compared(agent))
	}
	return lexicons, nil
}

// Languages returns the set that each of [Survey.Living] produces. Where agents produce none, it returns what
// each says for each meaning of the space or, without a space, a sample of its speech. These are the utterances
// that its topographic similarity is taken on or, without a space, its diversity.
func (s *Survey) Languages(ctx context.Context) ([][]*language.Utterance, error) {
	if s.ProducesSets() {
		return s.outputs(ctx, s.Living())
	}
	if len(s.Space) == 0 {
		return s.speech(ctx, s.Samples)
	}
	compared, err := s.comparedLexicons(ctx)
	if err != nil || len(s.Space) <= ComparedMeanings {
		return compared, err
	}
	languages, err := s.outputs(ctx, s.Living())
	if err != nil {
		return nil, err
	}
	for i, agent := range s.Living() {
		for n, meaning := range s.Compared(agent) {
			languages[i][meaning] = compared[i][n]
		}
	}
	return languages, nil
}

// FirstMeanings returns what the agent in a place says for at most count meanings, the first of the
// space. Where all meanings are compared or produced, it agrees with [Survey.Languages].
func FirstMeanings(
	ctx context.Context, b *agents.Block, run *agents.Run, place, count int,
) ([]*language.Utterance, error) {
	agent := Agent{Run: run, Place: place, Slot: run.Agents[place]}
	meanings := b.Space
	if !b.EveryMeaning {
		meanings = b.Space[:min(len(b.Space), ComparedMeanings)]
	}
	said, err := b.Speak(ctx, []teaching.Passage{expresses(b, agent, meanings)})
	if err != nil {
		return nil, err
	}
	return said[0][:min(len(meanings), count)], nil
}

// expresses returns the passage in which an agent says each of some meanings once.
func expresses(b *agents.Block, agent Agent, meanings []language.Phrase) teaching.Passage {
	producer := b.Producer(agent.Run, agent.Place)
	return producer.Expresses(meanings, producer.Seed)
}
