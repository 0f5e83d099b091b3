package figure

import (
	"image/color"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// A Chart can be drawn.
type Chart interface{ Draw() *Drawing }

// A Point is a value with its interval, which is NaN if it has none.
type Point struct{ X, Y, Low, High float64 }

// A Role says what a series is, and so how it is drawn.
type Role int

// The roles.
const (
	Simulated Role = iota // a line, with its interval
	Predicted             // a dashed line
	Published             // a thin line through open marks
	Reference             // a dotted line
)

// A Series is points in order of X.
type Series struct {
	// Label stands in the legend, once for all series that share it.
	Label  string
	Role   Role
	Points []Point
	// Runs are drawn faintly behind.
	Runs [][]Point
	// Style picks the colour and the marker.
	Style int
}

// Lines is a chart of series over a number.
type Lines struct {
	Title  string
	X, Y   Axis
	Series []Series
	// Sparse marks every point, with a bar for its interval in place of a band.
	Sparse bool
}

// Draw implements [Chart].
func (l Lines) Draw() *Drawing {
	var xs, ys span
	for _, s := range l.Series {
		for _, p := range s.Points {
			xs.include(p.X)
			ys.include(p.Y)
		}
	}
	ys.widen(l.Series)
	ys.admitRuns(l.Series)
	p := newPlot(l.X.Label, l.Y.Label, plotHeight)
	l.X.apply(&p.X, xs, false)
	l.Y.apply(&p.Y, ys, true)
	p.Add(painter(func(c draw.Canvas, x, y func(float64) vg.Length) {
		for _, tick := range p.Y.Tick.Marker.Ticks(0, 0) {
			c.StrokeLine2(draw.LineStyle{Color: faint, Width: 0.4}, c.Min.X, y(tick.Value), c.Max.X, y(tick.Value))
		}
		l.paint(c, &p.Y, func(px, py float64) vg.Point { return vg.Point{X: x(px), Y: y(py)} })
	}))
	return compose(l.Title, legend(l.Series, true), p, plotHeight)
}

// widen makes room for intervals, but not below 0 or above 1 unless some value is.
func (s *span) widen(series []Series) {
	values := *s
	for _, one := range series {
		for _, p := range one.Points {
			s.include(p.Low, p.High)
		}
	}
	if values.low >= 0 {
		s.low = max(0, s.low)
	}
	if values.high <= 1 {
		s.high = min(1, s.high)
	}
}

// admitRuns makes room for single runs, but a wild one must not flatten the means: it leaves the chart.
func (s *span) admitRuns(series []Series) {
	reach := (s.high - s.low) / 2
	low, high := s.low-reach, s.high+reach
	for _, one := range series {
		for _, run := range one.Runs {
			for _, p := range run {
				s.include(max(low, min(high, p.Y)))
			}
		}
	}
}

func within(axis *plot.Axis, value float64) float64 { return max(axis.Min, min(axis.Max, value)) }

func (l Lines) paint(c draw.Canvas, axis *plot.Axis, at func(x, y float64) vg.Point) {
	trace := func(points []Point) (line []vg.Point) {
		line = make([]vg.Point, 0, len(points))
		for _, p := range points {
			if finite(p.Y) {
				line = append(line, at(p.X, p.Y))
			}
		}
		return line
	}
	for _, s := range l.Series {
		for _, run := range s.Runs {
			c.StrokeLines(draw.LineStyle{Color: faded(s.colour(), 0.3), Width: 0.35}, c.ClipLinesY(trace(run))...)
		}
		var upper, lower []vg.Point
		for _, p := range s.Points {
			if finite(p.Low) && finite(p.High) && p.Low < p.High {
				upper, lower = append(upper, at(p.X, within(axis, p.High))), append(lower, at(p.X, within(axis, p.Low)))
			}
		}
		if l.Sparse || len(upper) == 1 {
			for i := range upper {
				c.StrokeLines(draw.LineStyle{Color: s.colour(), Width: 0.7}, []vg.Point{lower[i], upper[i]})
			}
		} else {
			slices.Reverse(lower)
			c.FillPolygon(faded(s.colour(), 0.2), append(upper, lower...))
		}
	}
	for n, s := range l.Series {
		line := trace(s.Points)
		c.StrokeLines(s.line(), line)
		// A long line has a few marks, staggered so that they show where lines coincide.
		every := max(1, len(line)/5)
		if l.Sparse || s.Role == Published {
			every = 1 + len(line)/40
		}
		for i := n * every / len(l.Series); i < len(line); i += every {
			s.mark(c, line[i])
		}
	}
}

func (s Series) colour() color.NRGBA { return palette[s.Style%Colours] }

func (s Series) line() draw.LineStyle {
	switch s.Role {
	case Predicted:
		c := s.colour() // darker, to show on top of its own series
		return draw.LineStyle{Color: color.NRGBA{c.R / 2, c.G / 2, c.B / 2, c.A}, Width: 0.9, Dashes: []vg.Length{3.5, 2}}
	case Published:
		return draw.LineStyle{Color: ink, Width: 0.5}
	case Reference:
		return draw.LineStyle{Color: s.colour(), Width: 1, Dashes: []vg.Length{1, 1.6}}
	}
	return draw.LineStyle{Color: s.colour(), Width: 1.3}
}

func (s Series) mark(c draw.Canvas, at vg.Point) {
	switch s.Role {
	case Simulated:
		c.FillPolygon(s.colour(), marker(s.Style, at, 2.1))
	case Published:
		c.FillPolygon(ink, marker(s.Style, at, 1.7))
		c.FillPolygon(white, marker(s.Style, at, 1.1))
	}
}

func legend(series []Series, lines bool) (keys []key) {
	series = slices.Clone(series)
	slices.SortStableFunc(series, func(a, b Series) int { return int(a.Role - b.Role) })
	for _, s := range series {
		if s.Label == "" || slices.ContainsFunc(keys, func(k key) bool { return k.label == s.Label }) {
			continue
		}
		if s.Role == Predicted || s.Role == Reference { // these stand for several colours
			s.Style = slices.Index(palette[:], ink)
		}
		keys = append(keys, key{s.Label, func(c draw.Canvas, left, right vg.Point) {
			if lines || s.Role != Simulated {
				c.StrokeLines(s.line(), []vg.Point{left, right})
			}
			s.mark(c, left.Add(right).Scale(0.5))
		}})
	}
	return keys
}
