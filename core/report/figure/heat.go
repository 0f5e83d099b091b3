package figure

import (
	"fmt"
	"math"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// Heat is a chart of cells, coloured by value and, where there is room, numbered.
type Heat struct {
	Title         string
	X, Y          string
	Columns, Rows []string
	Value         Axis
	// Cells has the top row first. A cell that is NaN stays blank.
	Cells [][]float64
	// Others are values that the colours must also span, so that several charts can share a scale.
	Others []float64
}

// Draw implements [Chart].
func (h Heat) Draw() *Drawing {
	var values span
	values.include(h.Others...)
	for _, row := range h.Cells {
		values.include(row...)
	}
	var scale plot.Axis
	h.Value.apply(&scale, values, true)
	share := func(value float64) float64 { return (value - scale.Min) / (scale.Max - scale.Min) }

	rows := vg.Length(len(h.Rows))
	height := max(min(24*rows, plotHeight), 11*min(rows, 24))
	p := newPlot(h.X, h.Y, height)
	rowNames(&p.Y, h.Rows)
	height += h.nameColumns(p)
	p.Add(painter(func(c draw.Canvas, x, y func(float64) vg.Length) {
		style := lettering(fontSize-0.5, text.XCenter, text.YCenter)
		for r, row := range h.Cells {
			for column, value := range row {
				if !finite(value) {
					continue
				}
				at, half := vg.Point{X: x(float64(column)), Y: y(float64(r))}, vg.Point{X: (x(1)-x(0))/2 - 0.25, Y: (y(0)-y(1))/2 - 0.25}
				c.FillPolygon(shade(share(value)), box(at.X-half.X, at.Y-half.Y, at.X+half.X, at.Y+half.Y))
				if style.Color = white; share(value) > 0.55 {
					style.Color = ink
				}
				if label := cellLabel(value); half.Y > 4 && style.Width(label) < 2*half.X-2 {
					c.FillText(style, at.Add(vg.Point{Y: 0.8}), label)
				}
			}
		}
	}))
	ticks := scale.Tick.Marker.Ticks(0, 0)
	label := fmt.Sprintf("%s, from %s (dark) to %s", h.Value.Label, ticks[0].Label, ticks[len(ticks)-1].Label)
	return compose(h.Title, []key{{label, rampSample}}, p, height)
}

// nameColumns slants the names if they do not fit side by side, and returns the height that this takes.
func (h Heat) nameColumns(p *plot.Plot) vg.Length {
	names(&p.X, h.Columns, 16, func(label string) string { return fit(label, width/4) })
	widest := func(axis *plot.Axis) (most vg.Length) {
		for _, tick := range axis.Tick.Marker.Ticks(0, 0) {
			most = max(most, axis.Tick.Label.Width(tick.Label))
		}
		return most
	}
	if (widest(&p.X)+3)*vg.Length(len(p.X.Tick.Marker.Ticks(0, 0))) < width-widest(&p.Y)-30 {
		return 0
	}
	p.X.Tick.Label.Rotation, p.X.Tick.Label.XAlign, p.X.Tick.Label.YAlign = math.Pi/4, text.XRight, text.YCenter
	return widest(&p.X) * 0.7
}

func cellLabel(value float64) string {
	if math.Abs(value) < 10 {
		return tickLabel(math.Round(value*100)/100, 0.01)
	}
	return tickLabel(math.Round(value), 1)
}

func rampSample(c draw.Canvas, left, right vg.Point) {
	const steps = 8
	step := (right.X - left.X) / steps
	for i := range steps {
		x := left.X + vg.Length(i)*step
		c.FillPolygon(shade(float64(i)/(steps-1)), box(x, left.Y-3, right.X, left.Y+3))
	}
}
