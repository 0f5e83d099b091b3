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
	Low    *float64  `json:"low"`
	High   *float64  `json:"high"`
	Rising bool      `json:"rising"`
	Curve  []Reading `json:"curve"`
}

// A Reading is the mean of the measure, over replicates, at one value of the key.
type Reading struct {
	Value         float64 `json:"value"`
	Mean          float64 `json:"mean"`
	StandardError float64 `json:"standard_error"`
	Replicates    int     `json:"replicates"`
}

// A hunt looks for a crossing in two stages. Pilot runs narrow the range. Fresh runs then cover it
// with a grid, which is tested from each end inwards up to the first value that is not clearly on
// that end's side. A bound is wrong only if the first value past the crossing passes its test, so
// for a mean that crosses once, the interval needs no correction for the number of tests.
type hunt struct {
	from, to, level float64
	// whole says that the key takes whole numbers.
	whole bool
	// read returns a reading for each value. Pilot runs are independent of the others.
	read func(values []float64, pilot bool) ([]Reading, error)
}

const (
	pilotRounds = 6
	gridSize    = 11
)

func (h hunt) find() (Crossing, error) {
	low, high, err := h.narrow()
	if err != nil {
		return Crossing{}, err
	}
	width := high - low
	grid := floats.Span(make([]float64, gridSize), low-width/8, high+width/8)
	curve, err := h.read(h.allowed(append(grid, h.from, low-width, high+width, h.to)), false)
	if err != nil {
		return Crossing{}, err
	}
	c, first, last := Crossing{Curve: curve}, curve[0], curve[len(curve)-1]
	if c.Rising = first.Mean < h.level; c.Rising == (last.Mean < h.level) {
		c.Missed = fmt.Sprintf("the mean is %.4g at %v and %.4g at %v, on the same side of %v", first.Mean, h.from, last.Mean, h.to, h.level)
		return c, nil
	}
	c.Low, c.High = h.bounds(curve)
	c.Value = new(h.interpolate(curve))
	return c, nil
}

// narrow returns the part of the range in which pilot runs place the crossing.
func (h hunt) narrow() (low, high float64, _ error) {
	var curve []Reading
	low, high = h.from, h.to
	for range pilotRounds {
		values := slices.DeleteFunc(h.allowed(floats.Span(make([]float64, 5), low, high)), func(value float64) bool {
			return slices.ContainsFunc(curve, func(r Reading) bool { return r.Value == value })
		})
		if len(values) == 0 {
			break
		}
		readings, err := h.read(values, true)
		if err != nil {
			return 0, 0, err
		}
		curve = append(curve, readings...)
		slices.SortFunc(curve, func(a, b Reading) int { return cmp.Compare(a.Value, b.Value) })
		if (curve[0].Mean < h.level) == (curve[len(curve)-1].Mean < h.level) {
			break
		}
		before := high - low
		lower, upper := h.bounds(curve)
		if lower != nil {
			low = *lower
		}
		if upper != nil {
			high = *upper
		}
		if high-low > 0.6*before {
			break
		}
	}
	return low, high, nil
}

// allowed returns values rounded, within the range, sorted and distinct.
func (h hunt) allowed(values []float64) []float64 {
	unit := math.Pow(10, math.Floor(math.Log10(h.to-h.from))-5)
	if h.whole {
		unit = 1
	}
	for i, value := range values {
		if value != h.from && value != h.to {
			values[i] = min(max(math.Round(value/unit)/(1/unit), h.from), h.to)
		}
	}
	slices.Sort(values)
	return slices.Compact(values)
}

// bounds applies one-sided t tests. No standard error is taken as less than their root mean square
// over the curve, because a few replicates can agree by chance where the outcome is all or nothing.
func (h hunt) bounds(curve []Reading) (low, high *float64) {
	floor := 0.0
	for _, r := range curve {
		floor = math.Hypot(floor, r.StandardError/math.Sqrt(float64(len(curve))))
	}
	critical := distuv.StudentsT{Sigma: 1, Nu: float64(curve[0].Replicates - 1)}.Quantile((1 + statistics.Confidence) / 2)
	clearly := func(r, end Reading) bool {
		margin := critical * max(r.StandardError, floor)
		if end.Mean < h.level {
			return r.Mean+margin < h.level
		}
		return r.Mean-margin >= h.level
	}
	for i := 0; i < len(curve) && clearly(curve[i], curve[0]); i++ {
		low = new(curve[i].Value)
	}
	for i := len(curve) - 1; i >= 0 && clearly(curve[i], curve[len(curve)-1]); i-- {
		high = new(curve[i].Value)
	}
	return low, high
}

// interpolate joins the means by lines, and adds to the start of the range the length over which
// they stay on its side of the level. Where they cross once, that is where.
func (h hunt) interpolate(curve []Reading) float64 {
	value := h.from
	for i, b := range curve[1:] {
		a := curve[i]
		before := func(r Reading) bool { return (r.Mean < h.level) == (curve[0].Mean < h.level) }
		switch width, part := b.Value-a.Value, (h.level-a.Mean)/(b.Mean-a.Mean); {
		case before(a) && before(b):
			value += width
		case before(a):
			value += width * part
		case before(b):
			value += width * (1 - part)
		}
	}
	return value
}
