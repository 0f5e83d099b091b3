package learners

import (
	"context"

	"patois/learners/language"
)

// worthGathering is how many utterances each agent must say, and so hear, before sorting them into a
// batch for each hearer costs less than it saves.
const worthGathering = 16

// judging is the reusable memory of one call of Judge.
type judging struct {
	said, heard []*language.Utterance
	verdicts    []Verdict
	// For a counting sort by hearer: heard[k] is said[places[k]], and the share of each of present
	// ends at ends[slot]. Between calls, ends is all zero.
	present, ends, places []uint32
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
	if hearing.Scattered && len(hearing.Hearers) < worthGathering*len(hearing.Speech.Counts) {
		judge = p.judgeSingly
	} else if hearing.Scattered {
		judge = p.judgeGathered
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
		j.clearVerdicts(len(passage))
		err := p.speakers[hearing.Hearers[i]].Judge(passage, j.verdicts)
		for k, verdict := range j.verdicts {
			result.set(start+k, verdict)
		}
		start += len(passage)
		return err
	})
}

func (p *localPool) judgeSingly(j *judging, hearing Hearing, result *Verdicts) error {
	j.clearVerdicts(1)
	start := 0
	return p.eachPassage(hearing.Speech, func(_ int, passage []*language.Utterance) error {
		speakers, verdict, first := p.speakers, j.verdicts[:1:1], start
		for k, hearer := range hearing.Hearers[first:][:len(passage)] {
			verdict[0] = Verdict{}
			if err := speakers[hearer].Judge(passage[k:k+1:k+1], verdict); err != nil {
				return err
			}
			result.set(first+k, verdict[0])
		}
		start += len(passage)
		return nil
	})
}

// judgeGathered has each hearer judge all its utterances in one call.
func (p *localPool) judgeGathered(j *judging, hearing Hearing, result *Verdicts) (err error) {
	if j.said, err = p.appendSpeech(j.said[:0], hearing.Speech); err != nil {
		return err
	}
	j.sort(hearing.Hearers, len(p.speakers))
	j.clearVerdicts(len(j.heard))
	var start uint32
	for _, hearer := range j.present {
		end := j.ends[hearer]
		if err := p.speakers[hearer].Judge(j.heard[start:end:end], j.verdicts[start:end:end]); err != nil {
			return err
		}
		start, j.ends[hearer] = end, 0
	}
	for k, verdict := range j.verdicts {
		result.set(int(j.places[k]), verdict)
	}
	return nil
}

// sort takes time in proportion to the utterances, however many slots there are.
func (j *judging) sort(hearers []Slot, slots int) {
	ends, present, places, heard := resize(j.ends, slots), resize(j.present, len(hearers)), resize(j.places, len(hearers)), resize(j.heard, len(hearers))
	distinct := 0
	for _, hearer := range hearers {
		present[distinct] = hearer
		distinct += int((ends[hearer] - 1) >> 31) // 1 for a hearer's first, with no branch to mispredict
		ends[hearer]++
	}
	var start uint32
	for _, hearer := range present[:distinct] {
		ends[hearer], start = start, start+ends[hearer]
	}
	for i, hearer := range hearers {
		places[ends[hearer]] = uint32(i)
		ends[hearer]++
	}
	for k, i := range places {
		heard[k] = j.said[i]
	}
	j.ends, j.present, j.places, j.heard = ends, present[:distinct], places, heard
}

func (j *judging) clearVerdicts(n int) {
	j.verdicts = resize(j.verdicts, n)
	clear(j.verdicts)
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
