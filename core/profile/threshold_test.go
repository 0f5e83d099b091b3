package profile

import (
	"math"
	"testing"

	"patois/core/statistics"
)

// samples gives each mean two replicates, whose interval is the mean ± margin.
func samples(margin float64, means ...float64) []statistics.Sample {
	const criticalValue = 12.706204736 // Student's, with one degree of freedom
	scores := make([]statistics.Sample, len(means))
	for i, mean := range means {
		scores[i].Add(mean - margin/criticalValue)
		scores[i].Add(mean + margin/criticalValue)
	}
	return scores
}

func same(got, want float64) bool {
	return got == want || math.Abs(got-want) < 1e-6 || math.IsNaN(got) && math.IsNaN(want)
}

func TestThresholds(t *testing.T) {
	none := Estimate{math.NaN(), math.NaN(), math.NaN()}
	for name, c := range map[string]struct {
		scores []statistics.Sample
		status Status
		want   Estimate
	}{
		"between two points": {samples(0.25, 0, 1, 1), Measured, Estimate{40, 20, 80}},
		"after a dip":        {samples(0, 1, 0, 1), Measured, Estimate{320, 320, 320}},
		"with open ends":     {samples(0.2, 0.4, 0.6, 0.6), Measured, Estimate{40, 0, math.Inf(1)}},
		"never":              {samples(0.2, 0, 0.6, 0.4), NotReached, none},
		"from the start":     {samples(0.2, 0.6, 1, 1), ReachedAtOnce, none},
	} {
		row := threshold([]float64{10, 160, 640}, c.scores, 0.5)
		matches := same(row.Mean, c.want.Mean) && same(row.Low, c.want.Low) && same(row.High, c.want.High)
		if row.Status != c.status || !matches {
			t.Errorf("%s: got %s %v, want %s %v", name, row.Status, row.Estimate, c.status, c.want)
		}
	}
}
