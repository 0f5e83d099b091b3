package automaton

import "math/big"

// maxBits keeps a language's size, and its square, within a float64.
const maxBits = 500

// A counter copies the states that a root reaches into an automaton, and counts their paths.
type counter struct {
	*Automaton
	source *table
	// copies has the new number of each source state, or epsilon if it has none yet.
	copies    []set
	sum, x, y big.Int
}

func extract(source *table, root set, words lexicon) (*Automaton, error) {
	a := &Automaton{lexicon: words, states: []state{{width: 1}}, limbs: []big.Word{1}}
	c := &counter{Automaton: a, source: source, copies: make([]set, len(source.bounds))}
	if !c.visit(root) {
		return nil, ErrTooMany
	}
	return a, nil
}

// visit copies s, and reports false if it has too many paths.
func (c *counter) visit(s set) bool {
	if s == epsilon || c.copies[s] != epsilon {
		return true
	}
	edges := c.source.list(s)
	for _, edge := range edges {
		if !c.visit(edge.second()) {
			return false
		}
	}
	from := len(c.edges)
	for _, edge := range edges {
		c.edges = append(c.edges, pairOf(edge.first(), c.copies[edge.second()]))
	}
	edges = c.edges[from:]
	for i := range edges {
		c.accumulate(edges, i)
	}
	width := len(c.sum.Bits())
	c.copies[s] = set(len(c.states))
	c.states = append(c.states, state{uint32(from), uint32(len(c.edges)), uint32(len(c.limbs)), uint32(width)})
	for i := range edges {
		c.accumulate(edges, i)
		c.limbs = append(c.limbs, make([]big.Word, width)...)
		copy(c.limbs[len(c.limbs)-width:], c.sum.Bits())
	}
	return c.sum.BitLen() <= maxBits
}

// accumulate takes c.sum from the total at the edge before i to the total at i.
func (c *counter) accumulate(edges []pair, i int) {
	switch paths := c.count(&c.x, edges[i].second()); {
	case i == 0:
		c.sum.Set(paths)
	case isProduct(edges):
		c.sum.Mul(c.count(&c.y, edges[0].second()), paths)
	default:
		c.sum.Add(&c.sum, paths)
	}
}
