package report

import (
	"slices"

	"patois/core/report/figure"
	"patois/core/statistics"
)

const (
	// maxRows bounds the rows of a chart, and maxRowCharts the charts of a spread.
	maxRows      = 16
	maxRowCharts = 2
)

// rowCharts draws a spread in rows, as no swept number can be its axis.
func (a *Analysis) rowCharts(p spread, conditions []int) []figure.Chart {
	var charts []figure.Chart
	learners := len(a.learners.levels)
	if len(p.quantities) == 1 && len(a.swept()) > 0 && learners > 1 && learners <= fewLines {
		for _, points := range splitRows(groupBy(a.swept(), conditions)) {
			charts = append(charts, a.dotsByPoint(p, points))
		}
		return charts
	}
	for _, some := range splitRows(conditions) {
		if len(p.quantities) > fewLines {
			charts = append(charts, a.cellsByCondition(p, some))
		} else {
			charts = append(charts, a.dotsByCondition(p, some))
		}
	}
	return charts
}

// splitRows shares rows out among charts.
func splitRows[T any](rows []T) [][]T {
	return statistics.Thin(slices.Collect(slices.Chunk(rows, maxRows)), maxRowCharts)
}

// cellsByCondition has a row for each condition, with a cell for each quantity.
func (a *Analysis) cellsByCondition(p spread, conditions []int) figure.Heat {
	chart := figure.Heat{Rows: mapEach(conditions, a.label), Value: p.axis, Cells: make([][]float64, len(conditions))}
	for _, q := range p.quantities {
		chart.Columns = append(chart.Columns, q.label)
		for row, c := range conditions {
			chart.Cells[row] = append(chart.Cells[row], q.points[c].Y)
		}
	}
	return chart
}

// dotsByCondition has a row for each condition, with a dot for each quantity.
func (a *Analysis) dotsByCondition(p spread, conditions []int) figure.Dots {
	chart := figure.Dots{Rows: mapEach(conditions, a.label), Value: p.axis}
	for n, q := range slices.Concat(p.quantities, p.guides) {
		series := q.series(conditions, p.styleOf(n), func(row int) float64 { return float64(row) })
		if series.Points != nil {
			chart.Series = append(chart.Series, series)
		}
	}
	return chart
}

// dotsByPoint has a row for each point of the sweep, with a dot for each learner.
func (a *Analysis) dotsByPoint(p spread, points []group) figure.Dots {
	chart := figure.Dots{Value: p.axis}
	for style, learner := range a.learners.levels {
		chart.Series = append(chart.Series, figure.Series{Label: learner, Style: style})
	}
	for row, g := range points {
		chart.Rows = append(chart.Rows, g.label)
		inRow := func(int) float64 { return float64(row) }
		for _, c := range g.conditions {
			learner := int(a.learners.levelOf[c])
			dot := p.quantities[0].series([]int{c}, learner, inRow)
			chart.Series[learner].Points = append(chart.Series[learner].Points, dot.Points...)
			for _, guide := range p.guides {
				chart.Series = append(chart.Series, guide.series([]int{c}, learner, inRow))
			}
		}
	}
	return chart
}
