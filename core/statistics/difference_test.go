package statistics

import (
	"encoding/json"
	"math"
	"slices"
	"strings"
	"testing"

	"patois/internal/testkit"
)

// Student's (1908) two soporifics, for which the paired t is 4.06 on 9 degrees of freedom.
func TestStudentsSleepData(t *testing.T) {
	pair := ranked(t, byScore, 10,
		scoring("first", 0.7, -1.6, -0.2, -1.2, -0.1, 3.4, 3.7, 0.8, 0, 2),
		scoring("second", 1.9, 0.8, 1.1, 0.1, -0.1, 4.4, 5.5, 1.6, 4.6, 3.4)).Pairs[0]
	low, high := pair.Paired.Interval()
	testkit.Near(t, "p", float64(pair.P), 0.002833, 1e-6)
	testkit.Near(t, "low", low, 0.7001, 1e-4)
	testkit.Near(t, "high", high, 2.4599, 1e-4)
	if pair.Above != "second" || !pair.Clear {
		t.Errorf("got %+v", pair)
	}
}

// Differences that never vary get the sign test, so these have p of 1/16, 1/128 and 1/32.
func TestHolm(t *testing.T) {
	var family []*Difference
	for _, n := range []int{5, 8, 1, 6} {
		d := new(Difference)
		for range n {
			d.Paired.Add(0.1)
		}
		family = append(family, d)
	}
	JudgeFamily(family)
	testkit.Near(t, "the smallest p", float64(family[1].Adjusted), 3.0/128, 1e-12)
	testkit.Near(t, "the second p", float64(family[3].Adjusted), 2.0/32, 1e-12)
	testkit.Near(t, "the largest p", float64(family[0].Adjusted), 1.0/16, 1e-12)
	if family[0].Clear || !family[1].Clear || family[3].Clear || family[2].Clear ||
		!math.IsNaN(float64(family[2].P)) {
		t.Errorf("got %+v", family)
	}
}

func TestRoundingIsNoDifference(t *testing.T) {
	tenth := 0.1
	a := scoring("a", slices.Repeat([]float64{tenth + 0.2}, 20)...)
	b := scoring("b", slices.Repeat([]float64{0.3}, 20)...)
	pair := ranked(t, byScore, 20, a, b).Pairs[0]
	if pair.Clear || pair.P != 1 {
		t.Errorf("got %+v", pair)
	}
}

func TestOneReplicateHasNoInterval(t *testing.T) {
	data, err := json.Marshal(ranked(t, byScore, 1, scoring("a", 1), scoring("b", 0)))
	if err != nil || strings.Count(string(data), `"low":null`) != 3 ||
		!strings.Contains(string(data), `"p_holm":null,"clear":false`) {
		t.Errorf("got %s, %v", data, err)
	}
}

func TestAFailedRunLeavesItsPair(t *testing.T) {
	flaky := scoring("flaky")
	flaky.rows = func(replicate int) [][]float64 {
		return [][][]float64{{{2}}, nil, {{5}}}[replicate]
	}
	r := ranked(t, byScore, 3, scoring("sound", 1, 100, 3), flaky)
	if r.Standings[1].Failed != 1 || r.Standings[1].Score.N != 2 ||
		r.Pairs[0].Paired.N != 2 || r.Pairs[0].Paired.Mean() != -1.5 {
		t.Errorf("got %+v", r)
	}
}
