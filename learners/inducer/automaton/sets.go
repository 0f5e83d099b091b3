package automaton

import (
	"slices"

	"patois/learners/inducer/hashed"
)

// A set is a non-empty set of strings of one length. It is a state of a minimal automaton, so two
// sets are equal only if their numbers are.
type set = uint32

// epsilon holds the empty string.
const epsilon set = 0

// A pair is an edge, which is a word and the set that may follow it, or a product, which is two
// sets and stands for each string of the first followed by each of the second.
type pair uint64

func pairOf(first, second uint32) pair { return pair(first)<<32 | pair(second) }
func (p pair) first() uint32           { return uint32(p >> 32) }
func (p pair) second() uint32          { return uint32(p) }

// A table numbers distinct lists of pairs.
type table struct {
	index hashed.Index
	pairs []pair
	// List i is pairs[bounds[i]:bounds[i+1]].
	bounds []uint32
}

func (t *table) reset() {
	t.index.Reset(0)
	t.pairs, t.bounds = t.pairs[:0], append(t.bounds[:0], 0)
}

func (t *table) list(i uint32) []pair { return t.pairs[t.bounds[i]:t.bounds[i+1]] }

func (t *table) number(list []pair) (_ uint32, isNew bool) {
	var sum uint64
	for _, p := range list {
		sum = (sum ^ sum>>31 ^ uint64(p)) * 0xbf58476d1ce4e5b9
	}
	hash := hashed.Fold(sum)
	for i := t.index.First(hash); i >= 0; i = t.index.Next(i) {
		if slices.Equal(t.list(uint32(i)), list) {
			return uint32(i), false
		}
	}
	t.index.Add(hash)
	t.pairs = append(t.pairs, list...)
	t.bounds = append(t.bounds, uint32(len(t.pairs)))
	return uint32(len(t.bounds) - 2), true
}

// An algebra makes sets from sets.
type algebra struct {
	// states has the edges of each set, sorted by word.
	states table
	// sums has each list of products that was summed, and results has their unions.
	sums    table
	results []set
	// allowance is the work that may still be done. Once it is negative, results mean nothing.
	allowance int

	pairs []pair
	moves []move
}

// A move is an edge of a product.
type move struct {
	word uint32
	to   pair
}

func (a *algebra) reset() {
	a.states.reset()
	a.sums.reset()
	a.results = a.results[:0]
	a.state()
}

func (a *algebra) state(edges ...pair) set {
	s, _ := a.states.number(edges)
	return s
}

func product(first, second set) pair {
	if first == epsilon {
		return pairOf(second, epsilon)
	}
	return pairOf(first, second)
}

// sum returns the union of products of one length, by the subset construction. It reorders them.
func (a *algebra) sum(products []pair) set {
	slices.Sort(products)
	products = slices.Compact(products)
	if len(products) == 1 && products[0].second() == epsilon || a.allowance < 0 {
		return products[0].first()
	}
	number, isNew := a.sums.number(products)
	if !isNew {
		return a.results[number]
	}
	a.results = append(a.results, epsilon)

	// Each depth of the recursion takes the top of these two stacks.
	firstMove, firstEdge := len(a.moves), len(a.pairs)
	for _, p := range products {
		edges := a.states.list(p.first())
		if a.allowance -= len(edges); a.allowance < 0 {
			break
		}
		for _, edge := range edges {
			a.moves = append(a.moves, move{edge.first(), product(edge.second(), p.second())})
		}
	}
	a.gather(a.moves[firstMove:])
	a.results[number] = a.state(a.pairs[firstEdge:]...)
	a.moves, a.pairs = a.moves[:firstMove], a.pairs[:firstEdge]
	return a.results[number]
}

// gather pushes on a.pairs, in order, an edge for each word of moves, to the sum of its products.
func (a *algebra) gather(moves []move) {
	slices.SortFunc(moves, func(x, y move) int { return int(x.word) - int(y.word) })
	for len(moves) > 0 {
		word, top := moves[0].word, len(a.pairs)
		for ; len(moves) > 0 && moves[0].word == word; moves = moves[1:] {
			a.pairs = append(a.pairs, moves[0].to)
		}
		to := a.sum(a.pairs[top:])
		a.pairs = append(a.pairs[:top], pairOf(word, to))
	}
}
