package recurrent

import (
	"cmp"
	"slices"
)

// A prefixTree lays out a batch for training. Utterances that have had the same inputs are in the same
// state, so it is computed once, and nothing is spent on padding the short ones.
//
// A node is a state. A parent is a node that has children, and so is the context of one or more nodes
// at the next step. Both are numbered in the order of their steps.
type prefixTree struct {
	steps []step
	// Node i has the input inputs[i], and parent parentOf[i] as its context.
	inputs   []unit
	parentOf []int
	// Parent i is node parents[i].
	parents []int
	// predictions are in the order of their nodes.
	predictions []prediction

	paths []path
}

// emptyContext is the parent that starts every utterance.
const emptyContext = 0

// A step has the nodes of one time step, and their parents.
type step struct{ nodes, parents span }

type prediction struct {
	node   int
	target unit
}

// A path is a sequence, with the last node that it has reached.
type path struct {
	*sequence
	node int
}

// noNode is where a path stands before its first step.
const noNode = -1

// build makes t the tree of batch, in the memory that t has.
func (t *prefixTree) build(batch []sequence) {
	*t = prefixTree{t.steps[:0], t.inputs[:0], t.parentOf[:0], t.parents[:0], t.predictions[:0], t.paths[:0]}
	for i := range batch {
		t.paths = append(t.paths, path{&batch[i], noNode})
	}
	// Utterances that begin alike become neighbours.
	slices.SortFunc(t.paths, func(a, b path) int {
		return cmp.Or(slices.Compare(a.meaning, b.meaning), slices.Compare(a.form, b.form))
	})
	for len(t.paths) > 0 {
		t.addStep()
	}
}

// addStep takes each path to its next node, and drops those that end there.
func (t *prefixTree) addStep() {
	time := len(t.steps)
	added := step{nodes: span{first: len(t.inputs)}, parents: span{first: len(t.parents)}}
	unfinished := t.paths[:0]
	for i, p := range t.paths {
		newParent := i == 0 || p.node != t.parents[len(t.parents)-1]
		if newParent {
			t.parents = append(t.parents, p.node)
			added.parents.count++
		}
		input := p.input(time)
		if newParent || input != t.inputs[len(t.inputs)-1] {
			t.inputs = append(t.inputs, input)
			t.parentOf = append(t.parentOf, len(t.parents)-1)
			added.nodes.count++
		}
		p.node = len(t.inputs) - 1
		target := p.target(time)
		if target != noTarget {
			t.predictions = append(t.predictions, prediction{p.node, target})
		}
		if time+1 < p.steps() {
			unfinished = append(unfinished, p)
		}
	}
	t.steps = append(t.steps, added)
	t.paths = unfinished
}
