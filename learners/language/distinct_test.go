package language

import (
	"slices"
	"testing"

	"patois/learners/random"
)

func TestDistinctAndCountAgreeWithAMap(t *testing.T) {
	rng := random.New(1)
	phrase := func(most int) Phrase {
		words := make([]string, rng.IntN(most+1))
		for i := range words {
			words[i] = string(rune('a' + rng.IntN(4)))
		}
		return Join(words...)
	}
	for _, size := range []int{0, 1, 100, 100_000, 10} {
		utterances := make([]*Utterance, size)
		counts := map[Utterance]float64{}
		var inOrder []*Utterance
		for i := range utterances {
			u := &Utterance{Form: phrase(12), Meaning: phrase(2)}
			if i%2 == 1 { // the very same pointer again
				u = utterances[rng.IntN(i)]
			}
			utterances[i] = u
			if counts[*u] == 0 {
				inOrder = append(inOrder, u)
			}
			counts[*u]++
		}
		distinct, numbers := Distinct(utterances)
		listing := Count(utterances)
		if !slices.Equal(distinct, inOrder) {
			t.Fatalf("%d distinct of %d, and not the %d that come first", len(distinct), size, len(inOrder))
		}
		if !slices.Equal(listing.Utterances, slices.DeleteFunc(inOrder, (*Utterance).Silent)) {
			t.Fatalf("the listing of %d is not the distinct ones without silence", size)
		}
		for i, u := range utterances {
			if *distinct[numbers[i]] != *u {
				t.Fatalf("%v is numbered as %v", u, distinct[numbers[i]])
			}
			swapped := Utterance{Form: u.Meaning, Meaning: u.Form}
			if listing.Holds(&swapped) != (counts[swapped] > 0 && !swapped.Silent()) {
				t.Fatalf("Holds is wrong about %v", swapped)
			}
		}
		for i, u := range listing.Utterances {
			if listing.Weights[i] != counts[*u] {
				t.Fatalf("%v has weight %v, and came %v times", u, listing.Weights[i], counts[*u])
			}
		}
	}
}
