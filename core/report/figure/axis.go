package figure

import (
	"math"
	"strconv"
	"strings"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"

	"patois/learners"
)

// An Axis says how to show a quantity.
type Axis struct {
	Label string
	// Share fixes the range at 0 to 1, if the values fit.
	Share bool
	// Whole keeps ticks to whole numbers.
	Whole bool
	// Log spaces ticks by ratio, if the values are above 0.
	Log bool
	// Floor draws a line at 0, the score of a learner that has learned nothing.
	Floor bool
}

// A span is the least range that holds some values. The zero span is empty.
type span struct {
	low, high float64
	filled    bool
}

func finite(value float64) bool { return !math.IsNaN(value) && !math.IsInf(value, 0) }

func (s *span) include(values ...float64) {
	for _, value := range values {
		switch {
		case !finite(value):
		case s.filled:
			*s = span{min(s.low, value), max(s.high, value), true}
		default:
			*s = span{value, value, true}
		}
	}
}

// valueSpan returns that of the points of some series. It makes room for their intervals, but not below 0
// or above 1 unless some value is.
func valueSpan(series []Series) span {
	var values, s span
	for _, one := range series {
		for _, p := range one.Points {
			values.include(p.Y)
			s.include(p.Y, p.Low, p.High)
		}
	}
	if values.low >= 0 {
		s.low = max(0, s.low)
	}
	if values.high <= 1 {
		s.high = min(1, s.high)
	}
	return s
}

// admitRuns makes room for single runs, up to half the span on each side. A run that strays further
// leaves the chart, so that it does not flatten the means.
func (s *span) admitRuns(series []Series) {
	reach := (s.high - s.low) / 2
	low := s.low - reach
	high := s.high + reach
	for _, one := range series {
		for _, run := range one.Runs {
			for _, p := range run {
				s.include(max(low, min(high, p.Y)))
			}
		}
	}
}

// apply gives a plot's axis its range and ticks. A rounded range goes on to the next tick at each end.
func (a Axis) apply(to *plot.Axis, s span, rounded bool) {
	if a.Floor {
		s.include(0)
	}
	switch {
	case a.Share && s.low >= 0 && s.high <= 1:
		s = span{0, 1, true}
	case a.Log && s.low > 0 && s.low < s.high:
		to.Scale = plot.LogScale{}
		setRange(to, s, logTicks(s))
		return
	case s.high-s.low <= 1e-9*math.Abs(s.high): // all the values are the same
		s.include(0, s.low+max(1, math.Abs(s.low))/4)
	case s.low > 0 && (rounded && s.low < s.high/3 || s.low < s.high/12): // 0 is near
		s.low = 0
	}
	step := roundStep((s.high - s.low) / 6)
	if a.Whole {
		step = max(1, step)
	}
	const slack = 1e-9
	if rounded {
		s.low = math.Floor(s.low/step+slack) * step
		s.high = math.Ceil(s.high/step-slack) * step
	}
	var ticks plot.ConstantTicks
	for i := math.Ceil(s.low/step - slack); i <= s.high/step+slack; i++ {
		ticks = append(ticks, plot.Tick{Value: max(s.low, min(s.high, i*step)), Label: tickLabel(i*step, step)})
	}
	setRange(to, s, ticks)
}

func setRange(axis *plot.Axis, s span, ticks plot.ConstantTicks) {
	axis.Min = s.low
	axis.Max = s.high
	axis.Tick.Marker = ticks
}

// ticksOf returns those that setRange gave an axis.
func ticksOf(axis *plot.Axis) []plot.Tick { return axis.Tick.Marker.Ticks(axis.Min, axis.Max) }

// clamp returns the nearest value that lies on an axis.
func clamp(axis *plot.Axis, value float64) float64 { return max(axis.Min, min(axis.Max, value)) }

// roundStep returns the least of 1, 2 and 5 times a power of ten that is as large as a step.
func roundStep(step float64) float64 {
	power := math.Pow(10, math.Floor(math.Log10(step)))
	for _, times := range []float64{1, 2, 5} {
		if times*power >= step {
			return times * power
		}
	}
	return 10 * power
}

func logTicks(s span) plot.ConstantTicks {
	var ticks plot.ConstantTicks
	decades := math.Log10(s.high) - math.Log10(s.low)
	for exponent := int(math.Floor(math.Log10(s.low))); math.Pow10(exponent) <= s.high; exponent++ {
		for times := 1.0; times < 10; times++ {
			tick := plot.Tick{Value: times * math.Pow10(exponent)}
			if times == 1 && exponent%int(1+decades/6) == 0 || decades < 2.5 && (times == 2 || times == 5) {
				tick.Label = tickLabel(tick.Value, math.Pow10(exponent))
			}
			if tick.Value >= s.low && tick.Value <= s.high {
				ticks = append(ticks, tick)
			}
		}
	}
	return ticks
}

// tickLabel writes a value with the decimals that tell it from one a step away.
func tickLabel(value, step float64) string {
	if value == 0 {
		return "0"
	}
	decimals := max(0, int(math.Ceil(-math.Log10(step)-1e-9)))
	label := strconv.FormatFloat(value, 'f', decimals, 64)
	if len(label) > 7 {
		label = strconv.FormatFloat(value, 'g', 6, 64)
	}
	return strings.Replace(label, "-", "−", 1)
}

// nameTicks marks the whole numbers from 0 with names, each cut to a width. It skips names evenly, to
// show at most so many.
func nameTicks(axis *plot.Axis, names []string, most int, room vg.Length) {
	var ticks plot.ConstantTicks
	step := learners.DivideUp(len(names), most)
	for i := 0; i < len(names); i += step {
		ticks = append(ticks, plot.Tick{Value: float64(i), Label: fit(names[i], room)})
	}
	setRange(axis, span{low: -0.5, high: float64(len(names)) - 0.5}, ticks)
	axis.Width = 0
	axis.Tick.Length = 0
	axis.Padding = 2
}

// nameRows labels an upright axis from the top.
func nameRows(axis *plot.Axis, rows []string) {
	nameTicks(axis, rows, 24, width/2)
	axis.Scale = plot.InvertedScale{Normalizer: plot.LinearScale{}}
}
