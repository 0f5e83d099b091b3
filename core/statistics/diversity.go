package statistics

import (
	"math"

	"gonum.org/v1/gonum/stat/distuv"
)

// startingDiversity is that of what the founders heard or, if they were restored, of what they said.
func (s Summary) startingDiversity() float64 {
	if heard := s.Of("diversity_heard"); heard.N > 0 {
		return heard.Mean()
	}
	if at := s.Place("diversity"); at >= 0 {
		return s.First[at].Mean()
	}
	return math.NaN()
}

// leastDiversity is the measured diversity of a language that has half of the starting one.
func (s Summary) leastDiversity() float64 {
	if s.Of("diversity_heard").N == 0 {
		return s.startingDiversity() / 2
	}
	return s.AsMeasured(s.startingDiversity() / 2)
}

// AsMeasured returns the diversity that this condition would show for a language of equally likely
// sentences that has so many bits. An estimate runs low, so a bar has to be lowered as much.
func (s Summary) AsMeasured(bits float64) (expected float64) {
	ceiling := s.Of("diversity_ceiling")
	if ceiling.N == 0 || !(bits > 0) {
		return bits
	}
	samples, sentences := math.Round(math.Exp2(ceiling.Mean())), math.Exp2(bits)
	occurrences := distuv.Binomial{N: samples, P: 1 / sentences}
	for k := 1.0; k <= samples; k++ {
		expected += sentences * occurrences.Prob(k) * k / samples * math.Log2(samples/k)
	}
	return expected
}
