package figure

import (
	"image/color"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// newPlot returns styled axes, for data that takes up some height.
func newPlot(xLabel, yLabel string, height vg.Length) *plot.Plot {
	p := plot.New()
	p.BackgroundColor = nil
	p.X.Label.Text = fit(xLabel, width*0.6)
	p.Y.Label.Text = fit(yLabel, height)
	for _, axis := range []*plot.Axis{&p.X, &p.Y} {
		axis.Label.TextStyle = textStyle(fontSize+0.5, axis.Label.TextStyle.XAlign, axis.Label.TextStyle.YAlign)
		axis.Label.Padding = 3
		axis.LineStyle = draw.LineStyle{Color: ink, Width: 0.5}
		axis.Padding = 4
		axis.Tick.Label = textStyle(fontSize, axis.Tick.Label.XAlign, axis.Tick.Label.YAlign)
		axis.Tick.LineStyle = axis.LineStyle
		axis.Tick.Length = 3
	}
	return p
}

// An area is the canvas inside a plot's axes.
type area struct {
	draw.Canvas
	plot *plot.Plot
	// x and y say where a value of each axis falls.
	x, y func(float64) vg.Length
}

func (a area) at(x, y float64) vg.Point { return vg.Point{X: a.x(x), Y: a.y(y)} }

// line returns where the points fall that have a value.
func (a area) line(points []Point) []vg.Point {
	line := make([]vg.Point, 0, len(points))
	for _, p := range points {
		if finite(p.Y) {
			line = append(line, a.at(p.X, p.Y))
		}
	}
	return line
}

func (a area) ruleAcross(style draw.LineStyle, y float64) {
	a.StrokeLine2(style, a.Min.X, a.y(y), a.Max.X, a.y(y))
}

func (a area) ruleUpright(style draw.LineStyle, x float64) {
	a.StrokeLine2(style, a.x(x), a.Min.Y, a.x(x), a.Max.Y)
}

// A painter draws a chart's data.
type painter func(area)

// Plot implements [plot.Plotter].
func (paint painter) Plot(c draw.Canvas, p *plot.Plot) {
	x, y := p.Transforms(&c)
	paint(area{c, p, x, y})
}

// A key is an entry of a legend. Its sample is drawn between two points.
type key struct {
	label  string
	sample func(c draw.Canvas, left, right vg.Point)
	// ownLine makes it start a line.
	ownLine bool
}

// swatch is a key's sample of a colour.
func swatch(colour color.Color) func(c draw.Canvas, left, right vg.Point) {
	return func(c draw.Canvas, left, right vg.Point) {
		c.FillPolygon(colour, box(left.X, left.Y-3.5, right.X, right.Y+3.5))
	}
}

// stroke is a key's sample of a line.
func stroke(style draw.LineStyle) func(c draw.Canvas, left, right vg.Point) {
	return func(c draw.Canvas, left, right vg.Point) { c.StrokeLines(style, []vg.Point{left, right}) }
}

// The lengths of a legend: a key's sample, from its start to the label, and between keys.
const (
	sampleWidth vg.Length = 16
	labelIndent vg.Length = sampleWidth + 3
	keySpacing  vg.Length = 9
)

// compose puts a title and a legend above a plot whose data takes up some height, so that neither hides any data.
func compose(title string, keys []key, p *plot.Plot, height vg.Length) *Drawing {
	keyStyle := textStyle(fontSize, text.XLeft, text.YCenter)
	places := make([]vg.Point, len(keys)) // down from the top
	next := vg.Point{X: margin, Y: margin}
	if title != "" {
		next.Y += lineHeight + 3
	}
	abovePlot := next.Y
	for i := range keys {
		keys[i].label = fit(keys[i].label, width-2*margin-labelIndent)
		needed := labelIndent + keyStyle.Width(keys[i].label)
		if (keys[i].ownLine || next.X+needed > width-margin) && next.X > margin {
			next = vg.Point{X: margin, Y: next.Y + lineHeight}
		}
		places[i] = next
		abovePlot = next.Y + lineHeight
		next.X += needed + keySpacing
	}

	d := &Drawing{width: width, height: height + axisHeight + abovePlot + 2*margin}
	c := draw.NewCanvas(d, d.width, d.height)
	c.FillPolygon(white, box(0, 0, d.width, d.height))
	const titleSize = fontSize + 1
	title = fit(title, (width-2*margin)*fontSize/titleSize)
	titleStyle := textStyle(titleSize, text.XLeft, text.YCenter)
	c.FillText(titleStyle, vg.Point{X: margin, Y: d.height - margin - lineHeight/2}, title)
	for i, k := range keys {
		left := vg.Point{X: places[i].X, Y: d.height - places[i].Y - lineHeight/2}
		k.sample(c, left, left.Add(vg.Point{X: sampleWidth}))
		c.FillText(keyStyle, left.Add(vg.Point{X: labelIndent, Y: 0.8}), k.label)
	}
	p.Draw(draw.Crop(c, margin, -2*margin, margin, -abovePlot-margin))
	return d
}
