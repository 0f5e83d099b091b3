package measure

import (
	"context"

	"patois/agents"
	"patois/learners"
)

var (
	tutoring = agents.NewPurpose("tutoring")
	studying = agents.NewPurpose("studying")
	quizzing = agents.NewPurpose("quizzing")
)

// crossLearnability teaches each kind the language that has evolved, and the founders' source.
func (m *Meter) crossLearnability() measure {
	var columns []string
	for _, kind := range m.Kinds {
		for _, prefix := range []string{"taught.", "unevolved."} {
			columns = append(columns, prefix+kind.Label+".learnability", prefix+kind.Label+".overacceptance")
		}
	}
	take := func(ctx context.Context, s *survey) (values [][]float64, _ error) {
		if s.Generation != s.CrossAt {
			return nil, nil
		}
		evolved := func(_ context.Context, count int, purpose agents.Purpose) (voice, error) {
			return s.spoken(itself, count, purpose), nil
		}
		for kind := range s.Kinds {
			for _, language := range []teacher{evolved, s.sourceVoice} {
				scores, err := s.tutor(ctx, kind, language)
				if err != nil {
					return nil, err
				}
				values = append(values, scores...)
			}
		}
		return values, nil
	}
	return measure{name: "cross_learnability", columns: columns, take: take}
}

// A teacher gives the voice of so many fresh utterances of a language.
type teacher func(ctx context.Context, count int, purpose agents.Purpose) (voice, error)

// tutor raises a pupil of some kind for each agent of the sample, and returns their learnability
// and overacceptance.
func (s *survey) tutor(ctx context.Context, kind int, teach teacher) ([][]float64, error) {
	subjects := s.sample()
	pupil := func(subject Subject) learners.Slot { return s.Guest(subject.Run, s.Agents+subject.Nth, kind) }
	lesson, err := teach(ctx, s.Sentences, tutoring)
	if err != nil {
		return nil, err
	}
	err = s.Split(ctx, len(subjects), s.Sentences, func(ctx context.Context, start, end int) (err error) {
		lessons := learners.Lessons{Into: cast(subjects[start:end], pupil)}
		for _, subject := range subjects[start:end] {
			lessons.Seeds = append(lessons.Seeds, s.seed(subject, studying))
		}
		if lessons.Heard, err = lesson(subjects[start:end]); err != nil {
			return err
		}
		return s.Pool.Learn(ctx, lessons)
	})
	if err != nil {
		return nil, err
	}
	quiz, err := teach(ctx, s.Samples, quizzing)
	if err != nil {
		return nil, err
	}
	learned, err := s.acceptance(ctx, subjects, quiz, pupil)
	if err != nil {
		return nil, err
	}
	said, err := s.utterances(ctx, subjects, s.Samples, s.spoken(pupil, s.Samples, performing))
	if err != nil {
		return nil, err
	}
	lenience, err := s.foilsAccepted(ctx, said, pupil)
	if err != nil {
		return nil, err
	}
	return [][]float64{Means(subjects, learned), Means(subjects, lenience)}, nil
}
