package recurrent

import (
	"math"

	"github.com/tphakala/simd/f32"

	"patois/learners/random"
	"patois/learners/recurrent/cell"
	"patois/learners/recurrent/kernel"
)

// weights are a network's connections, or their gradient. A matrix has a row for each unit that
// sends, and a column for each that receives. The first three have the columns of each gate in turn,
// each with its padding.
type weights struct {
	cell                                             *cell.Cell
	input, recurrent, hiddenBias, output, outputBias kernel.Matrix
	// all holds the five matrices, end to end.
	all []float32
}

func newWeights(c *cell.Cell, words, hidden int) *weights {
	gateUnits := len(c.Gates) * kernel.Padded(hidden)
	size := kernel.Size(words+hidden+1, gateUnits) + kernel.Size(hidden+1, words)
	w := &weights{cell: c, all: make([]float32, size)}
	rest := w.all
	take := func(rows, cols int) kernel.Matrix {
		m := kernel.View(rest, rows, cols)
		rest = rest[kernel.Size(rows, cols):]
		return m
	}
	w.input = take(words, gateUnits)
	w.recurrent = take(hidden, gateUnits)
	w.hiddenBias = take(1, gateUnits)
	w.output = take(hidden, words)
	w.outputBias = take(1, words)
	return w
}

func (w *weights) words() int  { return w.input.Rows }
func (w *weights) hidden() int { return w.recurrent.Rows }

// width is the length of one part of a cell's rows: the hidden units, with their padding.
func (w *weights) width() int { return kernel.Padded(w.hidden()) }

// gateUnits is the length of a row with a part for each gate.
func (w *weights) gateUnits() int { return w.input.Cols }

// stateUnits is the length of a cell's state.
func (w *weights) stateUnits() int { return w.cell.Parts * w.width() }

// inputSpan returns the place in all of a token's input weights.
func (w *weights) inputSpan(token int) span {
	return span{kernel.Size(token, w.gateUnits()), w.gateUnits()}
}

// spanAfterInput returns the place in all of the other four matrices.
func (w *weights) spanAfterInput() span {
	first := len(w.input.Data())
	return span{first, len(w.all) - first}
}

// gate returns one gate's columns of m.
func (w *weights) gate(m kernel.Matrix, g int) kernel.Matrix {
	return m.Columns(g*w.width(), w.hidden())
}

// randomise draws orthogonal recurrent weights for each gate, which keep a sentence in memory from the
// start. The others are uniform in ±1/√hidden, and the input weights three times that.
func (w *weights) randomise(rng *random.Stream) {
	uniform := func(m kernel.Matrix, gain float64) {
		bound := gain / math.Sqrt(float64(w.hidden()))
		for i := range m.Rows {
			row := m.Row(i)
			for j := range row {
				row[j] = float32((2*rng.Float64() - 1) * bound)
			}
		}
	}
	for g, gate := range w.cell.Gates {
		uniform(w.gate(w.input, g), 3)
		bias := w.gate(w.hiddenBias, g)
		uniform(bias, 1)
		f32.AddScalar(bias.Row(0), bias.Row(0), gate.Bias)
	}
	uniform(w.output, 1)
	uniform(w.outputBias, 1)
	for g := range w.cell.Gates {
		orthogonal := drawOrthogonal(w.hidden(), rng)
		recurrent := w.gate(w.recurrent, g)
		for i := range recurrent.Rows {
			copy(recurrent.Row(i), orthogonal.Row(i))
		}
	}
}

// recur sets each row of net to the gates' input from the bias and from the output in that row of states.
func (w *weights) recur(net *kernel.Matrix, states kernel.Matrix) {
	net.Resize(states.Rows, w.gateUnits())
	kernel.Multiply(*net, w.hiddenBias.Repeat(states.Rows), states.Left(w.hidden()), w.recurrent)
}

// forward sets a step's state, given its token and its row from recur.
func (w *weights) forward(step *cell.Step, token unit, fromContext []float32) {
	w.cell.Forward(step, cell.Net{Token: w.input.Row(int(token)), Context: fromContext})
}

// predict computes, from the output in each row of states, the probabilities of the first so many words.
func (w *weights) predict(softmax *kernel.Softmax, states kernel.Matrix, words int) {
	softmax.Of(w.outputBias.Left(words).Repeat(states.Rows), states.Left(w.hidden()), w.output.Left(words))
}

// maxNorm bounds the length of all the weights together, far above any trained network's, so that
// no sum of them overflows.
const maxNorm = 1e9

func (w *weights) bounded() bool { return kernel.Norm(w.all) < maxNorm }
