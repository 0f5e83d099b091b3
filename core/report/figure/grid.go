package figure

import (
	"slices"

	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"patois/core/report/table"
)

// A Grid is a chart of texts. One that repeats the text to its left is shaded.
type Grid struct {
	Title string
	// Header names each column. Rows has a name, and then a text for each further column.
	Header []string
	Rows   [][]string
	// Breaks lists the rows that have a line above them.
	Breaks []int
	// Repeats labels the shading in the legend.
	Repeats string
}

const (
	gridFont      vg.Length = 7
	gridRowHeight vg.Length = 9.5
	// gridPadding is the space on each side of a text, and gridWidth that for all columns.
	gridPadding vg.Length = 2.5
	gridWidth             = width - 3*margin
)

var repeatShade = faded(palette[0], 0.18)

// Fits reports whether every text can be drawn whole.
func (g Grid) Fits() bool { return sum(g.neededWidths()) <= gridWidth }

func (g Grid) neededWidths() []vg.Length {
	style := textStyle(gridFont, 0, 0)
	widths := make([]vg.Length, len(g.Header))
	for _, row := range slices.Concat([][]string{g.Header}, g.Rows) {
		for column, cell := range row {
			widths[column] = max(widths[column], style.Width(table.Plain(cell))+2*gridPadding)
		}
	}
	return widths
}

// widths shares out the grid's width. Each column has what it needs and an equal part of the rest or,
// if that is too little, the widest are cut down alike.
func (g Grid) widths() []vg.Length {
	widths := g.neededWidths()
	left := gridWidth
	for n, needed := range slices.Sorted(slices.Values(widths)) {
		share := left / vg.Length(len(widths)-n)
		if needed > share {
			for column := range widths {
				widths[column] = min(widths[column], share)
			}
			return widths
		}
		left -= needed
	}
	for column := range widths {
		widths[column] += left / vg.Length(len(widths))
	}
	return widths
}

func sum(lengths []vg.Length) vg.Length {
	var total vg.Length
	for _, length := range lengths {
		total += length
	}
	return total
}

// Draw implements [Chart].
func (g Grid) Draw() *Drawing {
	height := gridRowHeight * vg.Length(len(g.Rows)+1)
	p := newPlot("", "", height)
	p.HideAxes()
	p.X.Padding = 0
	p.Y.Padding = 0
	p.Add(painter(g.paint))
	return compose(g.Title, []key{{label: g.Repeats, sample: swatch(repeatShade)}}, p, height-axisHeight+margin)
}

func (g Grid) paint(a area) {
	widths := g.widths()
	topOf := func(row int) vg.Length { return a.Max.Y - gridRowHeight*vg.Length(row+1) }
	paintRow(a, topOf(-1), widths, g.Header)
	for row, cells := range g.Rows {
		for column := 2; column < len(cells); column++ {
			if cells[column] == cells[column-1] {
				left := a.Min.X + sum(widths[:column])
				a.FillPolygon(repeatShade, box(left, topOf(row+1), left+widths[column], topOf(row)))
			}
		}
		paintRow(a, topOf(row), widths, cells)
	}
	rule := func(row int, thickness vg.Length) {
		a.StrokeLine2(draw.LineStyle{Color: ink, Width: thickness}, a.Min.X, topOf(row), a.Min.X+gridWidth, topOf(row))
	}
	for _, row := range g.Breaks {
		rule(row, 0.2)
	}
	rule(0, 0.5)
	rule(len(g.Rows), 0.5)
}

// paintRow writes the texts of a row that has its top at some height.
func paintRow(a area, top vg.Length, widths []vg.Length, cells []string) {
	style := textStyle(gridFont, text.XLeft, text.YCenter)
	for column, cell := range cells {
		room := (widths[column] - 2*gridPadding + 0.01) * fontSize / gridFont // fit measures at fontSize
		at := vg.Point{X: a.Min.X + sum(widths[:column]) + gridPadding, Y: top - gridRowHeight/2 + 0.8}
		a.FillText(style, at, fit(cell, room))
	}
}
