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
	scale := plot.Axis{Scale: plot.LinearScale{}}
	h.Value.apply(&scale, values, true)

	rows := vg.Length(len(h.Rows))
	height := max(min(24*rows, plotHeight), 11*min(rows, 24))
	p := newPlot(h.X, h.Y, height)
	nameRows(&p.Y, h.Rows)
	height += h.nameColumns(p)
	p.Add(painter(func(a area) {
		for row, cells := range h.Cells {
			for column, value := range cells {
				if finite(value) {
					paintCell(a, a.at(float64(column), float64(row)), value, scale.Norm(value))
				}
			}
		}
	}))
	ticks := ticksOf(&scale)
	label := fmt.Sprintf("%s, from %s (dark) to %s", h.Value.Label, ticks[0].Label, ticks[len(ticks)-1].Label)
	return compose(h.Title, []key{{label: label, sample: paintRamp}}, p, height)
}

// paintCell draws a value that lies some share of the way up its scale.
func paintCell(a area, centre vg.Point, value, share float64) {
	const gap = 0.25
	half := vg.Point{X: (a.x(1)-a.x(0))/2 - gap, Y: (a.y(0)-a.y(1))/2 - gap}
	a.FillPolygon(shade(share), box(centre.X-half.X, centre.Y-half.Y, centre.X+half.X, centre.Y+half.Y))
	style := textStyle(fontSize-0.5, text.XCenter, text.YCenter)
	if share <= 0.55 {
		style.Color = white
	}
	label := cellLabel(value)
	if half.Y > 4 && style.Width(label) < 2*half.X-2 {
		a.FillText(style, centre.Add(vg.Point{Y: 0.8}), label)
	}
}

// nameColumns slants the names if they do not fit side by side, and returns the height that this takes.
func (h Heat) nameColumns(p *plot.Plot) vg.Length {
	nameTicks(&p.X, h.Columns, 16, width/4)
	needed := (widestLabel(&p.X) + 3) * vg.Length(len(ticksOf(&p.X)))
	if needed < width-widestLabel(&p.Y)-30 {
		return 0
	}
	p.X.Tick.Label.Rotation = math.Pi / 4
	p.X.Tick.Label.XAlign = text.XRight
	p.X.Tick.Label.YAlign = text.YCenter
	return widestLabel(&p.X) * 0.7
}

func widestLabel(axis *plot.Axis) vg.Length {
	var widest vg.Length
	for _, tick := range ticksOf(axis) {
		widest = max(widest, axis.Tick.Label.Width(tick.Label))
	}
	return widest
}

func cellLabel(value float64) string {
	if math.Abs(value) < 10 {
		return tickLabel(math.Round(value*100)/100, 0.01)
	}
	return tickLabel(math.Round(value), 1)
}

// paintRamp draws the key of the colours.
func paintRamp(c draw.Canvas, left, right vg.Point) {
	const steps = 8
	step := (right.X - left.X) / steps
	for i := range steps {
		x := left.X + vg.Length(i)*step
		c.FillPolygon(shade(float64(i)/(steps-1)), box(x, left.Y-3, right.X, left.Y+3))
	}
}
