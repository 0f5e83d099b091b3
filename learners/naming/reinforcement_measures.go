package naming

import (
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"
)

// Measure gives information or pooling.
func (s *signaller) Measure(name string) float64 {
	if name == informationMeasure {
		return s.information()
	}
	return indicator(s.pools())
}

// information is the mutual information, in bits, between a uniform meaning and the signal sent for it.
func (s *signaller) information() float64 {
	share := 1 / float64(len(s.sending))
	overall := make([]float64, len(s.learner.signals))
	chances := make([]float64, len(overall))
	givenMeaning := 0.0
	for _, signals := range s.sending {
		floats.ScaleTo(chances, 1/signals.total(), signals)
		floats.AddScaled(overall, share, chances)
		givenMeaning += share * stat.Entropy(chances)
	}
	return max(0, stat.Entropy(overall)-givenMeaning) / math.Ln2
}

// pools reports whether two meanings have the same likeliest signal.
func (s *signaller) pools() bool {
	used := map[int]bool{}
	for _, signals := range s.sending {
		used[signals.likeliest()] = true
	}
	return len(used) < len(s.sending)
}
