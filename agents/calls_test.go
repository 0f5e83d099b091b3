package agents

import (
	"testing"

	"patois/learners"
	"patois/learners/language"
	"patois/learners/teaching"
)

func TestOnlyCallsThatSendNoSentencesAreLarge(t *testing.T) {
	const interactions, sentences = 8, 128
	const usualSpeakers, usualLessons = teaching.CallSize / interactions, teaching.CallSize / sentences
	const manySpeakers, manyLessons = 1 << 19 / interactions, teaching.CallSize / 2
	childhood := []Gene{{Kinds: []bool{true}, Sentences: []int{sentences}}}
	for name, test := range map[string]struct {
		change                       func(*Rules)
		processes, speakers, lessons int
	}{
		"plain":         {func(*Rules) {}, 1, manySpeakers, manyLessons},
		"small":         {func(r *Rules) { r.Size = 1000 }, 1, usualSpeakers, manyLessons},
		"enormous":      {func(r *Rules) { r.Size = 1 << 23 }, 1, 1 << 21 / interactions, manyLessons},
		"two processes": {func(*Rules) {}, 2, usualSpeakers, usualLessons},
		"meanings":      {func(r *Rules) { r.Space = []language.Phrase{"x"} }, 1, usualSpeakers, usualLessons},
		"transcript":    {func(r *Rules) { r.FromTranscript = true }, 1, usualSpeakers, usualLessons},
		"teachers":      {func(r *Rules) { r.Teachers = 2 }, 1, manySpeakers, usualLessons},
		"childhood":     {func(r *Rules) { r.Genes = childhood }, 1, manySpeakers, manyLessons},
		"parameter":     {func(r *Rules) { r.Genes = []Gene{{Kinds: []bool{true}}} }, 1, usualSpeakers, usualLessons},
	} {
		rules := rulesFor(1 << 18)
		rules.Interactions = interactions
		rules.Sentences = sentences
		rules.Founders.Sentences = sentences
		test.change(rules)
		b := NewBlock(rules, make([]learners.Pool, test.processes), nil)
		if b.lessonsPerCall() != usualLessons {
			t.Errorf("%s: got %d lessons for founders", name, b.lessonsPerCall())
		}
		b.Generation = 1
		if b.speakersPerCall() != test.speakers || b.lessonsPerCall() != test.lessons {
			t.Errorf("%s: got %d speakers and %d lessons", name, b.speakersPerCall(), b.lessonsPerCall())
		}
	}
}
