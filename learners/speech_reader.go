package learners

import (
	"errors"
	"fmt"

	"patois/learners/language"
	"patois/learners/random"
)

// A speechReader gives the passages of some speech one at a time, and has speakers say them as needed.
type speechReader struct {
	speech   Speech
	speakers []Speaker
	rng      *random.Stream
	// read counts the passages so far. The latest runs from start to end among all the utterances.
	read, start, end int

	// passage is the latest. The next one overwrites it, unless it is first set to nil.
	passage    []*language.Utterance
	hasSilence bool
	// speaker said the passage. It is nil for given speech.
	speaker Speaker
}

func (p *localPool) read(speech Speech) *speechReader {
	return &speechReader{speech: speech, speakers: p.speakers, rng: random.New(0)}
}

// next moves to the next passage.
func (r *speechReader) next() error {
	count := int(r.speech.Counts[r.read])
	r.start = r.end
	r.end += count
	r.passage = zeroed(r.passage, count)
	var meanings []language.Phrase
	if len(r.speech.Speakers) == 0 {
		copy(r.passage, r.speech.Given[r.start:r.end])
	} else {
		if len(r.speech.Meanings) > 0 {
			meanings = r.speech.Meanings[r.start:r.end:r.end]
		}
		r.speaker = r.speakers[r.speech.Speakers[r.read]]
		r.rng.Seed(r.speech.Seeds[r.read])
		if err := r.speaker.Speak(r.rng, meanings, r.passage); err != nil {
			return err
		}
	}
	r.read++
	var err error
	r.hasSilence, err = checkSaid(r.passage, meanings)
	return err
}

// checkSaid refuses a passage that is not filled, or not with those meanings, and reports whether it has silence.
func checkSaid(passage []*language.Utterance, meanings []language.Phrase) (hasSilence bool, err error) {
	for _, u := range passage {
		if u == nil {
			return false, errUnfilled
		}
		if u.Silent() {
			hasSilence = true
		}
	}
	for k, meaning := range meanings {
		if passage[k].Meaning != meaning {
			return false, fmt.Errorf("asked for the meaning %q, it spoke for %q", meaning, passage[k].Meaning)
		}
	}
	return hasSilence, nil
}

var errUnfilled = errors.New("an utterance was left nil: Speak must fill all of said, if only with the empty form")

// zeroed returns n zero values, in the memory of old if there is room.
func zeroed[T any](old []T, n int) []T {
	if cap(old) < n {
		return make([]T, n)
	}
	clear(old[:n])
	return old[:n]
}
