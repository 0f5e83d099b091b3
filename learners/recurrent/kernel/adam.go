package kernel

import "github.com/tphakala/simd/f32"

// An AdamStep holds the numbers for one step of Adam. With g the gradient times Scale, the step is
//
//	sum     = Beta1 × sum + g
//	squares = Beta2 × squares + g²
//	weights = weights − Rate × sum / (√squares + Epsilon)
type AdamStep struct{ Scale, Beta1, Beta2, Epsilon, Rate float32 }

// An adamRoutine takes the step for a positive number of whole vectors, of so many lanes.
type adamRoutine struct {
	lanes int
	apply func(step *AdamStep, weights, gradient, sum, squares *float32, size int)
}

// Apply takes the step. The slices have one length, which is a positive number of whole vectors.
func (a *AdamStep) Apply(weights, gradient, sum, squares []float32) {
	size := len(weights)
	mustFit(size%lanes == 0 && len(gradient) == size && len(sum) == size && len(squares) == size)
	done := 0
	for _, routine := range adamRoutines {
		count := (size - done) / routine.lanes * routine.lanes
		if count > 0 {
			routine.apply(a, &weights[done], &gradient[done], &sum[done], &squares[done], count)
			done += count
		}
	}
	for i := done; i < size; i += adamBlock {
		end := min(i+adamBlock, size)
		a.byOperations(weights[i:end], gradient[i:end], sum[i:end], squares[i:end])
	}
}

// adamBlock is the number of weights taken through every operation while they are in the cache.
const adamBlock = 1024

// byOperations takes the step on any processor, for at most adamBlock weights.
func (a *AdamStep) byOperations(weights, gradient, sum, squares []float32) {
	var scratch [adamBlock]float32
	g := scratch[:len(weights)]
	f32.Scale(g, gradient, a.Scale)
	Decay(sum, a.Beta1)
	f32.Add(sum, sum, g)
	f32.Affine(squares, squares, a.Beta2, tinySquared)
	f32.MulAdd(squares, g, g)

	move := g
	f32.Sqrt(move, squares)
	f32.AddScalar(move, move, a.Epsilon)
	f32.Div(move, sum, move)
	f32.AddScaled(weights, -a.Rate, move)
}

// tiny keeps the sums of a rare word from decaying into subnormal numbers, which slow some
// processors a hundredfold. Adding it and taking it away rounds those to zero.
var tiny, tinySquared float32 = 1e-18, 1e-36

// Decay multiplies sum by a factor below 1.
func Decay(sum []float32, factor float32) {
	f32.Affine(sum, sum, factor, tiny)
	f32.AddScalar(sum, sum, -tiny)
}
