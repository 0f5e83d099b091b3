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
	label string
	role  figure.Role
	at    func(condition int) figure.Point
}

// last is how a column ended.
func (s *Study) last(column, label string) quantity {
	return quantity{label: label, at: func(c int) figure.Point { return point(0, s.Summaries[c].Of(column)) }}
}

// guides returns what a column's last value is read against: theory's, and its yardsticks.
func (s *Study) guides(column string) (guides []quantity) {
	if curves := s.predicted[column]; curves != nil {
		guides = append(guides, quantity{curves[0].Label, figure.Predicted, func(c int) figure.Point {
			for _, curve := range s.beside(curves, c) {
				if at := slices.Index(curve.Generations, s.Conditions[c].Generations); at >= 0 {
					return exact(0, curve.Values[at])
				}
			}
			return exact(0, math.NaN())
		}})
	}
	for _, y := range yardsticks[column] {
		guides = append(guides, quantity{y.label, figure.Reference, func(c int) figure.Point { return exact(0, s.Summaries[c].Of(y.column).Mean()) }})
	}
	return guides
}

// A profile is some quantities across the conditions. It is drawn as curves over a swept number, as
// a heat map over two, or else with a row for each condition.
type profile struct {
	name       string
	axis       figure.Axis
	quantities []quantity
	guides     []quantity
	// when says, for the caption, what the values are.
	when string
}

const (
	// heatLevels is the fewest levels of a second number that make a heat map better than curves.
	heatLevels = 6
	maxPoints  = 60
	maxRows    = 16
)

func (s *Study) across(p profile) (figures []*exhibit) {
	conditions := slices.DeleteFunc(slices.Clone(s.all), func(c int) bool {
		return !slices.ContainsFunc(p.quantities, func(q quantity) bool { return !math.IsNaN(q.at(c).Y) })
	})
	if len(conditions) == 0 {
		return nil
	}
	add := func(title, by string, chart figure.Chart) {
		caption := fmt.Sprintf("%s by %s, %s.", p.axis.Label, by, cmp.Or(p.when, s.lastly()))
		if _, mapped := chart.(figure.Heat); mapped {
			caption = fmt.Sprintf("%s by %s: the mean in the end.", p.axis.Label, by)
		}
		figures = append(figures, &exhibit{Name: p.name + "-by-" + by + "-" + title, Caption: caption, chart: chart})
	}
	x := widest(numeric(s.factors))
	others := without(s.factors, x)
	switch y := widest(numeric(others)); {
	case x == nil && len(p.quantities) == 1 && len(s.swept()) > 0 && len(s.learners.levels) > 1 && len(s.learners.levels) <= fewLines:
		for _, rows := range statistics.Thin(slices.Collect(slices.Chunk(groupBy(s.swept(), conditions), maxRows)), 2) {
			add("", "condition", s.learnersInRows(p, rows))
		}
	case x == nil:
		for _, rows := range statistics.Thin(slices.Collect(slices.Chunk(conditions, maxRows)), 2) {
			add("", "condition", s.rows(p, rows))
		}
	case len(p.quantities) > 1:
		for _, g := range statistics.Thin(groupBy(others, conditions), maxPanels) {
			add(g.label, x.name, p.curves(x, panel{g.label, []group{{conditions: g.conditions}}}, nil))
		}
	case y != nil && len(y.levels) >= heatLevels:
		var all []float64
		for _, c := range conditions {
			all = append(all, p.quantities[0].at(c).Y)
		}
		for _, g := range statistics.Thin(groupBy(without(others, y), conditions), maxPanels) {
			chart := p.heat(x, y, g)
			chart.Others = all
			add(g.label, x.name+" and "+y.name, chart)
		}
	default:
		for _, one := range panels(others, s.all) {
			if chart := p.curves(x, one, s.learners); chart.Series != nil {
				add(one.title, x.name, chart)
			}
		}
	}
	return figures
}

func (s *Study) lastly() string {
	if s.generations() == 0 {
		return "in the founders: " + s.method()
	}
	return "when last measured: " + s.method()
}

// followed returns the quantity whose colour is that of the kth of the quantities and guides together.
func (p profile) followed(k int) int {
	if len(p.guides) != len(p.quantities) && k >= len(p.quantities) {
		return 0
	}
	return k % len(p.quantities)
}

// series takes a quantity in some conditions, which stand at x.
func (q quantity) series(conditions []int, x func(place, condition int) float64, style int) figure.Series {
	series := figure.Series{Label: q.label, Role: q.role, Style: style}
	for place, c := range conditions {
		if p := q.at(c); !math.IsNaN(p.Y) {
			p.X = x(place, c)
			series.Points = append(series.Points, p)
		}
	}
	return series
}

// curves has a line for each quantity of one group, or for the one quantity of each group. A line
// that nothing else names, and that must be told from a guide, is named by a fallback.
func (p profile) curves(x *factor, one panel, fallback *factor) figure.Lines {
	chart := figure.Lines{Title: one.title, X: x.axis(), Y: p.axis, Sparse: len(x.levels) <= 20}
	for i, g := range one.groups {
		conditions := statistics.Thin(x.sorted(g.conditions), maxPoints)
		for k, q := range slices.Concat(p.quantities, p.guides) {
			series := q.series(conditions, func(_, c int) float64 { return x.number(c) }, i+p.followed(k))
			if series.Points == nil && k == 0 && len(p.quantities) == 1 {
				break
			}
			if q.role == figure.Simulated {
				if series.Label = cmp.Or(g.label, q.label); series.Label == "" && p.guides != nil {
					series.Label = fallback.level(conditions[0])
				}
			}
			if series.Points != nil {
				chart.Series = append(chart.Series, series)
			}
		}
	}
	chart.Series = distinct(chart.Series)
	return chart
}

func (p profile) heat(x, y *factor, g group) figure.Heat {
	const most = 30
	ordered := func(f *factor) (names []string, places map[int]int) {
		order := make([]int, len(f.levels))
		for level := range order {
			order[level] = level
		}
		slices.SortFunc(order, func(a, b int) int { return cmp.Compare(f.numbers[a], f.numbers[b]) })
		if places = map[int]int{}; f == y {
			slices.Reverse(order)
		}
		for place, level := range statistics.Thin(order, most) {
			names, places[level] = append(names, f.levels[level]), place
		}
		return names, places
	}
	chart := figure.Heat{Title: g.label, X: x.axis().Label, Y: y.axis().Label, Value: p.axis}
	var columns, rows map[int]int
	chart.Columns, columns = ordered(x)
	chart.Rows, rows = ordered(y)
	for range chart.Rows {
		chart.Cells = append(chart.Cells, slices.Repeat([]float64{math.NaN()}, len(chart.Columns)))
	}
	for _, c := range g.conditions {
		column, across := columns[x.levelOf[c]]
		if row, down := rows[y.levelOf[c]]; across && down {
			chart.Cells[row][column] = p.quantities[0].at(c).Y
		}
	}
	return chart
}

// endings draws how each measure ended, across a swept number or where it has no course.
func (s *Study) endings() (figures []*exhibit) {
	wanted := func(column string) bool {
		return len(numeric(s.factors)) > 0 || len(s.all) > 1 && !slices.ContainsFunc(s.all, func(c int) bool { return lasts(s.Summaries[c], column) })
	}
	for _, column := range s.measures() {
		if wanted(column) && len(figures) < maxFigures {
			figures = append(figures, s.across(profile{name: column, axis: s.axis(column), quantities: []quantity{s.last(column, "")}, guides: s.guides(column)})...)
		}
	}
	grammars := profile{name: "grammars", axis: figure.Axis{Label: "share of agents", Share: true}}
	for _, column := range s.grammars() {
		grammars.quantities = append(grammars.quantities, s.last(column, grammarName(column)))
		grammars.guides = append(grammars.guides, s.guides(column)...)
	}
	if columns := s.grammars(); len(columns) > 0 && (len(s.having(columns[0])) > 1 || s.generations() < 2) {
		figures = append(figures, s.across(grammars)...)
	}
	return figures
}
