// Package statistics summarises stored runs. The replicate is always the unit.
package statistics

import (
	"math"

	"gonum.org/v1/gonum/stat/distuv"
)

// Confidence is the coverage of every interval.
const Confidence = 0.95

// A Sample gathers values one at a time, by Welford's method. The zero Sample is empty.
type Sample struct {
	N             int
	mean, squares float64
}

// Add takes in a value, unless it is NaN.
func (s *Sample) Add(value float64) {
	if math.IsNaN(value) {
		return
	}
	s.N++
	step := value - s.mean
	s.mean += step / float64(s.N)
	s.squares += step * (value - s.mean)
}

// Mean is NaN for an empty sample.
func (s Sample) Mean() float64 {
	if s.N == 0 {
		return math.NaN()
	}
	return s.mean
}

// StandardError is that of the mean, and NaN with fewer than two values.
func (s Sample) StandardError() float64 {
	if s.N < 2 {
		return math.NaN()
	}
	return math.Sqrt(s.squares / float64(s.N-1) / float64(s.N))
}

// Interval returns Student's interval for the mean. It is NaN with fewer than two values.
func (s Sample) Interval() (low, high float64) {
	if s.N < 2 {
		return math.NaN(), math.NaN()
	}
	half := s.StandardError() * distuv.StudentsT{Sigma: 1, Nu: float64(s.N - 1)}.Quantile((1+Confidence)/2)
	return s.mean - half, s.mean + half
}
