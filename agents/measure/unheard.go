package measure

import (
	"context"

	"patois/agents"
	"patois/learners"
	"patois/learners/language"
	"patois/learners/teaching"
)

// This file finds the sentences of the source that an agent never heard. It defines no measure itself.

var (
	forHoldingOut    = agents.NewPurpose("holding out")
	forPupilLearning = agents.NewPurpose("learning nine tenths")
)

// pupilHoldout is the share of a corpus that is kept from the pupil who stands in for a founder.
const pupilHoldout = 0.1

// A sourceTest says how one newborn is tested on the source.
type sourceTest struct {
	// speaker takes the test, on those of the sentences that it has not heard.
	speaker   teaching.Speaker
	sentences language.Source
	heard     func(*language.Utterance) bool
	// words are those that it has heard.
	words func() wordSet
}

func (t sourceTest) unheard(u *language.Utterance) bool { return !t.heard(u) }

// sourceTests returns one for each newborn, which must have a source. Founders that heard a whole
// corpus have nothing left to be tested on, so a pupil that heard nine tenths of it stands in for each.
func (s *Survey) sourceTests(ctx context.Context) ([]sourceTest, error) {
	if s.now.sourceTests != nil {
		return s.now.sourceTests, nil
	}
	makeTests := s.testsOfNewborn
	if s.Generation == 0 && s.Founders.Whole && s.Founders.HeldOut == nil {
		makeTests = s.testsOfPupils
	}
	var err error
	s.now.sourceTests, err = makeTests(ctx)
	return s.now.sourceTests, err
}

func (s *Survey) testsOfNewborn(ctx context.Context) ([]sourceTest, error) {
	inputs, err := s.Inputs(ctx)
	if err != nil {
		return nil, err
	}
	tests := make([]sourceTest, len(inputs))
	for i, agent := range s.Newborn() {
		tests[i] = sourceTest{
			speaker: agent.Itself(), sentences: agent.Source, heard: inputs[i].Holds, words: inputs[i].words,
		}
		if s.Founders.HeldOut != nil {
			tests[i].sentences = s.Founders.HeldOut
		}
	}
	return tests, nil
}

func (s *Survey) testsOfPupils(ctx context.Context) ([]sourceTest, error) {
	var tests []sourceTest
	var lessons []teaching.Lesson
	for _, agent := range s.Newborn() {
		heldOut, err := language.HoldOut(agent.Source, pupilHoldout, s.Seed(agent, forHoldingOut))
		if err != nil {
			return nil, err
		}
		heard := language.Without(agent.Source, heldOut).(*language.Corpus).Utterances
		wasHeard := func(u *language.Utterance) bool { return !heldOut.Holds(u) }
		if s.Founders.MinCount > 1 { // the pupil's test has no say in which words are rare
			vocabulary := language.CommonWords(heard, s.Founders.MinCount)
			heard = vocabulary.Fold(heard)
			heldOut = vocabulary.FoldListing(heldOut)
			wasHeard = language.Count(heard).Holds
		}
		pupil := agent.Speaker(s.extraSlot(agent, standInPlace, s.KindOf(agent.Slot)))
		tests = append(tests, sourceTest{
			speaker:   pupil,
			sentences: heldOut,
			heard:     wasHeard,
			words:     func() wordSet { return wordsOf(heard) },
		})
		lessons = append(lessons, teaching.Lesson{
			Pupil: pupil.Slot, Heard: teaching.Given(heard), Seed: s.Seed(agent, forPupilLearning),
		})
	}
	return tests, s.Teach(ctx, lessons, teaching.Noise{})
}

// testedRole returns the role of whoever takes each newborn's test.
func (s *Survey) testedRole(tests []sourceTest) role {
	speakers := map[learners.Slot]teaching.Speaker{}
	for i, agent := range s.Newborn() {
		speakers[agent.Slot] = tests[i].speaker
	}
	return func(agent Agent) teaching.Speaker { return speakers[agent.Slot] }
}
