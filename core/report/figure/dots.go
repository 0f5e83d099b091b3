package figure

import (
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// Dots is a chart with a row for each name. A point's X is its row, from the top.
type Dots struct {
	Title  string
	Rows   []string
	Value  Axis
	Series []Series
}

// Draw implements [Chart].
func (d Dots) Draw() *Drawing {
	var values span
	var dodged []Series
	for _, s := range d.Series {
		for _, p := range s.Points {
			values.include(p.Y)
		}
		if s.Role == Simulated {
			dodged = append(dodged, s)
		}
	}
	values.widen(d.Series)
	p := newPlot(d.Value.Label, "", plotHeight)
	d.Value.apply(&p.X, values, true)
	rowNames(&p.Y, d.Rows)
	p.Y.Padding = 6
	const apart = 4.5
	rowHeight := 12 + apart*vg.Length(len(dodged))
	p.Add(painter(func(c draw.Canvas, x, y func(float64) vg.Length) {
		for _, tick := range p.X.Tick.Marker.Ticks(0, 0) {
			c.StrokeLine2(draw.LineStyle{Color: faint, Width: 0.4}, x(tick.Value), c.Min.Y, x(tick.Value), c.Max.Y)
		}
		for row := 1; row < len(d.Rows) && len(dodged) > 1; row++ {
			c.StrokeLine2(draw.LineStyle{Color: faint, Width: 0.4}, c.Min.X, y(float64(row)-0.5), c.Max.X, y(float64(row)-0.5))
		}
		for n, s := range d.Series {
			for _, point := range slices.DeleteFunc(slices.Clone(s.Points), func(p Point) bool { return !finite(p.Y) }) {
				at := vg.Point{X: x(within(&p.X, point.Y)), Y: y(point.X)}
				if s.Role != Simulated {
					c.StrokeLine2(s.line(), at.X, at.Y-rowHeight/2, at.X, at.Y+rowHeight/2)
					continue
				}
				at.Y += apart * (vg.Length(len(dodged)-1)/2 - vg.Length(n))
				if finite(point.Low) && finite(point.High) {
					c.StrokeLine2(s.line(), x(within(&p.X, point.Low)), at.Y, x(within(&p.X, point.High)), at.Y)
				}
				s.mark(c, at)
			}
		}
	}))
	return compose(d.Title, legend(d.Series, false), p, rowHeight*vg.Length(len(d.Rows)))
}

// rowNames labels an upright axis from the top.
func rowNames(axis *plot.Axis, rows []string) {
	names(axis, rows, 24, func(label string) string { return fit(label, width/2) })
	axis.Scale = plot.InvertedScale{Normalizer: plot.LinearScale{}}
}
