package srn

import (
	"slices"

	"github.com/tphakala/simd/f32"

	"patois/learners/srn/kernel"
)

// A backprop computes the gradient of the loss on one batch after another.
type backprop struct {
	weights, gradient *weights
	// depth is the number of time steps that each error reaches.
	depth int
	tree

	// These have a row for each node: its state, and the loss's derivative by its net input.
	state, delta kernel.Matrix
	// These have a row for each fork: its state, and the sum of the deltas that follow it.
	context, following kernel.Matrix
	// Errors flow back through the transposed weights.
	recurrentBack, outputBack kernel.Matrix

	scratch, wave kernel.Matrix
	softmax       kernel.Softmax
}

func newBackprop(w *weights, depth int) *backprop {
	return &backprop{
		weights: w, gradient: newWeights(w.words(), w.hidden()), depth: depth,
		recurrentBack: kernel.New(w.hidden(), w.hidden()), outputBack: kernel.New(w.words(), w.hidden()),
	}
}

// run sets the gradient to that of the mean loss of a prediction. It returns the summed loss, in
// nats, and the number of predictions.
func (b *backprop) run(batch []script) (loss float64, predictions int) {
	b.grow(batch)
	b.state.Resize(len(b.inputs), b.weights.hidden())
	b.delta.Resize(len(b.inputs), b.weights.hidden())
	b.context.Resize(len(b.forks), b.weights.hidden())
	b.following.Resize(len(b.forks), b.weights.hidden())
	clear(b.gradient.all)

	b.forward()
	loss = b.outputErrors()
	b.backThroughTime()
	for node, input := range b.inputs {
		addRow(b.gradient.input.PaddedRow(int(input)), b.delta.PaddedRow(node))
	}
	kernel.AddRows(b.gradient.hiddenBias, b.following)
	kernel.AddOuter(b.gradient.recurrent, b.context, b.following)
	return loss, len(b.predictions)
}

func (b *backprop) forward() {
	clear(b.context.PaddedRow(0))
	for _, s := range b.steps {
		for fork := max(s.forks.first, 1); fork < s.forks.end(); fork++ {
			copy(b.context.PaddedRow(fork), b.state.PaddedRow(b.forks[fork]))
		}
		b.weights.recur(&b.scratch, s.forks.of(b.context))
		for node := s.nodes.first; node < s.nodes.end(); node++ {
			b.weights.read(b.state.PaddedRow(node), b.scratch.PaddedRow(b.contexts[node]-s.forks.first), b.inputs[node])
		}
		kernel.Tanh(s.nodes.of(b.state))
	}
}

// outputRows is the most nodes whose probabilities are held at once.
const outputRows = 120

// outputErrors finds the output layer's gradient, sets delta to the loss's derivative by each state
// through its own predictions, and returns the summed loss.
func (b *backprop) outputErrors() (loss float64) {
	kernel.Transpose(b.outputBack, b.weights.output)
	left, share := b.predictions, 1/float32(len(b.predictions))
	for first := 0; first < len(b.inputs); first += outputRows {
		nodes := span{first, min(outputRows, len(b.inputs)-first)}
		state, delta := nodes.of(b.state), nodes.of(b.delta)
		b.weights.predict(&b.softmax, state, b.weights.words())
		errors := b.softmax.Odds
		for i := range nodes.count {
			row, count := errors.PaddedRow(i), 0
			for count < len(left) && left[count].node == first+i {
				count++
			}
			f32.Scale(row, row, float32(count)*share/b.softmax.Total(i))
			clear(row[errors.Cols:])
			for _, p := range left[:count] {
				loss -= b.softmax.LogProb(i, int(p.target))
				row[p.target] -= share
			}
			left = left[count:]
		}
		kernel.AddOuter(b.gradient.output, state, errors)
		kernel.AddRows(b.gradient.outputBias, errors)
		kernel.Multiply(delta, kernel.Zero, errors, b.outputBack)
	}
	return loss
}

// backThroughTime completes delta and following, by carrying each error back until it has reached
// depth steps.
func (b *backprop) backThroughTime() {
	if b.depth > 1 {
		kernel.Transpose(b.recurrentBack, b.weights.recurrent)
	}
	if b.depth >= len(b.steps) {
		// No error stops short, so they all travel together.
		for _, s := range slices.Backward(b.steps) {
			b.throughTanh(b.delta, s)
			b.carryBack(b.delta, s)
		}
		return
	}
	for _, s := range b.steps {
		b.throughTanh(b.delta, s)
	}
	// The wave holds the errors of one age, which move back a step at a time.
	b.wave.Resize(b.delta.Rows, b.delta.Cols)
	copy(b.wave.Data(), b.delta.Data())
	for range b.depth - 1 {
		for t, s := range b.steps {
			clear(s.nodes.of(b.wave).Data())
			if t+1 < len(b.steps) {
				b.carryBack(b.wave, b.steps[t+1])
				b.throughTanh(b.wave, s)
			}
		}
		addRow(b.delta.Data(), b.wave.Data())
	}
	for _, s := range b.steps {
		b.gather(b.delta, s)
	}
}

// throughTanh turns a step's derivatives by the states into derivatives by the net inputs.
func (b *backprop) throughTanh(errors kernel.Matrix, s step) {
	b.scratch.Resize(s.nodes.count, errors.Cols)
	kernel.TanhSlope(b.scratch, s.nodes.of(b.state))
	rows := s.nodes.of(errors).Data()
	f32.Mul(rows, rows, b.scratch.Data())
}

// gather sums the errors of a step's nodes into following.
func (b *backprop) gather(errors kernel.Matrix, s step) {
	for node := s.nodes.first; node < s.nodes.end(); node++ {
		if fork := b.contexts[node]; node == 0 || fork != b.contexts[node-1] {
			copy(b.following.PaddedRow(fork), errors.PaddedRow(node))
		} else {
			addRow(b.following.PaddedRow(fork), errors.PaddedRow(node))
		}
	}
}

// carryBack gathers the errors of a step's nodes, and passes them to the nodes before, if any.
func (b *backprop) carryBack(errors kernel.Matrix, s step) {
	b.gather(errors, s)
	if s.forks.first == 0 {
		return
	}
	b.scratch.Resize(s.forks.count, errors.Cols)
	kernel.Multiply(b.scratch, kernel.Zero, s.forks.of(b.following), b.recurrentBack)
	for i, node := range b.forks[s.forks.first:s.forks.end()] {
		addRow(errors.PaddedRow(node), b.scratch.PaddedRow(i))
	}
}

func addRow(sum, row []float32) { f32.Add(sum, sum, row) }
