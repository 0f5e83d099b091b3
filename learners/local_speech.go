package learners

import (
	"context"
	"reflect"
	"slices"

	"patois/learners/language"
	"patois/learners/random"
)

func (p *localPool) Learn(ctx context.Context, lessons Lessons) error {
	reader := p.newReader(lessons.Heard)
	rng := random.New(0)
	var heard []*language.Utterance
	for i, slot := range lessons.Into {
		heard = zeroed(heard, int(lessons.Heard.Counts[i]))
		hasSilence, err := reader.read(1, heard)
		if err != nil {
			return err
		}
		if hasSilence {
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
		if !identical(child, reader.latestSpeaker()) {
			heard = nil
		}
	}
	return nil
}

// identical reports whether two speakers are one pointer. Speakers of other types may not be comparable.
func identical(a, b Speaker) bool { return reflect.ValueOf(a).Kind() == reflect.Pointer && a == b }

func (p *localPool) Speak(_ context.Context, speech Speech) ([]*language.Utterance, error) {
	said := make([]*language.Utterance, speech.Len())
	_, err := p.newReader(speech).read(len(speech.Counts), said)
	if err != nil {
		return nil, err
	}
	return said, nil
}

func (p *localPool) Judge(_ context.Context, hearing Hearing) (Verdicts, error) {
	result := hearing.NewVerdicts()
	reader := p.newReader(hearing.Speech)
	slots := hearing.Hearers
	var heard []*language.Utterance
	var hearers []Speaker
	var verdicts []Verdict
	for counts := range slices.Chunk(hearing.Speech.Counts, fetchedAtOnce) {
		start := reader.utterances
		heard = zeroed(heard, Speech{Counts: counts}.Len())
		hasSilence, err := reader.read(len(counts), heard)
		if err != nil {
			return Verdicts{}, err
		}
		verdicts = zeroed(verdicts, len(heard))
		if hearing.Scattered {
			hearers = AppendPicked(hearers[:0], p.speakers, slots[:len(heard)])
			err = judgeUtterances(hearers, heard, verdicts)
		} else {
			hearers = AppendPicked(hearers[:0], p.speakers, slots[:len(counts)])
			err = judgePassages(hearers, counts, heard, verdicts)
		}
		if err != nil {
			return Verdicts{}, err
		}
		slots = slots[len(hearers):]
		result.set(start, verdicts...)
		if hasSilence {
			result.rejectSilence(start, heard)
		}
	}
	return result, nil
}

// judgeUtterances has each hearer judge one utterance.
func judgeUtterances(hearers []Speaker, heard []*language.Utterance, verdicts []Verdict) error {
	for i, hearer := range hearers {
		if err := hearer.Judge(heard[i:i+1:i+1], verdicts[i:i+1:i+1]); err != nil {
			return err
		}
	}
	return nil
}

// judgePassages has each hearer judge one passage, of so many utterances.
func judgePassages(hearers []Speaker, counts []uint32, heard []*language.Utterance, verdicts []Verdict) error {
	from := 0
	for i, hearer := range hearers {
		to := from + int(counts[i])
		if err := hearer.Judge(heard[from:to:to], verdicts[from:to:to]); err != nil {
			return err
		}
		from = to
	}
	return nil
}
