package agents

import (
	"cmp"
	"slices"

	"patois/learners/language"
	"patois/learners/random"
)

// This file has the ways to draw without replacement.

// Choose returns k numbers below n, drawn uniformly without replacement, in order.
func Choose(k, n int, seed uint64) []uint32 {
	if k >= n {
		return numbersBelow(n)
	}
	rng := random.New(seed)
	chosen := make([]uint32, 0, k)
	taken := make(map[int]bool, k)
	for top := n - k; top < n; top++ { // Floyd's algorithm
		pick := rng.IntN(top + 1)
		if taken[pick] {
			pick = top
		}
		taken[pick] = true
		chosen = append(chosen, uint32(pick))
	}
	slices.Sort(chosen)
	return chosen
}

// drawWithoutReplacement returns the first count lines of a shuffle that depends on the seed alone. It is
// Fisher and Yates's, and keeps only the positions that it has moved.
func drawWithoutReplacement(lines []*language.Utterance, count int, seed uint64) []*language.Utterance {
	rng := random.New(seed)
	moved := make(map[int]*language.Utterance, count)
	at := func(position int) *language.Utterance { return cmp.Or(moved[position], lines[position]) }
	drawn := make([]*language.Utterance, count)
	for i := range drawn {
		pick := i + rng.IntN(len(lines)-i)
		drawn[i] = at(pick)
		moved[pick] = at(i)
	}
	return drawn
}

func numbersBelow(size int) []uint32 {
	places := make([]uint32, size)
	for i := range places {
		places[i] = uint32(i)
	}
	return places
}

// weightedOrder returns the numbers of some weights in the order of successive draws without replacement.
// It sorts them by exponential waiting times, as Efraimidis and Spirakis do.
func weightedOrder(weights []float64, rng *random.Stream) []uint32 {
	times := make([]float64, len(weights))
	draws := rng.Rand()
	for i, weight := range weights {
		times[i] = draws.ExpFloat64() / weight
	}
	order := numbersBelow(len(weights))
	slices.SortStableFunc(order, func(i, j uint32) int { return cmp.Compare(times[i], times[j]) })
	return order
}
