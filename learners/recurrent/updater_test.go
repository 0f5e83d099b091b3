package recurrent

import (
	"math"
	"testing"

	"patois/learners/random"
	"patois/learners/recurrent/cell"
	"patois/learners/recurrent/kernel"
)

// plainMoves are the optimisers' formulas. Each returns a weight's move, before the rate, at a step from 1.
var plainMoves = map[string]func(m, v *float64, g, step float64) float64{
	"sgd": func(m, _ *float64, g, _ float64) float64 {
		*m = 0.9**m + g
		return *m
	},
	"adam": func(m, v *float64, g, step float64) float64 {
		*m = 0.9**m + 0.1*g
		*v = 0.999**v + 0.001*g*g
		return *m / (1 - math.Pow(0.9, step)) / (math.Sqrt(*v/(1-math.Pow(0.999, step))) + 1e-8)
	},
}

// Token i is in every periods[i]th batch, so some rows never rest, some just do, and some rest long.
func TestUpdatesFollowThePlainFormulas(t *testing.T) {
	periods := []int{1, 2, restAfter, restAfter + 1, restAfter + 2, restAfter + 3, 70, 290, 1000}
	const steps, scale = 400, 0.5
	for name, move := range plainMoves {
		w := newWeights(cell.GRU, len(periods), 8)
		gradient := newWeights(cell.GRU, len(periods), 8)
		u := learner{params: params{Optimiser: name}}.newUpdater(w, gradient)
		rng := random.New(1)
		want := make([]float64, len(w.all))
		m := make([]float64, len(w.all))
		v := make([]float64, len(w.all))
		draw := func(s span) {
			for i := s.first; i < s.end(); i++ {
				size := float32(0.5+rng.Float64()) * []float32{0, 1e-5, 1e-2, 1}[i%4]
				gradient.all[i] = size * []float32{-1, 1, 1}[rng.IntN(3)]
			}
		}
		check := func(s span, step int) {
			for i := s.first; i < s.end(); i++ {
				// Only the smallest gradients show that Adam's epsilon is inexact in a rest.
				tolerance := []float64{0, 1e-4, 5e-6, 5e-6}[i%4]
				if math.Abs(float64(w.all[i])-want[i]) > tolerance {
					t.Fatalf("%s: at step %d, weight %d is %g, want %g", name, step, i, w.all[i], want[i])
				}
			}
		}
		for step := range steps {
			var batch sequence
			for token, period := range periods {
				if step%period == 0 {
					batch.form = append(batch.form, unit(token))
				}
			}
			clear(gradient.all)
			u.prepare([]sequence{batch})
			for _, token := range batch.form {
				check(w.inputSpan(int(token)), step)
				draw(w.inputSpan(int(token)))
			}
			draw(w.spanAfterInput())
			if u.gradientNorm() != kernel.Norm(gradient.all) {
				t.Fatalf("the gradient's length is %g, want %g", u.gradientNorm(), kernel.Norm(gradient.all))
			}
			rate := 0.01 * (1 - float64(step)/steps)
			for i, g := range gradient.all {
				want[i] -= rate * move(&m[i], &v[i], scale*float64(g), float64(step+1))
			}
			u.step(scale, rate)
			if step == 330 || step == steps-1 {
				u.finish()
				check(span{0, len(want)}, step)
			}
		}
	}
}
