package learners

import (
	"context"

	"patois/learners/language"
)

// judging is the reusable memory of one call of Judge.
type judging struct {
	said, heard []*language.Utterance
	verdicts    []Verdict
	// latest[slot] is 1 + the index of the last utterance for that hearer, and earlier[i] is the
	// same for the utterances before i. Between calls, latest is all zero.
	latest, earlier []uint32
	places          []uint32
}

func (p *localPool) Judge(_ context.Context, hearing Hearing) (Verdicts, error) {
	j, ok := p.scratch.Get().(*judging)
	if !ok {
		j = new(judging)
	}
	result := Verdicts{Accepted: make([]uint8, hearing.Speech.Len())}
	if hearing.Scored {
		result.LogProbs = make([]float64, len(result.Accepted))
	}
	judge := p.judgePassages
	if hearing.Scattered {
		judge = p.judgeScattered
	}
	if err := judge(j, hearing, &result); err != nil {
		return Verdicts{}, err
	}
	p.scratch.Put(j)
	return result, nil
}

func (p *localPool) judgePassages(j *judging, hearing Hearing, result *Verdicts) error {
	start := 0
	return p.eachPassage(hearing.Speech, func(i int, passage []*language.Utterance) error {
		err := j.judge(p.speakers[hearing.Hearers[i]], passage)
		for k, verdict := range j.verdicts {
			result.set(start+k, verdict)
		}
		start += len(passage)
		return err
	})
}

// judgeScattered gathers each hearer's utterances, so that it judges them in one call.
func (p *localPool) judgeScattered(j *judging, hearing Hearing, result *Verdicts) (err error) {
	if j.said, err = p.appendSpeech(j.said[:0], hearing.Speech); err != nil {
		return err
	}
	j.latest, j.earlier = resize(j.latest, len(p.speakers)), resize(j.earlier, len(j.said))
	for i, hearer := range hearing.Hearers {
		j.earlier[i], j.latest[hearer] = j.latest[hearer], uint32(i+1)
	}
	for _, hearer := range hearing.Hearers {
		if j.latest[hearer] == 0 {
			continue
		}
		j.heard, j.places = j.heard[:0], j.places[:0]
		for next := j.latest[hearer]; next != 0; next = j.earlier[next-1] {
			j.heard, j.places = append(j.heard, j.said[next-1]), append(j.places, next-1)
		}
		j.latest[hearer] = 0
		if err := j.judge(p.speakers[hearer], j.heard); err != nil {
			return err
		}
		for k, verdict := range j.verdicts {
			result.set(int(j.places[k]), verdict)
		}
	}
	return nil
}

func (j *judging) judge(hearer Speaker, heard []*language.Utterance) error {
	j.verdicts = resize(j.verdicts, len(heard))
	clear(j.verdicts)
	return hearer.Judge(heard, j.verdicts)
}

func (v *Verdicts) set(i int, verdict Verdict) {
	var accepted uint8
	if verdict.Accept {
		accepted = 1
	}
	v.Accepted[i] = accepted
	if v.LogProbs != nil {
		v.LogProbs[i] = verdict.LogProb
	}
}
