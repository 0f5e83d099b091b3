package report

import (
	"slices"

	"patois/core/report/figure"
)

// rows gives each condition a row: of dots or, for many quantities, of cells.
func (s *Study) rows(p profile, conditions []int) figure.Chart {
	var names []string
	for _, c := range conditions {
		names = append(names, s.label(c))
	}
	if len(p.quantities) > fewLines {
		chart := figure.Heat{Rows: names, Value: p.axis, Cells: make([][]float64, len(names))}
		for _, q := range p.quantities {
			chart.Columns = append(chart.Columns, q.label)
			for row, c := range conditions {
				chart.Cells[row] = append(chart.Cells[row], q.at(c).Y)
			}
		}
		return chart
	}
	chart := figure.Dots{Rows: names, Value: p.axis}
	for k, q := range slices.Concat(p.quantities, p.guides) {
		if series := q.series(conditions, func(row, _ int) float64 { return float64(row) }, p.followed(k)); series.Points != nil {
			chart.Series = append(chart.Series, series)
		}
	}
	return chart
}

// learnersInRows gives each point of the sweep a row, with a dot for each learner.
func (s *Study) learnersInRows(p profile, rows []group) figure.Dots {
	chart := figure.Dots{Value: p.axis}
	for style, learner := range s.learners.levels {
		chart.Series = append(chart.Series, figure.Series{Label: learner, Style: style})
	}
	for row, g := range rows {
		chart.Rows = append(chart.Rows, g.label)
		for _, c := range g.conditions {
			at := func(int, int) float64 { return float64(row) }
			own := &chart.Series[s.learners.levelOf[c]]
			own.Points = append(own.Points, p.quantities[0].series([]int{c}, at, 0).Points...)
			for _, guide := range p.guides {
				chart.Series = append(chart.Series, guide.series([]int{c}, at, s.learners.levelOf[c]))
			}
		}
	}
	return chart
}
