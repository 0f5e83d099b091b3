package statistics

import (
	"cmp"
	"math"
	"slices"
)

// A Difference is between two things that were measured in the same replicates.
type Difference struct {
	// Paired has a value for each replicate in which both were measured.
	Paired Sample `json:"difference"`
	// P is the chance of so large a difference between equals, and Adjusted that chance corrected
	// for all the differences tested with it. Both are NaN with fewer than two pairs.
	P        Number `json:"p"`
	Adjusted Number `json:"p_holm"`
	Clear    bool   `json:"clear"`
}

// rounding is the size below which a difference is an artefact of arithmetic.
const rounding = 1e-12

// pValue tests whether the mean is 0, by Student's two-sided test. Values that are all the same have
// no spread to test against, and could be a coin that fell the same way: they get the sign test.
func (s Sample) pValue() float64 {
	switch {
	case s.N < 2:
		return math.NaN()
	case math.Abs(s.mean) < rounding:
		return 1
	case s.StandardError() < rounding*math.Abs(s.mean):
		return math.Exp2(float64(1 - s.N))
	}
	return 2 * s.student().Survival(math.Abs(s.mean)/s.StandardError())
}

// aboveZero reports whether the interval lies above 0 or, where there is only one value, that does.
func (s Sample) aboveZero() bool {
	if s.N == 1 {
		return s.mean > rounding
	}
	low, _ := s.Interval()
	return low > rounding
}

// JudgeFamily fills in a family of differences, by Holm's method: the chance that any pair of equals
// in it is called clear is at most 1 − Confidence.
func JudgeFamily(family []*Difference) {
	var tested []*Difference
	for _, d := range family {
		d.P = Number(d.Paired.pValue())
		d.Adjusted = d.P
		if !math.IsNaN(float64(d.P)) {
			tested = append(tested, d)
		}
	}
	slices.SortFunc(tested, func(a, b *Difference) int { return cmp.Compare(a.P, b.P) })
	var adjusted Number
	for i, d := range tested {
		adjusted = max(adjusted, min(1, d.P*Number(len(tested)-i)))
		d.Adjusted = adjusted
		d.Clear = adjusted < 1-Confidence
	}
}
