package theory

import (
	"cmp"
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

// proportion returns the share of some independent draws that succeeded, with Wilson's interval.
func proportion(share float64, draws int) Estimate {
	c := criticalZ * criticalZ / float64(draws)
	centre := (share + c/2) / (1 + c)
	halfWidth := math.Sqrt(c*share*(1-share)+c*c/4) / (1 + c)
	return Estimate{Value: share, Low: clamp(centre-halfWidth, 0, share), High: clamp(centre+halfWidth, share, 1)}
}

// meanShare estimates from independent pairs of agents, each with a share of that many sentences. Its
// interval spans both Student's over the pairs and Wilson's over the sentences, as Student's has no
// width when all pairs agree.
func meanShare(shares []float64, sentencesEach int) Estimate {
	pairs := statistics.SampleOf(shares)
	e := proportion(clamp(pairs.Mean(), 0, 1), len(shares)*sentencesEach)
	if pairs.N > 1 {
		low, high := pairs.Interval()
		e.Low = clamp(low, 0, e.Low)
		e.High = clamp(high, e.High, 1)
	}
	return e
}

func clamp[T cmp.Ordered](value, least, most T) T { return min(max(value, least), most) }

func valuesOf(row []Estimate) []float64 {
	values := make([]float64, len(row))
	for i, e := range row {
		values[i] = e.Value
	}
	return values
}
