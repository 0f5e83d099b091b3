package figure

import (
	"image/color"
	"slices"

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

func (s Series) colour() color.NRGBA { return palette[s.Style%Colours] }

func (s Series) line() draw.LineStyle {
	switch s.Role {
	case Predicted:
		c := s.colour()
		darker := color.NRGBA{c.R / 2, c.G / 2, c.B / 2, c.A} // to show on top of its own series
		return draw.LineStyle{Color: darker, Width: 0.9, Dashes: []vg.Length{3.5, 2}}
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

// floorLine is how the floor of an axis is drawn.
var floorLine = draw.LineStyle{Color: color.NRGBA{0x88, 0x88, 0x88, 0xff}, Width: 1, Dashes: []vg.Length{5, 2}}

// legend has a key for each label among some series, and for the floor of their values if that is drawn.
// If the series are lines, so are their keys.
func legend(series []Series, values Axis, lines bool) []key {
	var keys []key
	series = slices.Clone(series)
	slices.SortStableFunc(series, func(a, b Series) int { return int(a.Role - b.Role) })
	for _, s := range series {
		if s.Label == "" || slices.ContainsFunc(keys, func(k key) bool { return k.label == s.Label }) {
			continue
		}
		if s.Role == Predicted || s.Role == Reference { // these stand for several colours
			s.Style = slices.Index(palette[:], ink)
		}
		keys = append(keys, key{label: s.Label, sample: func(c draw.Canvas, left, right vg.Point) {
			if lines || s.Role != Simulated {
				c.StrokeLines(s.line(), []vg.Point{left, right})
			}
			s.mark(c, left.Add(right).Scale(0.5))
		}})
	}
	if values.Floor {
		keys = append(keys, key{label: "floor", sample: stroke(floorLine)})
	}
	return keys
}
