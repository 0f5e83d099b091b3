package measure

import (
	"context"

	"patois/agents"
	"patois/learners"
	"patois/learners/teaching"
)

// This file teaches the pupils that stand for a child or a founder. It defines no measure itself.

// A pupilLesson fills a slot with a pupil, who learns from a teacher with a seed.
type pupilLesson struct {
	pupil   learners.Slot
	teacher agents.Producer
	// sentences is the number that it hears of running speech.
	sentences int
	seed      uint64
}

// teachPupils has pupils learn through a noise: from their teachers' running speech or, with fromSets, from
// their teachers' sets.
func (s *Survey) teachPupils(ctx context.Context, pupils []pupilLesson, fromSets bool, noise teaching.Noise) error {
	lessons := make([]teaching.Lesson, len(pupils))
	teachers := make([]agents.Producer, len(pupils))
	for i, p := range pupils {
		lessons[i] = teaching.Lesson{Pupil: p.pupil, Heard: p.teacher.Says(p.sentences, p.teacher.Seed), Seed: p.seed}
		teachers[i] = p.teacher
	}
	if fromSets {
		sets, err := s.Produce(ctx, teachers...)
		if err != nil {
			return err
		}
		for i, set := range sets {
			lessons[i].Heard = teaching.Given(s.HeardOf(set, pupils[i].seed))
		}
	}
	return s.Teach(ctx, lessons, noise)
}
