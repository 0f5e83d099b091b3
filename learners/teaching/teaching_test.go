package teaching_test

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/agnivade/levenshtein"

	"patois/learners"
	"patois/learners/language"
	"patois/learners/random"
	"patois/learners/rote"
	"patois/learners/teaching"
)

func sentences(forms ...language.Phrase) (utterances []*language.Utterance) {
	for _, form := range forms {
		utterances = append(utterances, &language.Utterance{Form: form})
	}
	return utterances
}

func newBatcher(t *testing.T, concurrency int) teaching.Batcher {
	pool, err := learners.NewPool(rote.Plugin, learners.Setup{}, 4)
	if err != nil {
		t.Fatal(err)
	}
	return teaching.Batcher{Pool: pool, Concurrency: concurrency}
}

func TestSpeakersAndSourcesTeachAndJudgeEachOther(t *testing.T) {
	for _, concurrency := range []int{1, 3} {
		b := newBatcher(t, concurrency)
		source := teaching.Speaker{Source: &language.Corpus{Utterances: sentences("a", "b")}}
		parent, child, other := teaching.Speaker{Slot: 0}, teaching.Speaker{Slot: 1}, teaching.Speaker{Slot: 2}
		for _, lessons := range [][]teaching.Lesson{
			{{Pupil: parent.Slot, Heard: teaching.Given(sentences("a"))}},
			{{Pupil: child.Slot, Heard: parent.Says(5, 1)}, {Pupil: other.Slot, Heard: source.Says(100, 1)}},
		} {
			if err := b.Teach(t.Context(), lessons, teaching.Noise{}); err != nil {
				t.Fatal(err)
			}
		}
		shares, err := b.Acceptance(t.Context(), []teaching.Test{
			{Hearer: child, Passage: teaching.Given(sentences("a", "b", "c", ""))},
			{Hearer: source, Passage: child.Says(10, 2)},
			{Hearer: other, Passage: source.Says(10, 2)},
			{Hearer: source, Passage: teaching.Given(sentences("b", "c"))},
			{Hearer: child, Passage: teaching.Given(nil)},
		})
		if err != nil || !slices.Equal(shares[:4], []float64{0.25, 1, 1, 0.5}) || !math.IsNaN(shares[4]) {
			t.Errorf("%d at once: %v, %v", concurrency, shares, err)
		}
	}
}

func TestPupilsHearNoiseButThePassageStaysAsItWas(t *testing.T) {
	b := newBatcher(t, 1)
	given := sentences("a b", "a b", "")
	lessons := []teaching.Lesson{{Heard: teaching.Given(given)}}
	if err := b.Teach(t.Context(), lessons, teaching.Noise{Rate: 1, Tokens: []string{"z"}}); err != nil {
		t.Fatal(err)
	}
	// The pupil heard only edits of the sentence, and silence did not become the word z.
	shares, err := b.Acceptance(t.Context(), []teaching.Test{{Passage: teaching.Given(sentences("a b", "z"))}})
	if err != nil || shares[0] != 0 || given[0].Form != "a b" {
		t.Errorf("accepts %v of %v: %v", shares, given[0], err)
	}
}

func TestEditChangesExactlyOneToken(t *testing.T) {
	const draws = 3000
	rng := random.New(1)
	letters := func(p language.Phrase) string { return strings.Join(p.Words(), "") }
	byLength := map[int]float64{}
	for _, tokens := range [][]string{{"a"}, {"a", "b", "c"}} {
		for _, form := range []language.Phrase{"a", "a b b"} {
			for range draws {
				edited := teaching.Edited(&language.Utterance{Form: form, Meaning: "m"}, tokens, rng)
				distance := levenshtein.ComputeDistance(letters(form), letters(edited.Form))
				if distance != 1 || edited.Silent() || !edited.Form.Valid() || edited.Meaning != "m" {
					t.Fatalf("%q became %+v", form, edited)
				}
				if len(tokens) == 3 && form.Len() == 3 {
					byLength[edited.Form.Len()]++
				}
			}
		}
	}
	for length := 2; length <= 4; length++ {
		if math.Abs(byLength[length]-draws/3) > 4*math.Sqrt(draws*2.0/9) {
			t.Errorf("the three kinds of edit are not as likely: %v", byLength)
		}
	}
}
