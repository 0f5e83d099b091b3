package recurrent

import (
	"math"

	"github.com/tphakala/simd/f32"

	"patois/learners"
	"patois/learners/recurrent/kernel"
)

// An optimiser moves weights against their gradient. Its spans are of the weights, end to end.
type optimiser interface {
	// next returns the next update, given the factor of the gradient and the learning rate.
	next(scale, rate float64) update
	// apply makes an update. It may scale the gradient in place.
	apply(u update, s span)
	// catchUp makes at once the updates, one or more, that a span missed while it had no gradient.
	catchUp(missed []update, s span)
}

// An update holds the numbers for one change of the weights. Only Adam has an epsilon.
type update struct{ scale, rate, epsilon float32 }

// newOptimiser returns the optimiser that the parameters name.
func (l learner) newOptimiser(weights, gradient []float32) optimiser {
	zeros := func() []float32 { return make([]float32, len(weights)) }
	if l.Optimiser == "sgd" {
		momentum := learners.ValueOr(l.Momentum, 0.9)
		return &sgd{weights: weights, gradient: gradient, velocity: zeros(), momentum: momentum}
	}
	return &adam{weights: weights, gradient: gradient, sum: zeros(), squares: zeros()}
}

// totalRate returns the sum of the updates' rates, with the first times decay, the second times decay², and so on.
func totalRate(updates []update, decay float64) float32 {
	const negligible = 1e-9
	total := 0.0
	factor := decay
	for i := 0; i < len(updates) && factor > negligible; i++ {
		total += factor * float64(updates[i].rate)
		factor *= decay
	}
	return float32(total)
}

// decayOver returns the decay over all of the updates.
func decayOver(updates []update, decay float64) float32 {
	return float32(math.Pow(decay, float64(len(updates))))
}

// sgd is gradient descent with momentum.
type sgd struct {
	weights, gradient, velocity []float32
	momentum                    float64
}

func (*sgd) next(scale, rate float64) update {
	return update{scale: float32(scale), rate: float32(rate)}
}

func (o *sgd) apply(u update, s span) {
	gradient := s.in(o.gradient)
	velocity := s.in(o.velocity)
	f32.Scale(gradient, gradient, u.scale)
	kernel.Decay(velocity, float32(o.momentum))
	add(velocity, gradient)
	f32.AddScaled(s.in(o.weights), -u.rate, velocity)
}

func (o *sgd) catchUp(missed []update, s span) {
	velocity := s.in(o.velocity)
	f32.AddScaled(s.in(o.weights), -totalRate(missed, o.momentum), velocity)
	kernel.Decay(velocity, decayOver(missed, o.momentum))
}

// adam is Kingma and Ba's (2015) method, with their constants. It keeps decaying sums of the
// gradient and of its square, and divides by the sums of the decay to get their means.
type adam struct {
	weights, gradient, sum, squares []float32
	sumCount, squaresCount          float64
	// step is reused, to spare an allocation for each span.
	step kernel.AdamStep
}

const beta1, beta2, epsilon = 0.9, 0.999, 1e-8

func (o *adam) next(scale, rate float64) update {
	o.sumCount = beta1*o.sumCount + 1
	o.squaresCount = beta2*o.squaresCount + 1
	root := math.Sqrt(o.squaresCount)
	return update{scale: float32(scale), rate: float32(rate * root / o.sumCount), epsilon: float32(epsilon * root)}
}

func (o *adam) apply(u update, s span) {
	o.take(kernel.AdamStep{Scale: u.scale, Beta1: beta1, Beta2: beta2, Epsilon: u.epsilon, Rate: u.rate}, s)
}

// catchUp is exact but for epsilon, which keeps the share of the divisor that it had when the gap began.
func (o *adam) catchUp(missed []update, s span) {
	rate := totalRate(missed, beta1/math.Sqrt(beta2))
	move := kernel.AdamStep{Beta1: 1, Beta2: 1, Epsilon: missed[0].epsilon, Rate: rate}
	o.take(move, s)
	decay := kernel.AdamStep{Beta1: decayOver(missed, beta1), Beta2: decayOver(missed, beta2), Epsilon: 1}
	o.take(decay, s)
}

func (o *adam) take(step kernel.AdamStep, s span) {
	o.step = step
	o.step.Apply(s.in(o.weights), s.in(o.gradient), s.in(o.sum), s.in(o.squares))
}
