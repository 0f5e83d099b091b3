package recurrent

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"patois/learners/language"
	"patois/learners/random"
	"patois/learners/recurrent/kernel"
)

func TestGradientMatchesFiniteDifferences(t *testing.T) {
	// Both uses, shared beginnings, a repeat, a lone cue, empty forms, and more nodes than outputRows.
	heard := slices.Concat(babble(8, 4, false, 1), babble(7, 4, true, 2), []*language.Utterance{
		{}, {Form: "w0 w1"}, {Form: "w0 w1"}, {Form: "w0 w1 w2"}, {Meaning: "D", Form: "w1"},
		{Meaning: "w0 w1 D"}, {Meaning: "w0 w1 D", Form: "w1"}, {Meaning: "w0 w1 Q", Form: "w1 w0"},
	})
	v := vocabularyOf(heard)
	for _, c := range []struct {
		hidden, depth int
		feedback      bool
	}{{1, 1000, false}, {9, 1000, false}, {3, 1000, true}, {2, 1, false}, {2, 2, true}, {2, 4, false}} {
		t.Run(fmt.Sprintf("%+v", c), func(t *testing.T) {
			batch := encoder{v, c.feedback}.encodeAll(heard)
			eachNetwork(t, func(t *testing.T, plugin definition) {
				w := newWeights(learnerOf(plugin, `{}`).cell, len(v.words), c.hidden)
				w.randomise(random.New(3))
				checkGradient(t, w, batch, c.depth)
			})
		})
	}
}

func checkGradient(t *testing.T, w *weights, batch []sequence, depth int) {
	b := newBackprop(w, depth)
	b.run(batch[3:9]) // nothing of one batch may survive into the next
	sum, count := b.run(batch)
	if len(b.inputs) <= outputRows {
		t.Fatal("the batch is too small to be split")
	}
	p := plainOf(w)
	frozen := plainOf(w)
	gradient := plainOf(b.gradient).weights
	wantLoss := p.loss(frozen, batch, depth)
	if math.Abs(sum/float64(count)-wantLoss) > 1e-5 {
		t.Errorf("loss %g, want %g", sum/float64(count), wantLoss)
	}
	const h = 1e-5
	squares := 0.0
	for name, m := range p.weights {
		for i, row := range m {
			for j, x := range row {
				row[j] = x + h
				above := p.loss(frozen, batch, depth)
				row[j] = x - h
				want := (above - p.loss(frozen, batch, depth)) / (2 * h)
				row[j] = x
				if math.Abs(gradient[name][i][j]-want) > 2e-6+1e-4*math.Abs(want) {
					t.Errorf("%s[%d][%d]: gradient %g, want %g", name, i, j, gradient[name][i][j], want)
				}
				squares += want * want
			}
		}
	}
	norm := kernel.Norm(b.gradient.all)
	if math.Abs(norm-math.Sqrt(squares)) > 1e-5 {
		t.Errorf("with its padding the gradient has length %g, want %g", norm, math.Sqrt(squares))
	}
}

// With no momentum, each update moves the weights by the rate times the clipped gradient's length.
func TestClipAndFallingRateSetTheSteps(t *testing.T) {
	heard := babble(1, 5, false, 1)
	after := func(rate float64, epochs int) []float32 {
		const params = `{"hidden":7,"optimiser":"sgd","momentum":0,"clip":0.01,"rate":%g,"epochs":%d}`
		return learn(t, fmt.Sprintf(params, rate, epochs), heard).weights.all
	}
	start := after(1e-30, 1)
	for epochs, want := range map[int]float64{1: 0.001, 4: 0.001 * (1 + 0.75 + 0.5 + 0.25)} {
		moved := after(0.1, epochs)
		for i := range moved {
			moved[i] -= start[i]
		}
		got := kernel.Norm(moved)
		if math.Abs(got/want-1) > 0.002 {
			t.Errorf("%d updates moved the weights by %g, want %g", epochs, got, want)
		}
	}
}

func TestRecurrentWeightsAreUniformlyOrthogonal(t *testing.T) {
	rng := random.New(1)
	for _, size := range []int{1, 2, 13, 128} {
		q := drawOrthogonal(size, rng)
		product := kernel.New(size, size)
		kernel.AddOuter(product, product, q, q)
		for i := range size {
			product.Row(i)[i]--
		}
		off := kernel.Norm(product.Data())
		if !(off < 1e-4) {
			t.Errorf("size %d: QᵀQ is %g from the identity", size, off)
		}
	}
	// Under the uniform distribution the trace has mean 0 and variance 1.
	const draws = 4000
	sum, squares := 0.0, 0.0
	for range draws {
		q := drawOrthogonal(5, rng)
		trace := 0.0
		for i := range q.Rows {
			trace += float64(q.Row(i)[i])
		}
		sum += trace
		squares += trace * trace
	}
	if math.Abs(sum/draws) > 0.07 || math.Abs(squares/draws-1) > 0.1 {
		t.Errorf("the trace has mean %g and mean square %g", sum/draws, squares/draws)
	}
}
