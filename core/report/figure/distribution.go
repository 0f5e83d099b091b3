package figure

import (
	"fmt"
	"image/color"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"patois/learners"
)

// Distribution is a chart of how the shares of some ordered values move over a number.
type Distribution struct {
	Title string
	X     Axis
	Y     string
	// Values names each position, from the bottom.
	Values []string
	// Mean is the mean position, at two points or more.
	Mean Series
	// Shares has, for each value, its share at each of Mean's points.
	Shares [][]float64
	// Endings, if set, counts the runs that end at each value. They are bars to the right of the last point.
	Endings []int
	Changes []Change
}

const (
	// maxBands bounds the rows of shading. With more values, neighbours share one.
	maxBands = 25
	// barGap and barLength are shares of the span of X.
	barGap    = 0.03
	barLength = 0.14
)

var (
	// shadings has the least share that gets each colour. The blues are ColorBrewer's.
	shadings = []struct {
		least  float64
		colour color.NRGBA
	}{
		{0.01, color.NRGBA{0xde, 0xeb, 0xf7, 0xff}}, {0.03, color.NRGBA{0xbd, 0xd7, 0xe7, 0xff}},
		{0.1, color.NRGBA{0x6b, 0xae, 0xd6, 0xff}}, {0.25, color.NRGBA{0x31, 0x82, 0xbd, 0xff}},
		{0.5, color.NRGBA{0x08, 0x51, 0x9c, 0xff}},
	}
	meanLine  = draw.LineStyle{Color: palette[1], Width: 1.5}
	runLine   = draw.LineStyle{Color: faded(ink, 0.7), Width: 0.35}
	barColour = palette[7]
)

// BandSize is the number of values whose shares are added up in one row of shading.
func (d Distribution) BandSize() int { return learners.DivideUp(len(d.Values), maxBands) }

// Draw implements [Chart].
func (d Distribution) Draw() *Drawing {
	p := newPlot(d.X.Label, d.Y, plotHeight)
	xs := d.span()
	d.X.apply(&p.X, xs, false)
	if d.Endings != nil {
		p.X.Max += (barGap + barLength) * (xs.high - xs.low)
	}
	nameTicks(&p.Y, d.Values, 11, width/4)
	p.Add(painter(d.paint))
	return compose(d.Title, d.keys(), p, plotHeight)
}

func (d Distribution) span() span {
	points := d.Mean.Points
	return span{points[0].X, points[len(points)-1].X, true}
}

func (d Distribution) keys() []key {
	var keys []key
	for _, shading := range shadings {
		keys = append(keys, key{label: fmt.Sprintf("≥%g%%", 100*shading.least), sample: swatch(shading.colour)})
	}
	keys = append(keys, key{label: "mean", sample: stroke(meanLine)})
	if d.Mean.Runs != nil {
		keys = append(keys, key{label: "one run's mean", sample: stroke(runLine)})
	}
	if d.Endings != nil {
		keys = append(keys, key{label: "runs that end there", sample: swatch(barColour)})
	}
	return append(keys, changeKeys(d.Changes)...)
}

func (d Distribution) paint(a area) {
	d.paintShading(a)
	paintChanges(a, d.Changes)
	for _, run := range d.Mean.Runs {
		a.StrokeLines(runLine, a.line(run))
	}
	a.StrokeLines(meanLine, a.line(d.Mean.Points))
	if d.Endings != nil {
		d.paintEndings(a)
	}
}

// bandEdges returns the heights between which a band lies.
func (d Distribution) bandEdges(a area, band int) (bottom, top vg.Length) {
	first := band * d.BandSize()
	end := min(first+d.BandSize(), len(d.Values))
	return a.y(float64(first) - 0.5), a.y(float64(end) - 0.5)
}

// edgeBefore returns where the shading of the nth point starts: half-way from the one before.
func (d Distribution) edgeBefore(a area, n int) vg.Length {
	points := d.Mean.Points
	return a.x((points[max(n-1, 0)].X + points[min(n, len(points)-1)].X) / 2)
}

// bandShares returns, for each band, the sum of its values' shares at each point.
func (d Distribution) bandShares() [][]float64 {
	var bands [][]float64
	for values := range slices.Chunk(d.Shares, d.BandSize()) {
		sums := make([]float64, len(d.Mean.Points))
		for _, shares := range values {
			floats.Add(sums, shares)
		}
		bands = append(bands, sums)
	}
	return bands
}

// paintShading fills one path for each colour, the palest first, so that the files stay small.
func (d Distribution) paintShading(a area) {
	bands := d.bandShares()
	for _, shading := range shadings {
		var path vg.Path
		for band, shares := range bands {
			bottom, top := d.bandEdges(a, band)
			for _, stretch := range stretchesFrom(shading.least, shares) {
				addOutline(&path, box(d.edgeBefore(a, stretch[0]), bottom, d.edgeBefore(a, stretch[1]), top))
			}
		}
		if path != nil {
			a.SetColor(shading.colour)
			a.Fill(path)
		}
	}
}

// stretchesFrom returns the start and the end of each longest stretch of shares that reach some least one.
func stretchesFrom(least float64, shares []float64) [][2]int {
	var stretches [][2]int
	for n, share := range shares {
		last := len(stretches) - 1
		switch {
		case share < least:
		case last >= 0 && stretches[last][1] == n:
			stretches[last][1]++
		default:
			stretches = append(stretches, [2]int{n, n + 1})
		}
	}
	return stretches
}

func addOutline(path *vg.Path, corners []vg.Point) {
	path.Move(corners[0])
	for _, corner := range corners[1:] {
		path.Line(corner)
	}
	path.Close()
}

// paintEndings draws a bar for each band, the longest as long as there is room for.
func (d Distribution) paintEndings(a area) {
	counts := make([]int, len(d.Endings))
	for position, runs := range d.Endings {
		counts[position/d.BandSize()] += runs
	}
	xs := d.span()
	left := a.x(xs.high + barGap*(xs.high-xs.low))
	for band, runs := range counts {
		if runs > 0 {
			bottom, top := d.bandEdges(a, band)
			length := (a.Max.X - left) * vg.Length(runs) / vg.Length(slices.Max(counts))
			a.FillPolygon(barColour, box(left, bottom+0.3, left+length, top-0.3))
		}
	}
}
