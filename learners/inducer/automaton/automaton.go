// Package automaton holds a grammar's language without listing it, as a deterministic acyclic
// automaton in which a state may also be two others, one after the other. A string has one path
// however many derivations it has, so counting paths counts strings, and a uniform number below
// the count picks a uniform string.
//
// The automaton reads a sentence's length and then its words from last to first. That way
// A → B t, the commonest rule, shares the states of B.
package automaton

import (
	"encoding/binary"
	"math/big"
	"slices"
	"sort"

	"patois/learners/language"
	"patois/learners/random"
)

// An Automaton is an immutable language.
type Automaton struct {
	lexicon
	// states begins with epsilon and ends with the root, whose edges are labelled by length.
	states []state
	edges  []pair
	limbs  []big.Word
}

// A state has a range of edges. For each, the limbs from totals on hold a number of width limbs:
// how many paths leave by that edge or an earlier one.
type state struct{ from, to, totals, width uint32 }

func (a *Automaton) root() set { return set(len(a.states) - 1) }

func (a *Automaton) edgesOf(s set) []pair { return a.edges[a.states[s].from:a.states[s].to] }

// total makes view, which must not be changed, the total at edge i of s.
func (a *Automaton) total(view *big.Int, s set, i int) *big.Int {
	state := &a.states[s]
	return view.SetBits(a.limbs[state.totals+uint32(i)*state.width:][:state.width])
}

// count makes view the number of strings in s.
func (a *Automaton) count(view *big.Int, s set) *big.Int {
	return a.total(view, s, max(len(a.edgesOf(s))-1, 0))
}

// Size returns the number of sentences, rounded to a float64.
func (a *Automaton) Size() float64 {
	if a.root() == epsilon {
		return 0
	}
	size, _ := a.count(new(big.Int), a.root()).Float64()
	return size
}

// Contains reports whether u's form is in the language.
func (a *Automaton) Contains(u *language.Utterance) bool {
	start, ok := a.follow(a.root(), uint32(u.Form.Len()))
	if !ok {
		return false
	}
	labels, ok := a.spell(make([]uint32, 0, 64), u.Form)
	if ok {
		_, ok = a.read(start, labels)
	}
	return ok
}

// read takes a string of s from the start of labels, and returns what is left.
func (a *Automaton) read(s set, labels []uint32) (_ []uint32, ok bool) {
	for ok = true; ok && s != epsilon; {
		if edges := a.edgesOf(s); isProduct(edges) {
			labels, ok = a.read(edges[0].second(), labels)
			s = edges[1].second()
		} else {
			s, ok = a.follow(s, labels[0])
			labels = labels[1:]
		}
	}
	return labels, ok
}

func (a *Automaton) follow(s set, label uint32) (set, bool) {
	edges := a.edgesOf(s)
	i, _ := slices.BinarySearch(edges, pairOf(label, epsilon))
	if i == len(edges) || edges[i].first() != label {
		return epsilon, false
	}
	return edges[i].second(), true
}

// Sample fills said with uniform draws from a language that is not empty.
func (a *Automaton) Sample(rng *random.Stream, said []*language.Utterance) {
	w := &walker{Automaton: a, rng: rng}
	for i := range said {
		w.labels = w.labels[:0]
		w.walk(a.root())
		w.form = a.write(w.form[:0], w.labels[1:])
		said[i] = &language.Utterance{Form: language.Phrase(w.form)}
	}
}

// A walker takes random paths.
type walker struct {
	*Automaton
	rng         *random.Stream
	rank, view  big.Int
	labels      []uint32
	form, noise []byte
}

// walk appends the labels of a uniform path from s.
func (w *walker) walk(s set) {
	for ranked := false; s != epsilon; {
		edges, i := w.edgesOf(s), 0
		if isProduct(edges) {
			w.walk(edges[0].second())
			s, ranked = edges[1].second(), false
			continue
		}
		if len(edges) > 1 {
			if !ranked {
				w.drawRank(w.count(&w.view, s))
				ranked = true
			}
			i = sort.Search(len(edges)-1, func(i int) bool { return w.total(&w.view, s, i).Cmp(&w.rank) > 0 })
		}
		if i > 0 {
			w.rank.Sub(&w.rank, w.total(&w.view, s, i-1))
		}
		w.labels, s = append(w.labels, edges[i].first()), edges[i].second()
	}
}

// drawRank draws exactly uniformly from [0, limit), by rejection.
func (w *walker) drawRank(limit *big.Int) {
	for bits := limit.BitLen(); ; {
		for w.noise = w.noise[:0]; 8*len(w.noise) < bits; {
			w.noise = binary.BigEndian.AppendUint64(w.noise, w.rng.Uint64())
		}
		if w.rank.SetBytes(w.noise).Rsh(&w.rank, uint(8*len(w.noise)-bits)).Cmp(limit) < 0 {
			return
		}
	}
}
