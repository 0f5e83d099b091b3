// Package statistics summarises stored runs, and ranks their learners. The replicate is always the
// unit. docs/comparing.md gives the methods.
package statistics

import (
	"encoding/json"
	"math"
	"sync"

	"gonum.org/v1/gonum/stat/distuv"
)

// Confidence is the coverage of every interval.
const Confidence = 0.95

// A Sample gathers values one at a time, by Welford's method. The zero Sample is empty.
type Sample struct {
	// N counts the values in the mean.
	N int
	// Infinite counts the infinite values. One is enough to empty the sample for good, as the mean
	// of the others would mislead.
	Infinite int

	mean, squares float64
}

// SampleOf returns the sample of some values.
func SampleOf(values []float64) Sample {
	var s Sample
	for _, value := range values {
		s.Add(value)
	}
	return s
}

// Add takes in a value, unless it is NaN.
func (s *Sample) Add(value float64) {
	if math.IsInf(value, 0) {
		*s = Sample{Infinite: s.Infinite + 1}
	}
	if math.IsNaN(value) || s.Infinite > 0 {
		return
	}
	s.N++
	step := value - s.mean
	s.mean += step / float64(s.N)
	s.squares += step * (value - s.mean)
}

// Taken reports whether the sample was given any value, finite or not.
func (s Sample) Taken() bool { return s.N > 0 || s.Infinite > 0 }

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

// criticalValues remembers quantiles by sample size, as a figure asks for the same one at every point.
var criticalValues sync.Map

// Margin is half the width of Student's interval for the mean, and NaN with fewer than two values.
func (s Sample) Margin() float64 {
	if s.N < 2 {
		return math.NaN()
	}
	critical, known := criticalValues.Load(s.N)
	if !known {
		critical = s.student().Quantile((1 + Confidence) / 2)
		criticalValues.Store(s.N, critical)
	}
	return s.StandardError() * critical.(float64)
}

func (s Sample) student() distuv.StudentsT { return distuv.StudentsT{Sigma: 1, Nu: float64(s.N - 1)} }

// Interval returns Student's interval for the mean. It is NaN with fewer than two values.
func (s Sample) Interval() (low, high float64) {
	margin := s.Margin()
	return s.mean - margin, s.mean + margin
}

// MarshalJSON gives the mean, its standard error and its interval, each null where there is none.
func (s Sample) MarshalJSON() ([]byte, error) {
	low, high := s.Interval()
	return json.Marshal(map[string]Number{
		"runs":           Number(s.N),
		"mean":           Number(s.Mean()),
		"standard_error": Number(s.StandardError()),
		"low":            Number(low),
		"high":           Number(high),
	})
}

// A Number is null in JSON unless it is finite.
type Number float64

// MarshalJSON implements [json.Marshaler].
func (n Number) MarshalJSON() ([]byte, error) {
	if math.IsNaN(float64(n)) || math.IsInf(float64(n), 0) {
		return []byte("null"), nil
	}
	return json.Marshal(float64(n))
}
