// Package automaton holds a grammar's language without listing it, as the minimal deterministic
// acyclic automaton. A string has one path however many derivations it has, so counting paths
// counts strings, and a uniform number below the count picks a uniform string.
//
// The automaton reads a sentence's length and then its words from last to first. That way
// A → B t, the commonest rule, shares the states of B instead of copying them.
package automaton

import (
	"encoding/binary"
	"math/big"
	"slices"
	"sort"
	"strings"

	"patois/learners/language"
	"patois/learners/random"
)

// maxSize keeps a language's size, and its square, within a float64.
const maxSize = 1e150

// An Automaton is an immutable language.
type Automaton struct {
	numbers map[string]uint32
	words   []string
	edges   []edge
	root    state
	size    *big.Int
}

// A state is a range of edges, sorted by label. The final state has none.
type state struct{ from, to uint32 }

type edge struct {
	label uint32
	next  state
	// before counts the paths that leave by the state's earlier edges, and is nil for the first.
	before *big.Int
}

// extract copies the states that root reaches, and counts their paths.
func extract(states *table, root set, numbers map[string]uint32) (*Automaton, error) {
	a := &Automaton{numbers: numbers, words: make([]string, len(numbers)), size: new(big.Int)}
	for word, number := range numbers {
		a.words[number] = word
	}
	if root == epsilon {
		return a, nil
	}
	copies, counts := make([]state, len(states.bounds)), make([]*big.Int, len(states.bounds))
	counts[epsilon] = big.NewInt(1)
	tooMany, _ := big.NewFloat(maxSize).Int(nil)
	var visit func(s set) bool
	visit = func(s set) bool {
		if counts[s] != nil {
			return true
		}
		edges := states.list(s)
		for _, e := range edges {
			if !visit(e.second()) {
				return false
			}
		}
		copies[s] = state{uint32(len(a.edges)), uint32(len(a.edges) + len(edges))}
		for i, e := range edges {
			a.edges = append(a.edges, edge{e.first(), copies[e.second()], counts[s]})
			if i == 0 {
				counts[s] = counts[e.second()]
			} else {
				counts[s] = new(big.Int).Add(counts[s], counts[e.second()])
			}
		}
		return counts[s].Cmp(tooMany) <= 0
	}
	if !visit(root) {
		return nil, ErrTooMany
	}
	a.root, a.size = copies[root], counts[root]
	return a, nil
}

// Size returns the number of sentences, rounded to a float64.
func (a *Automaton) Size() float64 {
	size, _ := a.size.Float64()
	return size
}

// Contains reports whether u's form is in the language.
func (a *Automaton) Contains(u *language.Utterance) bool {
	at, ok := a.follow(a.root, uint32(u.Form.Len()))
	for rest := string(u.Form); ok && rest != ""; {
		cut := strings.LastIndexByte(rest, ' ')
		number, known := a.numbers[rest[cut+1:]]
		if !known {
			return false
		}
		at, ok = a.follow(at, number)
		rest = rest[:max(cut, 0)]
	}
	return ok
}

func (a *Automaton) follow(at state, label uint32) (state, bool) {
	edges := a.edges[at.from:at.to]
	i := sort.Search(len(edges), func(i int) bool { return edges[i].label >= label })
	if i == len(edges) || edges[i].label != label {
		return state{}, false
	}
	return edges[i].next, true
}

// Sample fills said with uniform draws from a language that is not empty.
func (a *Automaton) Sample(rng *random.Stream, said []*language.Utterance) {
	var rank big.Int
	var words []string
	for i := range said {
		drawBelow(&rank, a.size, rng)
		words = words[:0]
		for e := a.choose(a.root, &rank); e.next.from < e.next.to; {
			e = a.choose(e.next, &rank)
			words = append(words, a.words[e.label])
		}
		slices.Reverse(words)
		said[i] = &language.Utterance{Form: language.Join(words...)}
	}
}

// choose returns the first edge of the path of that rank, and leaves its rank among that edge's paths.
func (a *Automaton) choose(at state, rank *big.Int) *edge {
	edges := a.edges[at.from:at.to]
	i := sort.Search(len(edges)-1, func(i int) bool { return edges[i+1].before.Cmp(rank) > 0 })
	if i > 0 {
		rank.Sub(rank, edges[i].before)
	}
	return &edges[i]
}

// drawBelow sets n to an exactly uniform number in [0, limit), by rejection.
func drawBelow(n, limit *big.Int, rng *random.Stream) {
	for {
		bytes := make([]byte, 0, 64)
		for 8*len(bytes) < limit.BitLen() {
			bytes = binary.BigEndian.AppendUint64(bytes, rng.Uint64())
		}
		if n.SetBytes(bytes).Rsh(n, uint(8*len(bytes)-limit.BitLen())).Cmp(limit) < 0 {
			return
		}
	}
}
