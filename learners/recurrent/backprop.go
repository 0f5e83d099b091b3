package recurrent

import (
	"slices"

	"github.com/tphakala/simd/f32"

	"patois/learners/recurrent/cell"
	"patois/learners/recurrent/kernel"
)

// A backprop computes the gradient of the loss on one batch after another.
type backprop struct {
	weights, gradient *weights
	// depth is the number of time steps that each error reaches.
	depth int
	prefixTree

	// states has a row for each node. errors has the loss's derivative by the carried parts of that row, and
	// tokenErrors the derivative by the token's input to each gate.
	states, errors, tokenErrors kernel.Matrix
	// contexts has the output of each parent, and contextErrors the derivative by its input to its children's gates.
	contexts, contextErrors kernel.Matrix
	// Errors flow back through the transposed weights.
	recurrentTransposed, outputTransposed kernel.Matrix

	// The empty context has a state of zeros, and errors that go nowhere.
	emptyState, emptyErrors []float32
	// oneChild holds one child's part of its parent's contextErrors, and summed their sum over the rounds.
	oneChild []float32
	summed   kernel.Matrix
	// These are reused from one step to the next.
	cellStep   cell.Step
	cellErrors cell.Errors
	scratch    kernel.Matrix
	softmax    kernel.Softmax
}

func newBackprop(w *weights, depth int) *backprop {
	return &backprop{
		weights:             w,
		gradient:            newWeights(w.cell, w.words(), w.hidden()),
		depth:               depth,
		recurrentTransposed: kernel.New(w.gateUnits(), w.hidden()),
		emptyState:          make([]float32, w.stateUnits()),
		emptyErrors:         make([]float32, w.stateUnits()),
		cellStep:            cell.Step{Width: w.width()},
		oneChild:            make([]float32, w.gateUnits()),
	}
}

// run sets the gradient to that of the mean loss of a prediction. It returns the summed loss, in
// nats, and the number of predictions.
func (b *backprop) run(batch []sequence) (loss float64, predictions int) {
	b.clearInputGradient()
	b.build(batch)
	w := b.weights
	b.states.Resize(len(b.inputs), w.stateUnits())
	b.errors.Resize(len(b.inputs), w.cell.Carried*w.width())
	b.tokenErrors.Resize(len(b.inputs), w.gateUnits())
	b.contexts.Resize(len(b.parents), w.hidden())
	b.contextErrors.Resize(len(b.parents), w.gateUnits())

	b.forward()
	b.clearMemoryErrors()
	loss = b.outputErrors()
	b.backThroughTime()
	kernel.AddRows(b.gradient.hiddenBias, kernel.Zero, b.contextErrors)
	kernel.AddOuter(b.gradient.recurrent, kernel.Zero, b.contexts, b.contextErrors)
	return loss, len(b.predictions)
}

// meanLoss returns the mean loss of a prediction, over any number of sequences. It overwrites the gradient.
func (b *backprop) meanLoss(sequences []sequence) float64 {
	loss, predictions := 0.0, 0
	for batch := range slices.Chunk(sequences, largeBatch) {
		batchLoss, batchPredictions := b.run(batch)
		loss += batchLoss
		predictions += batchPredictions
	}
	return loss / float64(predictions)
}

// clearInputGradient undoes the last batch, which reached the input weights only of its own tokens.
func (b *backprop) clearInputGradient() {
	for _, token := range b.inputs {
		clear(b.gradient.input.Row(int(token)))
	}
}

// stateOf returns the state of a parent.
func (b *backprop) stateOf(parent int) []float32 {
	if parent == emptyContext {
		return b.emptyState
	}
	return b.states.Row(b.parents[parent])
}

// cellStepOf returns a node as the cell sees it. The result holds until the next call.
func (b *backprop) cellStepOf(node int) *cell.Step {
	b.cellStep.State = b.states.Row(node)
	b.cellStep.Previous = b.stateOf(b.parentOf[node])
	return &b.cellStep
}

func (b *backprop) forward() {
	for _, s := range b.steps {
		for parent := s.parents.first; parent < s.parents.end(); parent++ {
			copy(b.contexts.Row(parent), b.stateOf(parent))
		}
		b.weights.recur(&b.scratch, s.parents.of(b.contexts))
		for node := s.nodes.first; node < s.nodes.end(); node++ {
			fromContext := b.scratch.Row(b.parentOf[node] - s.parents.first)
			b.weights.forward(b.cellStepOf(node), b.inputs[node], fromContext)
		}
	}
}

// clearMemoryErrors zeroes the errors of any carried parts besides the output, as no prediction reads those.
func (b *backprop) clearMemoryErrors() {
	if b.weights.cell.Carried > 1 {
		clear(b.errors.Data())
	}
}

// outputRows is the most nodes whose probabilities are held at once.
const outputRows = 120

// outputErrors finds the output layer's gradient, sets errors to the loss's derivative by each state
// through its own predictions, and returns the summed loss.
func (b *backprop) outputErrors() (loss float64) {
	hidden := b.weights.hidden()
	left := b.predictions
	share := 1 / float32(len(b.predictions))
	soFar, biasSoFar := kernel.Zero, kernel.Zero
	for first := 0; first < len(b.inputs); first += outputRows {
		nodes := span{first, min(outputRows, len(b.inputs)-first)}
		outputs := nodes.of(b.states).Left(hidden)
		b.weights.predict(&b.softmax, outputs, b.weights.words())
		byLogit := b.softmax.Odds
		for i := range nodes.count {
			// The derivative by a logit is its probability, less 1 for the target, for each prediction made here.
			row := byLogit.PaddedRow(i)
			count := 0
			for count < len(left) && left[count].node == first+i {
				count++
			}
			f32.Scale(row, row, float32(count)*share/b.softmax.Total(i))
			clear(row[byLogit.Cols:])
			for _, p := range left[:count] {
				loss -= b.softmax.LogProb(i, int(p.target))
				row[p.target] -= share
			}
			left = left[count:]
		}
		kernel.AddOuter(b.gradient.output, soFar, outputs, byLogit)
		kernel.AddRows(b.gradient.outputBias, biasSoFar, byLogit)
		soFar = b.gradient.output
		biasSoFar = b.gradient.outputBias
		kernel.MultiplyTransposed(nodes.of(b.errors).Left(hidden), byLogit, b.weights.output, &b.outputTransposed)
	}
	return loss
}
