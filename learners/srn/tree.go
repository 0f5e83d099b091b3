package srn

import (
	"cmp"
	"slices"

	"patois/learners/srn/kernel"
)

// A tree lays out a batch for training. Utterances that have had the same inputs are in the same
// state, so it is computed once, and nothing is spent on padding the short ones.
//
// A node is a state. A fork is a state that goes on, and so is the context of one or more nodes at
// the next step. Fork 0 is the empty context that starts every utterance. Both are numbered in the
// order of their steps.
type tree struct {
	steps []step
	// Node i has the input inputs[i], and fork contexts[i] as its context.
	inputs   []unit
	contexts []int
	// Fork i is node forks[i].
	forks []int
	// predictions are in the order of their nodes.
	predictions []prediction

	walkers []walker
}

// A step has its nodes, and the forks that are their contexts.
type step struct{ nodes, forks span }

// A span is a run of consecutive nodes or forks.
type span struct{ first, count int }

func (s span) end() int { return s.first + s.count }

// of returns the span's rows of m.
func (s span) of(m kernel.Matrix) kernel.Matrix { return m.Slice(s.first, s.count) }

type prediction struct {
	node   int
	target unit
}

// A walker is an utterance, at the last node that it reached.
type walker struct {
	*script
	node int
}

// grow makes t the tree of batch.
func (t *tree) grow(batch []script) {
	*t = tree{t.steps[:0], t.inputs[:0], t.contexts[:0], t.forks[:0], t.predictions[:0], t.walkers[:0]}
	for i := range batch {
		t.walkers = append(t.walkers, walker{&batch[i], -1})
	}
	// Utterances that begin alike become neighbours.
	slices.SortFunc(t.walkers, func(a, b walker) int {
		return cmp.Or(slices.Compare(a.meaning, b.meaning), slices.Compare(a.form, b.form))
	})
	for time, walkers := 0, t.walkers; len(walkers) > 0; time++ {
		nodes, forks, left := len(t.inputs), len(t.forks), walkers[:0]
		for i, w := range walkers {
			newFork := i == 0 || w.node != t.forks[len(t.forks)-1]
			if newFork {
				t.forks = append(t.forks, w.node)
			}
			if input := w.input(time); newFork || input != t.inputs[len(t.inputs)-1] {
				t.inputs, t.contexts = append(t.inputs, input), append(t.contexts, len(t.forks)-1)
			}
			w.node = len(t.inputs) - 1
			if target := w.target(time); target != noTarget {
				t.predictions = append(t.predictions, prediction{w.node, target})
			}
			if time+1 < w.steps() {
				left = append(left, w)
			}
		}
		t.steps = append(t.steps, step{span{nodes, len(t.inputs) - nodes}, span{forks, len(t.forks) - forks}})
		walkers = left
	}
}
