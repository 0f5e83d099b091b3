package recurrent

import (
	"math"

	"patois/learners"
)

// A schedule says how a network is trained.
type schedule struct {
	batch, epochs int
	// updates is the number of changes of the weights, over all passes.
	updates int
	// rate is the first learning rate.
	rate float64
}

// These are the settings, where left out, for a network that heard largeInput utterances or more.
const (
	largeInput        = 10_000
	largeBatch        = 32
	adamRate, sgdRate = 0.001, 0.1
	leastEpochs       = 20
)

// leastUpdates is the fewest changes of the weights that a network gets when epochs is left out.
const leastUpdates = 200

// scheduleFor returns the schedule for so many utterances, at least one. A given setting is kept.
//
// Passes are not multiplied for a small input, for a network would then memorise it. Instead, with s
// the input's share of largeInput, the batch shrinks by √s and Adam's rate grows by 1/∜s.
func (l learner) scheduleFor(utterances int) schedule {
	shrink := math.Sqrt(min(float64(utterances)/largeInput, 1))
	rate := adamRate / math.Sqrt(shrink)
	if l.Optimiser == "sgd" {
		rate = sgdRate
	}
	batch := learners.ValueOr(l.Batch, int(math.Ceil(largeBatch*shrink)))
	batches := learners.DivideUp(utterances, batch)
	epochs := learners.ValueOr(l.Epochs, max(leastEpochs, learners.DivideUp(leastUpdates, batches)))
	return schedule{batch: batch, epochs: epochs, updates: epochs * batches, rate: learners.ValueOr(l.Rate, rate)}
}
