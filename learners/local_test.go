package learners

import (
	"context"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"patois/learners/language"
	"patois/learners/random"
)

// An echo keeps the very slice that it heard, and says it again. It fills no more of said than it heard.
type echo struct{ heard []*language.Utterance }

func (*echo) Learn(_ context.Context, heard []*language.Utterance, _ *random.Stream) (Speaker, error) {
	return &echo{heard}, nil
}

func (e *echo) Speak(_ *random.Stream, _ []language.Phrase, said []*language.Utterance) error {
	copy(said, e.heard)
	return nil
}

// Judge accepts what the echo heard.
func (e *echo) Judge(heard []*language.Utterance, verdicts []Verdict) error {
	for i, u := range heard {
		verdicts[i].Accept = slices.Contains(e.heard, u)
	}
	return nil
}

// echoes returns a pool whose slot 0 heard "a", slot 1 "b" and slot 2 nothing.
func echoes(t *testing.T) Pool {
	open := func(Setup) (Learner, error) { return &echo{}, nil }
	pool, err := NewPool(Definition{Open: open}, Setup{}, 5)
	if err != nil {
		t.Fatal(err)
	}
	heard := Given([]*language.Utterance{{Form: "a"}}, []*language.Utterance{{Form: "b"}}, nil)
	lessons := Lessons{Into: []Slot{0, 1, 2}, Seeds: make([]uint64, 3), Heard: heard}
	if err := pool.Learn(t.Context(), lessons); err != nil {
		t.Fatal(err)
	}
	return pool
}

func oneFromEach(speakers ...Slot) Speech {
	counts := slices.Repeat([]uint32{1}, len(speakers))
	return Speech{Counts: counts, Speakers: speakers, Seeds: make([]uint64, len(speakers))}
}

func TestAChildMayKeepTheSliceThatItHeard(t *testing.T) {
	pool := echoes(t)
	lessons := Lessons{Into: []Slot{3, 4}, Seeds: make([]uint64, 2), Heard: oneFromEach(0, 1)}
	if err := pool.Learn(t.Context(), lessons); err != nil {
		t.Fatal(err)
	}
	said, err := pool.Speak(t.Context(), oneFromEach(0, 1, 3, 4))
	if err != nil {
		t.Fatal(err)
	}
	var forms []language.Phrase
	for _, u := range said {
		forms = append(forms, u.Form)
	}
	if fmt.Sprint(forms) != "[a b a b]" {
		t.Errorf("two parents and their children said %v", forms)
	}
}

func TestASpeakerThatFillsNothingDoesNotRepeatTheLast(t *testing.T) {
	pool := echoes(t)
	speech := oneFromEach(0, 2)
	_, speaking := pool.Speak(t.Context(), speech)
	_, judging := pool.Judge(t.Context(), Hearing{Speech: speech, Hearers: []Slot{1, 1}})
	learning := pool.Learn(t.Context(), Lessons{Into: []Slot{3, 4}, Seeds: speech.Seeds, Heard: speech})
	for call, err := range map[string]error{"Speak": speaking, "Judge": judging, "Learn": learning} {
		if err == nil || !strings.Contains(err.Error(), "Speak must fill all of said") {
			t.Errorf("%s: got %v", call, err)
		}
	}
}

func TestEachHearerJudgesItsOwnPartOfALongHearing(t *testing.T) {
	pool := echoes(t)
	sentences, err := pool.Speak(t.Context(), oneFromEach(0, 1))
	if err != nil {
		t.Fatal(err)
	}
	sentences = append(sentences, &language.Utterance{})
	rng := random.New(1)
	for _, scattered := range []bool{false, true} {
		hearing := Hearing{Scattered: scattered, Scored: true}
		var want Verdicts
		for range 3*fetchedAtOnce + 5 {
			count := rng.IntN(4)
			hearing.Speech.Counts = append(hearing.Speech.Counts, uint32(count))
			if !scattered {
				hearing.Hearers = append(hearing.Hearers, Slot(rng.IntN(2)))
			}
			for range count {
				if scattered {
					hearing.Hearers = append(hearing.Hearers, Slot(rng.IntN(2)))
				}
				u := sentences[rng.IntN(3)]
				hearing.Speech.Given = append(hearing.Speech.Given, u)
				hearer := hearing.Hearers[len(hearing.Hearers)-1]
				logProb := 0.0
				if u.Silent() {
					logProb = math.Inf(-1)
				}
				want.Accepted = append(want.Accepted, bit(u == sentences[hearer]))
				want.LogProbs = append(want.LogProbs, logProb)
			}
		}
		verdicts, err := pool.Judge(t.Context(), hearing)
		if err != nil || !reflect.DeepEqual(verdicts, want) {
			t.Errorf("scattered %v: got %v and %v, want %v", scattered, verdicts, err, want)
		}
	}
}

func TestEachOfManyPassagesIsSaidByItsOwnSpeaker(t *testing.T) {
	pool := echoes(t)
	rng := random.New(1)
	var speakers, hearers []Slot
	var want []uint8
	for i := range 3*fetchedAtOnce + 5 {
		speakers = append(speakers, Slot(rng.IntN(2)))
		hearers = append(hearers, Slot(rng.IntN(2)))
		want = append(want, bit(speakers[i] == hearers[i]))
	}
	for _, scattered := range []bool{false, true} {
		hearing := Hearing{Speech: oneFromEach(speakers...), Hearers: hearers, Scattered: scattered}
		verdicts, err := pool.Judge(t.Context(), hearing)
		if err != nil || !slices.Equal(verdicts.Accepted, want) {
			t.Errorf("scattered %v: got %v and %v, want %v", scattered, verdicts.Accepted, err, want)
		}
	}
}
