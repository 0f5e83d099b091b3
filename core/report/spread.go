package report

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"patois/core/report/figure"
	"patois/core/statistics"
)

// A quantity has a value, or NaN, in each condition.
type quantity struct {
	label  string
	role   figure.Role
	points []figure.Point
}

// newQuantity returns one that has no values yet.
func (a *Analysis) newQuantity(label string, role figure.Role) quantity {
	return quantity{label, role, slices.Repeat([]figure.Point{exact(0, math.NaN())}, len(a.all))}
}

// series takes a quantity in some conditions. xOf places the nth of them.
func (q quantity) series(conditions []int, style int, xOf func(n int) float64) figure.Series {
	series := figure.Series{Label: q.label, Role: q.role, Style: style}
	for n, c := range conditions {
		if p := q.points[c]; !math.IsNaN(p.Y) {
			p.X = xOf(n)
			series.Points = append(series.Points, p)
		}
	}
	return series
}

// A spread is some quantities across the conditions.
type spread struct {
	name       string
	axis       figure.Axis
	quantities []quantity
	// guides are what the quantities are read against.
	guides []quantity
	// when says, for the caption, when the values were taken, if not when last measured. method says
	// what they are, if not means over replicates.
	when, method string
}

// styleOf returns the style of the nth of the quantities and guides together. Where each quantity
// has a guide, they share one.
func (p spread) styleOf(n int) int {
	if n >= len(p.quantities) && len(p.guides) != len(p.quantities) {
		return 0
	}
	return n % len(p.quantities)
}

const (
	// heatLevels is the fewest levels of a second number that make a heat map better than curves.
	heatLevels = 6
	// maxPoints bounds a curve, and maxCells a side of a heat map.
	maxPoints = 60
	maxCells  = 30
)

// across draws a spread: as curves over a swept number, as a heat map over two, or else in rows.
func (a *Analysis) across(p spread) []*pageFigure {
	conditions := filter(a.all, func(c int) bool {
		return slices.ContainsFunc(p.quantities, func(q quantity) bool { return !math.IsNaN(q.points[c].Y) })
	})
	if len(conditions) == 0 {
		return nil
	}
	x := widestNumber(a.factors)
	others := without(a.factors, x)
	y := widestNumber(others)
	var figures []*pageFigure
	switch {
	case x == nil:
		for _, chart := range a.rowCharts(p, conditions) {
			figures = append(figures, a.spreadFigure(p, "condition", "", chart))
		}
	case len(p.quantities) > 1:
		for _, g := range statistics.Thin(groupBy(others, conditions), maxPanels) {
			chart := a.curveChart(p, x, panel{g.label, []group{{conditions: g.conditions}}})
			figures = append(figures, a.spreadFigure(p, x.name, g.label, chart))
		}
	case y != nil && len(y.levels) >= heatLevels:
		for _, g := range statistics.Thin(groupBy(without(others, y), conditions), maxPanels) {
			chart := heatChart(p, x, y, g)
			for _, c := range conditions {
				chart.Others = append(chart.Others, p.quantities[0].points[c].Y)
			}
			figures = append(figures, a.spreadFigure(p, x.name+" and "+y.name, g.label, chart))
		}
	default:
		for _, one := range panels(others, a.all) {
			chart := a.curveChart(p, x, one)
			if chart.Series != nil {
				figures = append(figures, a.spreadFigure(p, x.name, one.title, chart))
			}
		}
	}
	return figures
}

// spreadFigure names a chart of a spread by some factors, and gives it a caption.
func (a *Analysis) spreadFigure(p spread, by, title string, chart figure.Chart) *pageFigure {
	when := "when last measured"
	if a.generations() == 0 {
		when = "in the founders"
	}
	method := cmp.Or(p.method, a.method())
	if _, isHeat := chart.(figure.Heat); isHeat {
		method = "the mean"
	}
	return &pageFigure{
		Name:    p.name + "-by-" + by + "-" + title,
		Caption: fmt.Sprintf("%s by %s, %s: %s.", p.axis.Label, by, cmp.Or(p.when, when), method),
		chart:   chart,
	}
}

// curveChart has a line for each quantity of one group, or for the one quantity of each group.
func (a *Analysis) curveChart(p spread, x *factor, one panel) figure.Lines {
	chart := figure.Lines{Title: one.title, X: x.axis(), Y: p.axis, Sparse: len(x.levels) <= 20}
	for i, g := range one.groups {
		conditions := statistics.Thin(x.sorted(g.conditions), maxPoints)
		xOf := func(n int) float64 { return x.number(conditions[n]) }
		for n, q := range slices.Concat(p.quantities, p.guides) {
			series := q.series(conditions, i+p.styleOf(n), xOf)
			if series.Points == nil && n == 0 && len(p.quantities) == 1 {
				break // the guides would have nothing to guide
			}
			if q.role == figure.Simulated {
				series.Label = cmp.Or(g.label, q.label)
			}
			if series.Label == "" && p.guides != nil { // the legend must tell it from them
				series.Label = a.learners.level(conditions[0])
			}
			if series.Points != nil {
				chart.Series = append(chart.Series, series)
			}
		}
	}
	chart.Series = mergeCurves(chart.Series)
	return chart
}

// heatChart shows a spread's one quantity over two numbers, which rise to the right and upwards.
func heatChart(p spread, x, y *factor, g group) figure.Heat {
	columns := statistics.Thin(x.risingLevels(), maxCells)
	rows := y.risingLevels()
	slices.Reverse(rows)
	rows = statistics.Thin(rows, maxCells)
	chart := figure.Heat{
		Title: g.label, X: x.axis().Label, Y: y.axis().Label, Value: p.axis, Columns: columns, Rows: rows,
	}
	for range rows {
		chart.Cells = append(chart.Cells, slices.Repeat([]float64{math.NaN()}, len(columns)))
	}
	for _, c := range g.conditions {
		row := slices.Index(rows, y.level(c))
		column := slices.Index(columns, x.level(c))
		if row >= 0 && column >= 0 {
			chart.Cells[row][column] = p.quantities[0].points[c].Y
		}
	}
	return chart
}
