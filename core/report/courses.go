package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"patois/core/record"
	"patois/core/report/figure"
	"patois/core/results"
	"patois/core/statistics"
)

var generationAxis = figure.Axis{Label: "generation", Whole: true}

// courseSection draws each measure over generations.
func (a *Analysis) courseSection() section {
	sec := section{Title: "Over generations"}
	for _, column := range a.measures() {
		if len(sec.Figures) < maxFigures && !a.isDrawnWithParts(column) {
			sec.Figures = append(sec.Figures, a.courseFigures(column)...)
		}
	}
	sec.Figures = append(sec.Figures, a.grammarCourseFigures()...)
	drawn := map[string]bool{}
	for _, p := range panels(a.factors, a.all) {
		for _, g := range p.groups {
			drawn[a.Summaries[g.conditions[0]].Key] = true
		}
	}
	undrawn := func(c record.Condition) bool { return !drawn[c.Key] }
	if slices.ContainsFunc(a.Conditions, undrawn) {
		sec.Text = a.spreadText()
	}
	return sec
}

// spreadText says that a section draws only some of the conditions.
func (a *Analysis) spreadText() string {
	return fmt.Sprintf("These figures show an even spread of the %d conditions. %s has them all.",
		len(a.all), results.GenerationsFile)
}

// courseFigures draws a column over generations.
func (a *Analysis) courseFigures(column record.Column) []*pageFigure {
	seriesOf := func(condition int, line figure.Series, runs int) []figure.Series {
		return a.courseSeries(condition, column, line, runs)
	}
	figures := a.panelFigures(column.Name, generationAxis, a.axis(column), seriesOf)
	for _, f := range figures {
		f.addToCaption(a.cautions(column)...)
	}
	return figures
}

// panelFigures has a figure for each panel, with a line for each of its conditions. seriesOf fills a line
// with so many single runs, and returns none for a condition with nothing to show.
func (a *Analysis) panelFigures(
	name string, x, y figure.Axis, seriesOf func(condition int, line figure.Series, runs int) []figure.Series,
) []*pageFigure {
	var figures []*pageFigure
	for _, p := range panels(a.factors, a.all) {
		var series []figure.Series
		var conditions []int
		for style, g := range p.groups {
			line := figure.Series{Label: g.label, Style: style}
			series = append(series, seriesOf(g.conditions[0], line, p.singleRuns())...)
			conditions = append(conditions, g.conditions[0])
		}
		if series != nil {
			chart := figure.Lines{Title: p.title, X: x, Y: y, Series: mergeCurves(series)}
			figures = append(figures, a.courseFigure(name, chart, conditions))
		}
	}
	return figures
}

// singleRuns returns how many runs of each line a figure has room for.
func (p panel) singleRuns() int {
	switch {
	case len(p.groups) > fewLines:
		return 0
	case len(p.groups) > 2:
		return 2
	}
	return statistics.SingleRuns
}

// courseSeries returns a line filled with a column's course in one condition, and then the series that
// belong beside it. It returns none if the condition has no such course.
func (a *Analysis) courseSeries(condition int, column record.Column, line figure.Series, runs int) []figure.Series {
	summary := a.Summaries[condition]
	if !hasCourse(summary, column) {
		return nil
	}
	courses := a.history(condition).Courses
	at := summary.Place(column.Name)
	if courses == nil || len(courses[at]) == 0 {
		return nil
	}
	beside := slices.Concat(
		a.curveSeries(condition, a.predicted[column.Name], figure.Predicted),
		a.curveSeries(condition, a.published[column.Name], figure.Published))
	for _, reference := range a.references(column) {
		at := summary.Place(reference.Name)
		if at >= 0 {
			beside = append(beside, referenceSeries(reference, courses[at]))
		}
	}
	for i := range beside {
		beside[i].Style = line.Style
	}
	if beside != nil {
		line.Label = cmp.Or(line.Label, summary.Learner)
	}
	return append([]figure.Series{a.fillLine(line, courses[at], runs)}, beside...)
}

func referenceSeries(reference record.Column, course statistics.Course) figure.Series {
	series := figure.Series{Label: referenceLabels[reference.Variant], Role: figure.Reference}
	for _, m := range course {
		series.Points = append(series.Points, exact(float64(m.At), m.Sample.Mean()))
	}
	return series
}

// fillLine gives a line the means of a course, and so many of its single runs.
func (a *Analysis) fillLine(line figure.Series, course statistics.Course, runs int) figure.Series {
	if a.Replicates > 1 {
		line.Runs = make([][]figure.Point, min(a.Replicates, runs))
	}
	for _, m := range course {
		line.Points = append(line.Points, point(float64(m.At), m.Sample))
		for r := range line.Runs {
			line.Runs[r] = append(line.Runs[r], exact(float64(m.At), m.Runs[r]))
		}
	}
	return line
}

// courseFigure gives a chart of some conditions its caption and, over generations, their schedules' changes.
func (a *Analysis) courseFigure(name string, chart figure.Lines, conditions []int) *pageFigure {
	if chart.X == generationAxis {
		chart.Changes = a.scheduled(conditions)
	}
	caption := fmt.Sprintf("%s by %s: %s.", chart.Y.Label, chart.X.Label, a.method())
	runs := len(chart.Series[0].Runs)
	if runs > 0 {
		caption += fmt.Sprintf(" Faint lines are the first %d runs.", runs)
	}
	f := &pageFigure{Name: name + "-" + chart.Title, Caption: caption, chart: chart}
	f.addToCaption(changesCaption(chart.Changes)...)
	return f
}

var grammarAxis = figure.Axis{Label: "share of agents", Share: true}

// grammarCourseFigures draws the shares of the grammars, in a figure for each of a few conditions.
func (a *Analysis) grammarCourseFigures() []*pageFigure {
	grammars := a.grammars()
	conditions := filter(a.all, func(c int) bool {
		return slices.ContainsFunc(grammars, func(g record.Column) bool { return hasCourse(a.Summaries[c], g) })
	})
	var figures []*pageFigure
	for _, c := range statistics.Thin(conditions, maxPanels) {
		chart := figure.Lines{Title: a.label(c), X: generationAxis, Y: grammarAxis}
		for style, column := range grammars {
			series := a.courseSeries(c, column, figure.Series{Label: grammarName(column), Style: style}, 0)
			if series != nil && slices.ContainsFunc(series[0].Points, func(p figure.Point) bool { return p.Y > 0 }) {
				chart.Series = append(chart.Series, series...)
			}
		}
		if chart.Series != nil {
			figures = append(figures, a.courseFigure("grammars", chart, []int{c}))
		}
	}
	return figures
}

// grammarName puts the word grammar before a name that is only a number.
func grammarName(column record.Column) string {
	if strings.Trim(column.Subject, "0123456789") == "" {
		return "grammar " + column.Subject
	}
	return column.Subject
}

// trainingSection draws the founders' learning curves.
func (a *Analysis) trainingSection() section {
	seriesOf := func(condition int, line figure.Series, runs int) []figure.Series {
		course := a.history(condition).Training
		if len(course) < 2 {
			return nil
		}
		return []figure.Series{a.fillLine(line, course, runs)}
	}
	passes := figure.Axis{Label: "pass of the founders' training", Whole: true}
	return section{Title: "Training", Figures: a.panelFigures("training", passes, figure.Axis{Label: "loss"}, seriesOf)}
}
