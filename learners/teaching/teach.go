package teaching

import (
	"context"

	"patois/learners"
)

// A Lesson fills the slot Pupil with a new speaker, which learns from one passage with a seed.
type Lesson struct {
	Pupil learners.Slot
	Heard Passage
	Seed  uint64
}

// Teach gives the lessons. The pupils hear them through the noise, if it has a rate above 0.
func (b Batcher) Teach(ctx context.Context, lessons []Lesson, noise Noise) error {
	size := func(lesson Lesson) int { return lesson.Heard.Len() }
	return splitBy(ctx, b, lessons, size, func(ctx context.Context, from, to int) error {
		var call learners.Lessons
		var passages []Passage
		for _, lesson := range lessons[from:to] {
			call.Into = append(call.Into, lesson.Pupil)
			call.Seeds = append(call.Seeds, lesson.Seed)
			passages = append(passages, lesson.Heard)
		}
		heard, err := b.speechThrough(ctx, passages, noise, call.Seeds)
		if err != nil {
			return err
		}
		call.Heard = heard
		return b.Pool.Learn(ctx, call)
	})
}

// speechThrough returns the speech that pupils with these seeds hear.
func (b Batcher) speechThrough(
	ctx context.Context, passages []Passage, noise Noise, seeds []uint64,
) (learners.Speech, error) {
	if noise.Rate == 0 {
		return b.speech(ctx, passages)
	}
	said, err := b.utterances(ctx, passages)
	if err != nil {
		return learners.Speech{}, err
	}
	speech := learners.Given(said...)
	for i, passage := range Cut(speech.Given, speech.Counts) {
		noise.Apply(passage, noiseStream(seeds[i]))
	}
	return speech, nil
}

// Restore fills into[i] with the speaker that texts[i] describes. seeds[i] settles what it leaves open.
func (b Batcher) Restore(ctx context.Context, into []learners.Slot, texts []string, seeds []uint64) error {
	const bytesPerUtterance = 64
	size := func(text string) int { return 1 + len(text)/bytesPerUtterance }
	return splitBy(ctx, b, texts, size, func(ctx context.Context, from, to int) error {
		return b.Pool.Restore(ctx, into[from:to], texts[from:to], seeds[from:to])
	})
}
