package automaton

import (
	"math"
	"slices"

	"patois/learners/inducer/hashed"
)

// A set is a non-empty set of strings of one length, and is the number of a list of edges. Each edge
// is a word and the set that may follow it, or else there are two, labelled joint, which are the
// halves of a product. Either way a string has one path.
type set = uint32

const joint = math.MaxUint32

func isProduct(edges []pair) bool { return len(edges) == 2 && edges[0].first() == joint }

// epsilon holds the empty string.
const epsilon set = 0

// A pair is an edge, or it is a product: two sets, which stand for each string of the first followed
// by each of the second.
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
	// linking lets a sum end in a product. That saves copying long rules, but equal sets may then
	// have different numbers, which costs more where a small grammar is very ambiguous.
	linking bool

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

// product returns a product whose first set is not itself a product, nor epsilon unless both are.
func (a *algebra) product(first, second set) pair {
	if first == epsilon {
		first, second = second, epsilon
	}
	for edges := a.states.list(first); isProduct(edges); edges = a.states.list(first) {
		a.allowance--
		first, second = edges[0].second(), a.link(edges[1].second(), second)
	}
	return pairOf(first, second)
}

// link returns a product as a set, without copying either half.
func (a *algebra) link(first, second set) set {
	if second == epsilon {
		return first
	}
	if edges := a.states.list(first); len(edges) == 1 && edges[0].second() == epsilon {
		return a.state(pairOf(edges[0].first(), second))
	}
	return a.state(pairOf(joint, first), pairOf(joint, second))
}

// factor merges the sorted products that have the same first set.
func (a *algebra) factor(products []pair) []pair {
	merged := products[:0]
	for len(products) > 0 {
		first, top := products[0].first(), len(a.pairs)
		if len(products) == 1 || products[1].first() != first {
			merged, products = append(merged, products[0]), products[1:]
			continue
		}
		for ; len(products) > 0 && products[0].first() == first; products = products[1:] {
			a.pairs = append(a.pairs, a.product(products[0].second(), epsilon))
		}
		merged = append(merged, pairOf(first, a.sum(a.pairs[top:])))
		a.pairs = a.pairs[:top]
	}
	return merged
}

// sum returns the union of products of one length, which it overwrites. It splits them by their
// first word, as the subset construction does, for only as long as they might overlap.
func (a *algebra) sum(products []pair) set {
	if len(products) > 1 {
		slices.Sort(products)
		products = a.factor(slices.Compact(products))
	}
	if p := products[0]; len(products) == 1 && (p.second() == epsilon || a.linking) || a.allowance < 0 {
		return a.link(p.first(), p.second())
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
			a.moves = append(a.moves, move{edge.first(), a.product(edge.second(), p.second())})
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
