package srn

import (
	"sync"

	"patois/learners/language"
	"patois/learners/srn/kernel"
)

// abreast is the most utterances that go through a trained network together.
const abreast = 48

// A cursor is the progress of one utterance through the network.
type cursor struct {
	script
	index, step int
	buffer      []unit
}

// A runner is the reusable memory of one call of run.
type runner struct {
	// Cursor i owns row i of state and context. The first live of them are in use.
	cursors        [abreast]cursor
	live           int
	state, context kernel.Matrix
	// emitting gathers the states of the cursors that are past their meaning.
	emitting kernel.Matrix
	softmax  kernel.Softmax
}

var runners = sync.Pool{New: func() any { return new(runner) }}

// A visitor is shown the prediction, in a row of next, for one place in a form. It may add a word
// to the form, and returns whether to go on.
type visitor func(c *cursor, next *kernel.Softmax, row int) bool

// run takes utterances through the network, starting a new one as each finishes. It leaves out
// those with an unknown token.
func (n *network) run(utterances []*language.Utterance, visit visitor) {
	r := runners.Get().(*runner)
	r.context.Resize(abreast, n.weights.hidden())
	r.emitting.Resize(abreast, n.weights.hidden())
	for i, u := range utterances {
		c := &r.cursors[r.live]
		*c = cursor{index: i, buffer: c.buffer[:0]}
		var known bool
		if c.script, known = n.encode(&c.buffer, u); known {
			clear(r.context.PaddedRow(r.live))
			r.live++
		}
		for r.live == abreast {
			r.step(n, visit)
		}
	}
	for r.live > 0 {
		r.step(n, visit)
	}
	runners.Put(r)
}

func (r *runner) step(n *network, visit visitor) {
	live := r.cursors[:r.live]
	n.weights.recur(&r.state, r.context.Slice(0, r.live))
	for i := range live {
		n.weights.read(r.state.PaddedRow(i), r.state.PaddedRow(i), live[i].input(live[i].step))
	}
	kernel.Tanh(r.state)

	rows := 0
	for i := range live {
		if live[i].step >= live[i].reading() {
			copy(r.emitting.PaddedRow(rows), r.state.PaddedRow(i))
			rows++
		}
	}
	n.weights.predict(&r.softmax, r.emitting.Slice(0, rows), n.sayable)

	rows, r.live = 0, 0
	for i := range live {
		c, more := &live[i], true
		if c.step >= c.reading() {
			more = visit(c, &r.softmax, rows)
			rows++
		}
		if more {
			c.step++
			copy(r.context.PaddedRow(r.live), r.state.PaddedRow(i))
			if r.live != i {
				live[r.live], live[i] = live[i], live[r.live]
			}
			r.live++
		}
	}
}
