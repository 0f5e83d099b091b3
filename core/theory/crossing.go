package theory

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat/distuv"

	"patois/core/statistics"
)

// A Crossing is the value of a key at which the mean of a measure crosses a level.
type Crossing struct {
	// Missed, if set, says why none was found.
	Missed string   `json:"missed,omitempty"`
	Value  *float64 `json:"value"`
	// Low and High bound it. One is nil when that end of the range is not clearly on its side.
	Low    *float64      `json:"low"`
	High   *float64      `json:"high"`
	Rising bool          `json:"rising"`
	Curve  []Observation `json:"curve"`
}

// An Observation is the mean of the measure, over replicates, at one value of the key.
type Observation struct {
	Value         float64 `json:"value"`
	Mean          float64 `json:"mean"`
	StandardError float64 `json:"standard_error"`
	Replicates    int     `json:"replicates"`
}

// A crossingSearch has two stages. Pilot runs narrow the range. Fresh runs then cover it with a grid,
// which is tested from each end inwards up to the first value that is not clearly on that end's side.
// A bound is wrong only if the first value past the crossing passes its test, so for a mean that
// crosses once, the interval needs no correction for the number of tests.
type crossingSearch struct {
	from, to, level float64
	// parts, unless 0, says that the key's values are whole multiples of 1/parts.
	parts int
	// observe returns an observation for each value. Pilot runs are independent of the others.
	observe func(values []float64, pilot bool) ([]Observation, error)
}

const (
	pilotRounds   = 6
	pilotGridSize = 5
	gridSize      = 11
)

func (s crossingSearch) find() (Crossing, error) {
	low, high, err := s.narrow()
	if err != nil {
		return Crossing{}, err
	}
	// Values outside the narrowed range bound the crossing if the pilot runs misled.
	width := high - low
	grid := floats.Span(make([]float64, gridSize), low-width/8, high+width/8)
	grid = append(grid, s.from, low-width, high+width, s.to)
	curve, err := s.observe(s.allowed(grid), false)
	if err != nil {
		return Crossing{}, err
	}
	first := curve[0]
	last := curve[len(curve)-1]
	c := Crossing{Curve: curve, Rising: first.Mean < s.level}
	if s.sameSide(first, last) {
		c.Missed = fmt.Sprintf("the mean is %.4g at %v and %.4g at %v, on the same side of %v",
			first.Mean, s.from, last.Mean, s.to, s.level)
		return c, nil
	}
	c.Low, c.High = s.bounds(curve)
	c.Value = new(s.interpolate(curve))
	return c, nil
}

// sameSide reports whether two means are both below the level, or both not.
func (s crossingSearch) sameSide(a, b Observation) bool {
	return (a.Mean < s.level) == (b.Mean < s.level)
}

// narrow returns the part of the range in which pilot runs place the crossing. It stops after a round
// that removes less than 40% of what was left.
func (s crossingSearch) narrow() (low, high float64, err error) {
	var curve []Observation
	observed := func(value float64) bool {
		return slices.ContainsFunc(curve, func(o Observation) bool { return o.Value == value })
	}
	low, high = s.from, s.to
	for range pilotRounds {
		grid := floats.Span(make([]float64, pilotGridSize), low, high)
		values := slices.DeleteFunc(s.allowed(grid), observed)
		if len(values) == 0 {
			break
		}
		observations, err := s.observe(values, true)
		if err != nil {
			return 0, 0, err
		}
		curve = append(curve, observations...)
		slices.SortFunc(curve, func(a, b Observation) int { return cmp.Compare(a.Value, b.Value) })
		if s.sameSide(curve[0], curve[len(curve)-1]) {
			break
		}
		widthBefore := high - low
		lower, upper := s.bounds(curve)
		if lower != nil {
			low = *lower
		}
		if upper != nil {
			high = *upper
		}
		if high-low > 0.6*widthBefore {
			break
		}
	}
	return low, high, nil
}

// allowed returns values within the range, sorted and distinct. They are rounded to the key's
// parts if it has any, and else to the sixth digit of the range's width.
func (s crossingSearch) allowed(values []float64) []float64 {
	parts := float64(s.parts)
	if s.parts == 0 {
		parts = math.Pow(10, 5-math.Floor(math.Log10(s.to-s.from)))
	}
	for i, value := range values {
		if value != s.from && value != s.to {
			rounded := math.Round(value*parts) / parts
			values[i] = clamp(rounded, s.from, s.to)
		}
	}
	slices.Sort(values)
	return slices.Compact(values)
}

// bounds applies one-sided t tests. No standard error is taken as less than their root mean square
// over the curve, because a few replicates can agree by chance where the outcome is all or nothing.
func (s crossingSearch) bounds(curve []Observation) (low, high *float64) {
	leastError := 0.0
	for _, o := range curve {
		leastError = math.Hypot(leastError, o.StandardError/math.Sqrt(float64(len(curve))))
	}
	student := distuv.StudentsT{Sigma: 1, Nu: float64(curve[0].Replicates - 1)}
	critical := student.Quantile((1 + statistics.Confidence) / 2)
	clearlyOnSideOf := func(end, o Observation) bool {
		margin := critical * max(o.StandardError, leastError)
		if end.Mean < s.level {
			return o.Mean+margin < s.level
		}
		return o.Mean-margin >= s.level
	}
	for _, o := range curve {
		if !clearlyOnSideOf(curve[0], o) {
			break
		}
		low = new(o.Value)
	}
	for _, o := range slices.Backward(curve) {
		if !clearlyOnSideOf(curve[len(curve)-1], o) {
			break
		}
		high = new(o.Value)
	}
	return low, high
}

// interpolate joins the means by lines, and adds to the start of the range the length over which they
// stay on the start's side of the level. If they cross once, the result is where they cross.
func (s crossingSearch) interpolate(curve []Observation) float64 {
	notCrossed := func(o Observation) bool { return s.sameSide(o, curve[0]) }
	value := s.from
	for i, b := range curve[1:] {
		a := curve[i]
		width := b.Value - a.Value
		fraction := (s.level - a.Mean) / (b.Mean - a.Mean) // of the way from a to b, at the level
		switch {
		case notCrossed(a) && notCrossed(b):
			value += width
		case notCrossed(a):
			value += width * fraction
		case notCrossed(b):
			value += width * (1 - fraction)
		}
	}
	return value
}
