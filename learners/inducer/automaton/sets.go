package automaton

import (
	"math"
	"slices"

	"patois/learners/language/hashed"
)

// A set is a non-empty set of strings of one length. It is a state of an automaton, and is stored as the
// number of that state's list of edges. The list is one of two kinds, and in both a string has one path:
//   - each edge has a label, and leads to the set of strings that may follow that label;
//   - there are two edges, both with productLabel, and they lead to the two halves of a product.
//
// The product of two sets is each string of the first followed by each string of the second.
type set = uint32

// epsilon is the set that holds only the empty string. It has no edges.
const epsilon set = 0

const productLabel = math.MaxUint32

func isProduct(edges []pair) bool { return len(edges) == 2 && edges[0].first() == productLabel }

// A pair is two numbers in one word, so that pairs sort by their first. An edge is a pair of a label and
// a set. A product that has not been made into a state is a pair of two sets.
type pair uint64

func pairOf(first, second uint32) pair { return pair(first)<<32 | pair(second) }
func (p pair) first() uint32           { return uint32(p >> 32) }
func (p pair) second() uint32          { return uint32(p) }

// A table numbers distinct lists of pairs, from 0.
type table struct {
	index hashed.Index
	pairs []pair
	// List i is pairs[bounds[i]:bounds[i+1]].
	bounds []uint32
}

func (t *table) reset() {
	t.index.Reset(0)
	t.pairs = t.pairs[:0]
	t.bounds = append(t.bounds[:0], 0)
}

func (t *table) list(i uint32) []pair { return t.pairs[t.bounds[i]:t.bounds[i+1]] }

// number returns the number of a list. If the list is new, it adds a copy.
func (t *table) number(list []pair) (number uint32, isNew bool) {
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

// An algebra makes products and unions of sets.
type algebra struct {
	// states has the edges of each set, sorted by label.
	states table
	// operands has each list of products whose union was taken, and unions has the results.
	operands table
	unions   []set
	// budget is the work that may still be done. Once it is negative, results mean nothing.
	budget int
	// keepProducts lets a union of one product stay a product. That saves copying long rules. But equal
	// sets may then have different numbers, which costs more where a small grammar is very ambiguous.
	keepProducts bool

	// These two are stacks. Each call of union works above what its caller has pushed.
	pairs []pair
	moves []move
}

// A move is an edge that leads to a product.
type move struct {
	label uint32
	to    pair
}

func (a *algebra) reset() {
	a.states.reset()
	a.operands.reset()
	a.unions = a.unions[:0]
	a.state() // the first state is epsilon
}

// state returns the set that has those edges.
func (a *algebra) state(edges ...pair) set {
	s, _ := a.states.number(edges)
	return s
}

// product returns the product of two sets as a pair whose first set has labelled edges: it is not
// itself a product, and is epsilon only if both are.
func (a *algebra) product(first, second set) pair {
	if first == epsilon {
		first, second = second, epsilon
	}
	// (x y) z is x (y z).
	for edges := a.states.list(first); isProduct(edges); edges = a.states.list(first) {
		a.budget--
		first = edges[0].second()
		second = a.concatenate(edges[1].second(), second)
	}
	return pairOf(first, second)
}

// concatenate returns the product of two sets as a set, without copying either.
func (a *algebra) concatenate(first, second set) set {
	if second == epsilon {
		return first
	}
	edges := a.states.list(first)
	isOneLabel := len(edges) == 1 && edges[0].second() == epsilon
	if isOneLabel {
		return a.state(pairOf(edges[0].first(), second))
	}
	return a.state(pairOf(productLabel, first), pairOf(productLabel, second))
}

// factor rewrites x y ∪ x z as x (y ∪ z), in place, throughout a sorted list of products.
func (a *algebra) factor(products []pair) []pair {
	factored := products[:0]
	for len(products) > 0 {
		first := products[0].first()
		if len(products) == 1 || products[1].first() != first {
			factored = append(factored, products[0])
			products = products[1:]
			continue
		}
		top := len(a.pairs)
		for len(products) > 0 && products[0].first() == first {
			a.pairs = append(a.pairs, a.product(products[0].second(), epsilon))
			products = products[1:]
		}
		seconds := a.union(a.pairs[top:])
		factored = append(factored, pairOf(first, seconds))
		a.pairs = a.pairs[:top]
	}
	return factored
}

// union returns the union of products whose strings have one length, and overwrites the list. It splits
// them by their first label, as the subset construction does, for only as long as they might overlap.
func (a *algebra) union(products []pair) set {
	if len(products) > 1 {
		slices.Sort(products)
		products = a.factor(slices.Compact(products))
	}
	only := products[0]
	needsNoSplit := len(products) == 1 && (only.second() == epsilon || a.keepProducts)
	if needsNoSplit || a.budget < 0 {
		return a.concatenate(only.first(), only.second())
	}
	number, isNew := a.operands.number(products)
	if !isNew {
		return a.unions[number]
	}
	a.unions = append(a.unions, epsilon) // holds its place during the recursion

	topMove := len(a.moves)
	topPair := len(a.pairs)
	for _, p := range products {
		edges := a.states.list(p.first())
		a.budget -= len(edges)
		if a.budget < 0 {
			break
		}
		for _, edge := range edges {
			a.moves = append(a.moves, move{edge.first(), a.product(edge.second(), p.second())})
		}
	}
	a.pushEdges(a.moves[topMove:])
	a.unions[number] = a.state(a.pairs[topPair:]...)
	a.moves = a.moves[:topMove]
	a.pairs = a.pairs[:topPair]
	return a.unions[number]
}

// pushEdges pushes on a.pairs one edge for each label of moves, in order. The edge leads to the union of
// that label's products.
func (a *algebra) pushEdges(moves []move) {
	slices.SortFunc(moves, func(x, y move) int { return int(x.label) - int(y.label) })
	for len(moves) > 0 {
		label := moves[0].label
		top := len(a.pairs)
		for len(moves) > 0 && moves[0].label == label {
			a.pairs = append(a.pairs, moves[0].to)
			moves = moves[1:]
		}
		to := a.union(a.pairs[top:])
		a.pairs = append(a.pairs[:top], pairOf(label, to))
	}
}
