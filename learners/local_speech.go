package learners

import (
	"context"
	"reflect"

	"patois/learners/language"
	"patois/learners/random"
)

func (p *localPool) Learn(ctx context.Context, lessons Lessons) error {
	reader := p.read(lessons.Heard)
	rng := random.New(0)
	for i, slot := range lessons.Into {
		if err := reader.next(); err != nil {
			return err
		}
		heard := reader.passage
		if reader.hasSilence {
			heard = dropSilence(heard)
		}
		rng.Seed(lessons.Seeds[i])
		child, err := p.learnerOf(slot).Learn(ctx, heard, rng)
		if err != nil {
			return err
		}
		p.speakers[slot] = child
		// A child may keep the slice that it heard, so the next passage needs new memory. Only the
		// teacher itself, handed back unchanged, cannot have kept it. That saves a fifth of the time of
		// a learner that chooses among ready-made speakers.
		if !identical(child, reader.speaker) {
			reader.passage = nil
		}
	}
	return nil
}

// identical reports whether two speakers are one pointer. Speakers of other types may not be comparable.
func identical(a, b Speaker) bool { return reflect.ValueOf(a).Kind() == reflect.Pointer && a == b }

func (p *localPool) Speak(_ context.Context, speech Speech) ([]*language.Utterance, error) {
	said := make([]*language.Utterance, 0, speech.Len())
	reader := p.read(speech)
	for range speech.Counts {
		if err := reader.next(); err != nil {
			return nil, err
		}
		said = append(said, reader.passage...)
	}
	return said, nil
}

func (p *localPool) Judge(_ context.Context, hearing Hearing) (Verdicts, error) {
	result := Verdicts{Accepted: make([]uint8, hearing.Speech.Len())}
	if hearing.Scored {
		result.LogProbs = make([]float64, len(result.Accepted))
	}
	reader := p.read(hearing.Speech)
	hearers := hearing.Hearers
	var verdicts []Verdict
	for range hearing.Speech.Counts {
		if err := reader.next(); err != nil {
			return Verdicts{}, err
		}
		heard := reader.passage
		verdicts = zeroed(verdicts, len(heard))
		// The passage is divided equally among its hearers: it has one, or one for each utterance.
		parts := 1
		size := len(heard)
		if hearing.Scattered {
			parts = len(heard)
			size = 1
		}
		for k, hearer := range hearers[:parts] {
			from := k * size
			to := from + size
			if err := p.speakers[hearer].Judge(heard[from:to:to], verdicts[from:to:to]); err != nil {
				return Verdicts{}, err
			}
		}
		hearers = hearers[parts:]
		for k, verdict := range verdicts {
			result.set(reader.start+k, verdict)
		}
		if reader.hasSilence {
			result.rejectSilence(reader.start, heard)
		}
	}
	return result, nil
}
