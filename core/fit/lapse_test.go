package fit

import (
	"math"
	"testing"
)

// Where an item is either far likelier under the learner or a miss, the likeliest lapse rate is the share of misses.
func TestTheLapseRateIsTheShareOfMissesWithinItsBounds(t *testing.T) {
	const items = 1000
	for misses, want := range map[int]float64{0: 0.0005, 1: 0.001, 300: 0.3, 999: 0.999, items: 0.9995} {
		chain := make([]Item, items)
		logProbs := make([]float64, items)
		for i := range chain {
			chain[i].Baseline = -5000 // far below what a float can hold as a probability
			logProbs[i] = -2000
			if i < misses {
				logProbs[i] = math.Inf(-1)
			}
		}
		for _, start := range []float64{0, 0.1, 1} {
			got := fitLapse([]likelihood{newLikelihood(chain, logProbs)}, start)
			if !(math.Abs(got-want) < 1e-8) {
				t.Errorf("with %d misses, from %v: %v, and not %v", misses, start, got, want)
			}
		}
	}
}
