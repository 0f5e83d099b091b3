package agents

import (
	"testing"

	"patois/learners"
	"patois/learners/teaching"
)

func TestOnlyCallsThatSendNoSentencesAreLarge(t *testing.T) {
	const interactions, sentences = 8, 128
	for _, test := range []struct{ size, processes, speakers, lessons int }{
		{1000, 1, teaching.CallSize / interactions, teaching.CallSize / 2},
		{1 << 18, 1, 1 << 19 / interactions, teaching.CallSize / 2},
		{1 << 23, 1, 1 << 21 / interactions, teaching.CallSize / 2},
		{1 << 18, 2, teaching.CallSize / interactions, teaching.CallSize / sentences},
	} {
		rules := rulesFor(test.size)
		rules.Interactions = interactions
		rules.Sentences = sentences
		b := NewBlock(rules, make([]learners.Pool, test.processes), nil)
		b.Generation = 1
		if b.speakersPerCall() != test.speakers || b.lessonsPerCall() != test.lessons {
			t.Errorf("%+v: got %d speakers and %d lessons", test, b.speakersPerCall(), b.lessonsPerCall())
		}
	}
}
