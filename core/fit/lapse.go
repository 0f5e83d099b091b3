package fit

import (
	"math"

	"gonum.org/v1/gonum/floats"
)

// Mixture returns log((1 − lapse)·P + lapse·P0), given the logarithms of P and P0.
func Mixture(logProb, baseline, lapse float64) float64 {
	return floats.LogSumExp([]float64{math.Log1p(-lapse) + logProb, math.Log(lapse) + baseline})
}

// A likelihood is that of one chain under a learner, as a function of the lapse rate. Each item has the
// probability (P + P0) · (own + lapse · (1 − 2·own)), where own = P / (P + P0), so nothing underflows.
type likelihood struct {
	own []float64
	// offset is the sum of log(P + P0).
	offset float64
}

func newLikelihood(items []Item, logProbs []float64) likelihood {
	l := likelihood{own: make([]float64, len(items))}
	for i, item := range items {
		both := floats.LogSumExp([]float64{logProbs[i], item.Baseline})
		l.own[i] = math.Exp(logProbs[i] - both)
		l.offset += both
	}
	return l
}

// logAt returns the log-likelihood.
func (l likelihood) logAt(lapse float64) float64 {
	sum := l.offset
	for _, own := range l.own {
		sum += math.Log(own + lapse*(1-2*own))
	}
	return sum
}

// derivatives returns the first and the second of the chains' log-likelihood.
func derivatives(chains []likelihood, lapse float64) (slope, curvature float64) {
	for _, chain := range chains {
		for _, own := range chain.own {
			term := (1 - 2*own) / (own + lapse*(1-2*own))
			slope += term
			curvature -= term * term
		}
	}
	return slope, curvature
}

// fitLapse returns the lapse rate that makes some chains likeliest. It keeps half an item's worth from 0 and
// from 1, so that an odd answer in another chain has some probability. The log-likelihood is concave, so
// Newton's method finds it from any start, if a step that leaves the bracket is replaced by bisection.
func fitLapse(chains []likelihood, start float64) float64 {
	const tolerance, mostSteps = 1e-10, 200
	items := 0
	for _, chain := range chains {
		items += len(chain.own)
	}
	least := 0.5 / float64(items)
	most := 1 - least
	low, high := 0.0, 1.0
	lapse := min(max(start, least), most)
	for range mostSteps {
		slope, curvature := derivatives(chains, lapse)
		if slope > 0 {
			low = lapse
		} else {
			high = lapse
		}
		next := lapse - slope/curvature
		inBracket := next >= low && next <= high // false for NaN
		if !inBracket {
			next = (low + high) / 2
		}
		next = min(max(next, least), most)
		if math.Abs(next-lapse) <= tolerance*lapse {
			return next
		}
		lapse = next
	}
	return lapse
}
