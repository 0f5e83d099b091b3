// Package bayes is the inference of learners that weigh a list of hypotheses by prior × likelihood
// (Griffiths and Kalish 2007).
//
// Such a learner assumes that, with chance noise, an utterance comes from a uniformly drawn hypothesis
// instead of the speaker's. Its log posterior, up to a constant, is the log prior plus the
// [LogLikelihoodRatio] of each utterance that the hypothesis allows.
package bayes

import (
	"math"
	"slices"

	"patois/learners/random"
)

// MaxHypotheses is the most that a learner which weighs them all will take.
const MaxHypotheses = 1 << 16

// LogLikelihoodRatio compares a hypothesis that gives an utterance ratio times as often as the average one
// does with a hypothesis that never gives it. Without noise that has an infinite term, −log noise. It is
// left out, and the caller must rule out all but the hypotheses that allow most utterances.
func LogLikelihoodRatio(ratio, noise float64) float64 {
	if noise == 0 {
		return math.Log(ratio)
	}
	return math.Log((1-noise)*ratio+noise) - math.Log(noise)
}

// Weights overwrites log posteriors with weights in proportion to the posterior, and returns them.
func Weights(logPosterior []float64) []float64 {
	top := slices.Max(logPosterior)
	for i, logProb := range logPosterior {
		logPosterior[i] = math.Exp(logProb - top)
	}
	return logPosterior
}

// MaximumWeights overwrites log posteriors with 1 for the highest and 0 for the rest, and returns them.
func MaximumWeights(logPosterior []float64) []float64 {
	const rounding = 1e-9
	top := slices.Max(logPosterior)
	for i, logProb := range logPosterior {
		logPosterior[i] = 0
		if top-logProb <= rounding {
			logPosterior[i] = 1
		}
	}
	return logPosterior
}

// Draw returns an index in proportion to its weight, given the running sum of the weights.
func Draw(cumulative []float64, rng *random.Stream) int {
	total := cumulative[len(cumulative)-1]
	draw := (1 - rng.Float64()) * total // above 0, so an index of no weight is never chosen
	i, _ := slices.BinarySearch(cumulative, draw)
	return i
}

// Cumulate overwrites weights with their running sum, which is the same on every platform, and returns it.
func Cumulate(weights []float64) []float64 {
	total := 0.0
	for i, weight := range weights {
		total += weight
		weights[i] = total
	}
	return weights
}
