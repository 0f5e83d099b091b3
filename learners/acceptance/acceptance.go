// Package acceptance sets how lenient a speaker is that predicts each next token.
//
// A token's odds are its probability divided by that of the likeliest token in its place. The speaker
// allows a token whose odds are at least its accept ratio, and accepts a form made of allowed tokens.
package acceptance

import (
	"math"
	"slices"
)

// MaxRatio is the highest ratio that [FitRatio] gives.
const MaxRatio = 0.05

// rejectOneIn says that a speaker may reject 5% of what it heard.
const rejectOneIn = 20

// FitRatio returns the largest accept ratio, up to MaxRatio, at which a speaker accepts 95% of what it
// heard. leastOdds has the odds of the least likely token of each utterance heard, repeats included.
func FitRatio(leastOdds []float64) float64 {
	if len(leastOdds) == 0 {
		return MaxRatio
	}
	sorted := slices.Sorted(slices.Values(leastOdds))
	mayReject := len(sorted) / rejectOneIn
	return min(sorted[mayReject], MaxRatio)
}

// AdjustRatio returns a fitted ratio after one more utterance, which the speaker has learned and then accepts
// or not. One rejection undoes 19 acceptances, so the ratio settles where 95% are accepted, or at MaxRatio.
func AdjustRatio(ratio float64, accepted bool) float64 {
	const rise = 1.01
	if accepted {
		return min(ratio*rise, MaxRatio)
	}
	return ratio / math.Pow(rise, rejectOneIn-1)
}

// Ratio returns a speaker's accept ratio: the one that the scenario gives, or else the one that was
// fitted, or else, for a state that holds none, MaxRatio.
func Ratio(given, fitted *float64) float64 {
	switch {
	case given != nil:
		return *given
	case fitted != nil:
		return *fitted
	}
	return MaxRatio
}
