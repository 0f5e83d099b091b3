package learners

import (
	"errors"
	"fmt"

	"patois/learners/language"
	"patois/learners/random"
)

// fetchedAtOnce is the number of passages whose speakers are taken from their slots together. The processor then
// waits once for the memory of them all, and not for each in turn.
const fetchedAtOnce = 32

// A speechReader gives the passages of some speech in order, and has speakers say them as needed.
type speechReader struct {
	pool   *localPool
	speech Speech
	rng    random.Stream
	// spoken counts the passages that speakers have said, and utterances those that have been read.
	spoken, utterances int
	// fetched has the speakers of the latest passages, and of those that come next.
	fetched []Speaker
}

func (p *localPool) newReader(speech Speech) *speechReader {
	return &speechReader{pool: p, speech: speech}
}

// read fills said, which is zeroed and just long enough, with the next so many passages. It reports whether
// they have silence.
func (r *speechReader) read(passages int, said []*language.Utterance) (hasSilence bool, err error) {
	from := r.utterances
	to := from + len(said)
	r.utterances = to
	if len(r.speech.Speakers) == 0 {
		copy(said, r.speech.Given[from:to])
		return checkSaid(said, nil)
	}
	meanings := partOf(r.speech.Meanings, from, to)
	start := 0
	for range passages {
		end := start + int(r.speech.Counts[r.spoken])
		if r.spoken%fetchedAtOnce == 0 {
			r.fetch()
		}
		r.rng.Seed(r.speech.Seeds[r.spoken])
		r.spoken++
		err := r.latestSpeaker().Speak(&r.rng, partOf(meanings, start, end), said[start:end:end])
		if err != nil {
			return false, err
		}
		start = end
	}
	return checkSaid(said, meanings)
}

func (r *speechReader) fetch() {
	slots := r.speech.Speakers[r.spoken:]
	r.fetched = AppendPicked(r.fetched[:0], r.pool.speakers, slots[:min(len(slots), fetchedAtOnce)])
}

// latestSpeaker returns the speaker of the last passage that was read, or nil if the speech is given.
func (r *speechReader) latestSpeaker() Speaker {
	if len(r.speech.Speakers) == 0 {
		return nil
	}
	return r.fetched[uint(r.spoken-1)%fetchedAtOnce]
}

// partOf returns the meanings of the utterances from one number up to another, or none if there are none at all.
func partOf(meanings []language.Phrase, from, to int) []language.Phrase {
	if len(meanings) == 0 {
		return nil
	}
	return meanings[from:to:to]
}

// checkSaid refuses utterances that are not filled, or not with those meanings, and reports whether any is silent.
func checkSaid(said []*language.Utterance, meanings []language.Phrase) (hasSilence bool, err error) {
	for _, u := range said {
		if u != nil && !u.Silent() { // the usual case comes first, which spares it a jump
			continue
		}
		if u == nil {
			return false, errUnfilled
		}
		hasSilence = true
	}
	for k, meaning := range meanings {
		if said[k].Meaning != meaning {
			return false, fmt.Errorf("asked for the meaning %q, it spoke for %q", meaning, said[k].Meaning)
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
