package theory

import (
	"math"

	"gonum.org/v1/gonum/stat/distuv"

	"patois/core/statistics"
)

// An Estimate is a measured probability, with its interval.
type Estimate struct {
	Value float64 `json:"value"`
	Low   float64 `json:"low"`
	High  float64 `json:"high"`
}

var criticalZ = distuv.UnitNormal.Quantile((1 + statistics.Confidence) / 2)

// proportion gives a share of some independent trials Wilson's interval.
func proportion(share float64, trials int) Estimate {
	pull := criticalZ * criticalZ / float64(trials)
	centre := (share + pull/2) / (1 + pull)
	half := math.Sqrt(pull*share*(1-share)+pull*pull/4) / (1 + pull)
	return Estimate{share, max(min(centre-half, share), 0), min(max(centre+half, share), 1)}
}

// meanShare estimates from independent pairs of agents, each with a share of that many trials. Its
// interval spans Student's for the pairs, and Wilson's for the trials, which holds when pairs agree.
func meanShare(shares []float64, trialsEach int) Estimate {
	var pairs statistics.Sample
	for _, share := range shares {
		pairs.Add(share)
	}
	e := proportion(min(max(pairs.Mean(), 0), 1), len(shares)*trialsEach)
	if low, high := pairs.Interval(); pairs.N > 1 {
		e.Low, e.High = max(min(e.Low, low), 0), min(max(e.High, high), 1)
	}
	return e
}

func valuesOf(row []Estimate) []float64 {
	values := make([]float64, len(row))
	for i, e := range row {
		values[i] = e.Value
	}
	return values
}
