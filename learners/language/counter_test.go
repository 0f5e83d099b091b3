package language

import (
	"maps"
	"slices"
	"testing"

	"patois/learners/random"
)

func weightsByText(l *Listing) map[Utterance]float64 {
	weights := map[Utterance]float64{}
	for i, u := range l.Utterances {
		weights[*u] = l.Weights[i]
	}
	return weights
}

func TestEachListingOfACounterHasOnlyItsOwnEdits(t *testing.T) {
	rng := random.New(1)
	sentences := []*Utterance{{Form: "a b"}, {Form: "a b", Meaning: "m"}, {Form: "b b a"}}
	counter := BorrowCounter(0)
	var listings []*Listing
	var wanted []map[Utterance]float64
	for range 50 {
		want := map[Utterance]float64{}
		for range rng.IntN(12) {
			u := sentences[rng.IntN(len(sentences))]
			position, removed, token := rng.IntN(2), rng.IntN(2), string(rune('a'+rng.IntN(3)))
			counter.AddEdited(u, Edit{position, removed, Phrase(token)}, 2)
			form := Join(slices.Replace(u.Form.Words(), position, position+removed, token)...)
			if form != u.Form {
				want[Utterance{Form: form, Meaning: u.Meaning}] += 2
			}
		}
		listings = append(listings, counter.Listing())
		wanted = append(wanted, want)
	}
	counter.GiveBack()
	pointers := map[Utterance]*Utterance{}
	for i, listing := range listings {
		got := weightsByText(listing)
		if !maps.Equal(got, wanted[i]) || listing.Len() != len(got) {
			t.Fatalf("listing %d has %v, want %v", i, got, wanted[i])
		}
		for _, u := range listing.Utterances {
			if pointers[*u] != nil && pointers[*u] != u {
				t.Fatalf("%v was allocated twice", *u)
			}
			pointers[*u] = u
		}
	}
}

func TestALongEditThatRecursAllocatesNothing(t *testing.T) {
	counter := BorrowCounter(0)
	defer counter.GiveBack()
	u := &Utterance{Form: Join(slices.Repeat([]string{"word"}, 50)...)}
	allocations := testing.AllocsPerRun(10, func() { counter.AddEdited(u, Edit{Removed: 1}, 1) })
	if allocations > 0 {
		t.Errorf("it made %v allocations", allocations)
	}
}

func TestAnUnfinishedListingIsDropped(t *testing.T) {
	counter := BorrowCounter(0)
	counter.AddText("left over", "", 1)
	counter.GiveBack()
	listing := Count([]*Utterance{{Form: "a"}})
	if listing.Len() != 1 {
		t.Errorf("the next listing has %v", weightsByText(listing))
	}
}

func TestFrequenciesAreSortedAndWeighted(t *testing.T) {
	utterances := []*Utterance{{Form: "c a c", Meaning: "n o"}, {Form: "b a", Meaning: "m"}, {Form: "b"}}
	sentences := Weigh(utterances, []float64{1, 10, 100})
	counter := BorrowCounter(0)
	defer counter.GiveBack()
	for _, test := range []struct {
		got     *Listing
		forms   []Phrase
		weights []float64
	}{
		{counter.TokenFrequencies(sentences), []Phrase{"a", "b", "c"}, []float64{11, 110, 2}},
		{counter.MeaningFrequencies(sentences), []Phrase{"m", "n o"}, []float64{10, 1}},
	} {
		hasForm := func(u *Utterance, form Phrase) bool { return u.Form == form }
		sameForms := slices.EqualFunc(test.got.Utterances, test.forms, hasForm)
		if !sameForms || !slices.Equal(test.got.Weights, test.weights) {
			t.Errorf("got %v, want %v with %v", weightsByText(test.got), test.forms, test.weights)
		}
	}
}
