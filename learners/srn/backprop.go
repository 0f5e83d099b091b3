package srn

import (
	"slices"

	"github.com/tphakala/simd/f32"

	"patois/learners/srn/kernel"
)

// A backprop computes the gradient of the loss on one batch after another.
//
// Its matrices have a row for each step of each utterance, with no padding in time: first every
// utterance's step 0, then step 1 of those that have one, and so on. Utterances are sorted longest
// first, so an utterance keeps its place within each step.
type backprop struct {
	weights, gradient *weights
	// depth is the number of time steps that each error reaches.
	depth int

	// Step t has the rows from starts[t] up to starts[t+1].
	starts          []int
	inputs, targets []unit
	// A row of context is the state of the step before. A row of delta is the loss's derivative by
	// the hidden units' net input, and slope is their output's.
	state, context, slope, delta kernel.Matrix
	wave                         kernel.Matrix
	softmax                      kernel.Softmax
	// Errors flow back through the transposed weights.
	recurrentBack, outputBack kernel.Matrix
}

func newBackprop(w *weights, depth int) *backprop {
	return &backprop{
		weights: w, gradient: newWeights(w.words(), w.hidden()), depth: depth,
		recurrentBack: kernel.New(w.hidden(), w.hidden()), outputBack: kernel.New(w.words(), w.hidden()),
	}
}

// run sets the gradient to that of the mean loss of a prediction. It returns the summed loss, in
// nats, and the number of predictions. It reorders batch.
func (b *backprop) run(batch []script) (loss float64, predictions int) {
	predictions = b.layOut(batch)
	clear(b.gradient.all)
	b.forward()
	loss = b.outputErrors(1 / float32(predictions))
	b.backThroughTime()

	for row, input := range b.inputs {
		sum := b.gradient.input.PaddedRow(int(input))
		f32.Add(sum, sum, b.delta.PaddedRow(row))
	}
	kernel.AddRows(b.gradient.hiddenBias, b.delta)
	first, later := b.starts[1], len(b.inputs)-b.starts[1]
	kernel.AddOuter(b.gradient.recurrent, b.context.Slice(first, later), b.delta.Slice(first, later))
	return loss, predictions
}

func (b *backprop) layOut(batch []script) (predictions int) {
	slices.SortStableFunc(batch, func(x, y script) int { return y.steps() - x.steps() })
	b.starts, b.inputs, b.targets = append(b.starts[:0], 0), b.inputs[:0], b.targets[:0]
	for t := range batch[0].steps() {
		for i := 0; i < len(batch) && t < batch[i].steps(); i++ {
			target := batch[i].target(t)
			b.inputs, b.targets = append(b.inputs, batch[i].input(t)), append(b.targets, target)
			if target != noTarget {
				predictions++
			}
		}
		b.starts = append(b.starts, len(b.inputs))
	}
	for _, m := range []*kernel.Matrix{&b.state, &b.context, &b.slope, &b.delta} {
		m.Resize(len(b.inputs), b.weights.hidden())
	}
	return predictions
}

func (b *backprop) steps() int { return len(b.starts) - 1 }

// at returns the rows of m for step t.
func (b *backprop) at(m kernel.Matrix, t int) kernel.Matrix {
	return m.Slice(b.starts[t], b.starts[t+1]-b.starts[t])
}

// before returns the rows of m, one step earlier, for the utterances that reach step t.
func (b *backprop) before(m kernel.Matrix, t int) kernel.Matrix {
	return m.Slice(b.starts[t-1], b.starts[t+1]-b.starts[t])
}

func (b *backprop) forward() {
	for t := range b.steps() {
		var context kernel.Matrix
		if t > 0 {
			context = b.at(b.context, t)
			copy(context.Data(), b.before(b.state, t).Data())
		}
		b.weights.advance(b.at(b.state, t), context, b.inputs[b.starts[t]:b.starts[t+1]])
	}
	kernel.TanhSlope(b.slope, b.state)
}

// outputRows is the most rows whose probabilities are held at once.
const outputRows = 120

// outputErrors finds the output layer's gradient, sets delta to the loss's derivative by each state
// through its own prediction, and returns the summed loss. Derivatives are multiplied by scale.
func (b *backprop) outputErrors(scale float32) (loss float64) {
	kernel.Transpose(b.outputBack, b.weights.output)
	for first := 0; first < len(b.targets); first += outputRows {
		rows := min(outputRows, len(b.targets)-first)
		state, delta := b.state.Slice(first, rows), b.delta.Slice(first, rows)
		b.weights.predict(&b.softmax, state, b.weights.words())
		errors := b.softmax.Odds
		for i, target := range b.targets[first : first+rows] {
			row := errors.PaddedRow(i)
			if target == noTarget {
				clear(row)
				continue
			}
			loss -= b.softmax.LogProb(i, int(target))
			f32.Scale(row, row, scale/b.softmax.Total(i))
			row[target] -= scale
			clear(row[errors.Cols:])
		}
		kernel.AddOuter(b.gradient.output, state, errors)
		kernel.AddRows(b.gradient.outputBias, errors)
		clear(delta.Data())
		kernel.Multiply(delta, delta, errors, b.outputBack)
	}
	return loss
}

// backThroughTime completes delta, by carrying each error back until it has reached depth steps.
func (b *backprop) backThroughTime() {
	if b.depth > 1 {
		kernel.Transpose(b.recurrentBack, b.weights.recurrent)
	}
	throughTanh := func(m kernel.Matrix, t int) {
		rows := b.at(m, t).Data()
		f32.Mul(rows, rows, b.at(b.slope, t).Data())
	}
	stepBack := func(m kernel.Matrix, t int) {
		if t+1 < b.steps() {
			earlier := b.before(m, t+1)
			kernel.Multiply(earlier, earlier, b.at(m, t+1), b.recurrentBack)
		}
		throughTanh(m, t)
	}
	if b.depth >= b.steps() {
		// No error stops short, so they all travel together.
		for t := b.steps() - 1; t >= 0; t-- {
			stepBack(b.delta, t)
		}
		return
	}
	// The wave holds the errors of one age, which move back a step at a time.
	f32.Mul(b.delta.Data(), b.delta.Data(), b.slope.Data())
	b.wave.Resize(b.delta.Rows, b.delta.Cols)
	copy(b.wave.Data(), b.delta.Data())
	for range b.depth - 1 {
		for t := range b.steps() {
			clear(b.at(b.wave, t).Data())
			stepBack(b.wave, t)
		}
		f32.Add(b.delta.Data(), b.delta.Data(), b.wave.Data())
	}
}
