package language

import (
	"errors"
	"sort"
	"sync"

	"patois/learners/random"
)

// A Listing is a finite language: distinct utterances, each with a weight. It never holds silence.
// It is not changed once it is made, and is safe for concurrent use.
type Listing struct {
	Utterances []*Utterance
	// Weights are in proportion to how often each utterance is said.
	Weights []float64

	total float64
	// upTo has the running sum of the weights, and numbers finds an utterance. Each is made when first needed.
	upTo                  []float64
	numbers               numbering
	upToOnce, numbersOnce sync.Once
}

// Count lists the distinct utterances in the order that they first come, weighted by their number.
func Count(utterances []*Utterance) *Listing { return Weigh(utterances, nil) }

// Weigh is [Count] for utterances that each have a weight. With nil weights, each has 1.
func Weigh(utterances []*Utterance, weights []float64) *Listing {
	c := BorrowCounter(len(utterances))
	defer c.GiveBack()
	for i, u := range utterances {
		if weights == nil {
			c.Add(u, 1)
		} else {
			c.Add(u, weights[i])
		}
	}
	return c.Listing()
}

func newListing(distinct []*Utterance, weights []float64) *Listing {
	l := &Listing{Utterances: distinct, Weights: weights}
	for _, weight := range weights { // in order, as floats.Sum rounds differently on each kind of processor
		l.total += weight
	}
	return l
}

// Len returns the number of distinct utterances.
func (l *Listing) Len() int { return len(l.Utterances) }

// Total returns the sum of the weights.
func (l *Listing) Total() float64 { return l.total }

// Reweigh returns the same utterances with other weights.
func (l *Listing) Reweigh(weights []float64) *Listing { return newListing(l.Utterances, weights) }

// Select returns the part of the listing whose numbers keep accepts.
func (l *Listing) Select(keep func(i int) bool) *Listing {
	const usualSize = 128
	kept := make([]int, 0, usualSize)
	for i := range l.Utterances {
		if keep(i) {
			kept = append(kept, i)
		}
	}
	if len(kept) == l.Len() {
		return l
	}
	return pick(l.Utterances, l.Weights, kept)
}

// pick returns the listing of those with some numbers, among distinct utterances and their weights.
func pick(distinct []*Utterance, weights []float64, numbers []int) *Listing {
	picked := make([]*Utterance, len(numbers))
	pickedWeights := make([]float64, len(numbers))
	for i, number := range numbers {
		picked[i] = distinct[number]
		pickedWeights[i] = weights[number]
	}
	return newListing(picked, pickedWeights)
}

// Filter returns the part of the listing whose utterances keep accepts.
func (l *Listing) Filter(keep func(*Utterance) bool) *Listing {
	return l.Select(func(i int) bool { return keep(l.Utterances[i]) })
}

// Draw picks an utterance in proportion to its weight. The listing must not be empty.
func (l *Listing) Draw(rng *random.Stream) *Utterance {
	l.upToOnce.Do(l.sumWeights)
	point := rng.Float64() * l.Total()
	return l.Utterances[sort.Search(l.Len()-1, func(i int) bool { return l.upTo[i] > point })]
}

// sumWeights adds in the same order as the total, and so ends on it.
func (l *Listing) sumWeights() {
	l.upTo = make([]float64, l.Len())
	sum := 0.0
	for i, weight := range l.Weights {
		sum += weight
		l.upTo[i] = sum
	}
}

var errNoSentences = errors.New("the language has no sentences")

// Sample is [Listing.Draw], or an error if the listing is empty.
func (l *Listing) Sample(rng *random.Stream) (*Utterance, error) {
	if l.Len() == 0 {
		return nil, errNoSentences
	}
	return l.Draw(rng), nil
}

// Holds reports whether u is listed.
func (l *Listing) Holds(u *Utterance) bool {
	l.numbersOnce.Do(func() { l.numbers = numberingOf(l.Utterances) })
	return l.numbers.find(u, hashOf(u)) >= 0
}

// List returns l itself.
func (l *Listing) List() *Listing { return l }

// Tokens returns the tokens of the forms, sorted.
func (l *Listing) Tokens() []string { return FormTokens(l.Utterances) }

// MeaningTokens returns the tokens of the meanings, sorted.
func (l *Listing) MeaningTokens() []string { return MeaningTokens(l.Utterances) }
