package recurrent

import (
	"sync"

	"patois/learners/language"
	"patois/learners/recurrent/cell"
	"patois/learners/recurrent/kernel"
)

// runBatch is the most utterances that go through a trained network together.
const runBatch = 48

// A cursor is the progress of one utterance through the network.
type cursor struct {
	sequence
	// index is the utterance's among those given to run.
	index int
	step  int
}

// inForm reports whether the cursor is past its meaning.
func (c *cursor) inForm() bool { return c.step >= c.formStart() }

// A runner is the reusable memory of one call of run.
type runner struct {
	// The first active cursors are in use. Cursor i owns row i of states, previous and fromContext.
	cursors                       [runBatch]cursor
	active                        int
	states, previous, fromContext kernel.Matrix
	cellStep                      cell.Step
	// outputs has the outputs of the cursors that are in their form, and softmax their predictions.
	outputs kernel.Matrix
	softmax kernel.Softmax
}

var runners = sync.Pool{New: func() any { return new(runner) }}

// A visitor is shown the prediction, in a row of next, for one position in a form. It may change that
// row and add a word to the form, and returns whether to go on.
type visitor func(c *cursor, next *kernel.Softmax, row int) bool

// run takes utterances through the network, starting a new one as each finishes. It leaves out
// those with an unknown token.
func (n *network) run(utterances []*language.Utterance, visit visitor) {
	r := runners.Get().(*runner)
	r.cellStep.Width = n.weights.width()
	r.states.Resize(runBatch, n.weights.stateUnits())
	r.previous.Resize(runBatch, n.weights.cell.Carried*n.weights.width())
	r.outputs.Resize(runBatch, n.weights.hidden())
	for i, u := range utterances {
		c := &r.cursors[r.active]
		known := n.encode(&c.sequence, u)
		if !known {
			continue
		}
		c.index = i
		c.step = 0
		clear(r.previous.Row(r.active))
		r.active++
		for r.active == runBatch {
			r.forward(n)
			r.advance(visit)
		}
	}
	for r.active > 0 {
		r.forward(n)
		r.advance(visit)
	}
	runners.Put(r)
}

// forward computes the state of each active cursor, and the prediction of each that is in its form.
func (r *runner) forward(n *network) {
	n.weights.recur(&r.fromContext, r.previous.Slice(0, r.active))
	rows := 0
	for i := range r.active {
		c := &r.cursors[i]
		r.cellStep.State = r.states.Row(i)
		r.cellStep.Previous = r.previous.Row(i)
		n.weights.forward(&r.cellStep, c.input(c.step), r.fromContext.Row(i))
		if c.inForm() {
			copy(r.outputs.Row(rows), r.states.Row(i))
			rows++
		}
	}
	n.weights.predict(&r.softmax, r.outputs.Slice(0, rows), n.sayable)
}

// advance shows each prediction to visit, and moves the cursors that go on to their next step.
func (r *runner) advance(visit visitor) {
	row, kept := 0, 0
	for i := range r.active {
		c := &r.cursors[i]
		if c.inForm() {
			goesOn := visit(c, &r.softmax, row)
			row++
			if !goesOn {
				continue
			}
		}
		c.step++
		copy(r.previous.Row(kept), r.states.Row(i))
		if kept != i {
			// A swap leaves each cursor with memory of its own.
			r.cursors[kept], r.cursors[i] = r.cursors[i], r.cursors[kept]
		}
		kept++
	}
	r.active = kept
}
