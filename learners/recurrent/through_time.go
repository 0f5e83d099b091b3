package recurrent

import (
	"slices"

	"github.com/tphakala/simd/f32"

	"patois/learners/recurrent/kernel"
)

// backThroughTime carries each error back until it has reached depth steps. It completes the gradient
// of the input weights, and contextErrors.
func (b *backprop) backThroughTime() {
	if b.depth > 1 {
		kernel.Transpose(b.recurrentTransposed, b.weights.recurrent)
	}
	if b.depth < len(b.steps) {
		b.backInRounds()
		return
	}
	// No error stops short, so they all travel together.
	for _, s := range slices.Backward(b.steps) {
		b.throughCell(s)
		b.throughRecurrentWeights(s)
	}
	b.addToInputGradient()
}

// backInRounds moves every error back by one step in each round.
func (b *backprop) backInRounds() {
	b.summed.Resize(b.contextErrors.Rows, b.contextErrors.Cols)
	clear(b.summed.Data())
	for round := 1; round <= b.depth; round++ {
		for _, s := range b.steps {
			b.throughCell(s)
			clear(s.nodes.of(b.errors).Data())
			if round < b.depth {
				b.throughRecurrentWeights(s)
			}
		}
		b.addToInputGradient()
		add(b.summed.Data(), b.contextErrors.Data())
	}
	copy(b.contextErrors.Data(), b.summed.Data())
}

// errorsOf returns the errors of a parent.
func (b *backprop) errorsOf(parent int) []float32 {
	if parent == emptyContext {
		return b.emptyErrors
	}
	return b.errors.Row(b.parents[parent])
}

// throughCell takes the errors of a step's nodes to their tokenErrors, and to their parents' contextErrors.
func (b *backprop) throughCell(s step) {
	e := &b.cellErrors
	for node := s.nodes.first; node < s.nodes.end(); node++ {
		parent := b.parentOf[node]
		firstChild := node == 0 || parent != b.parentOf[node-1]
		e.State = b.errors.Row(node)
		e.Previous = b.errorsOf(parent)
		e.Net.Token = b.tokenErrors.Row(node)
		e.Net.Context = b.oneChild
		if firstChild {
			e.Net.Context = b.contextErrors.Row(parent)
		}
		b.weights.cell.Backward(b.cellStepOf(node), e)
		if !firstChild {
			add(b.contextErrors.Row(parent), b.oneChild)
		}
	}
}

// throughRecurrentWeights takes the contextErrors of a step's parents to the errors of their outputs.
func (b *backprop) throughRecurrentWeights(s step) {
	if s.parents.first == emptyContext {
		return
	}
	b.scratch.Resize(s.parents.count, b.weights.hidden())
	kernel.Multiply(b.scratch, kernel.Zero, s.parents.of(b.contextErrors), b.recurrentTransposed)
	for i := range s.parents.count {
		add(b.errorsOf(s.parents.first+i), b.scratch.PaddedRow(i))
	}
}

func (b *backprop) addToInputGradient() {
	for node, token := range b.inputs {
		add(b.gradient.input.Row(int(token)), b.tokenErrors.Row(node))
	}
}

// add adds x to the start of sum.
func add(sum, x []float32) { f32.Add(sum, sum, x) }
