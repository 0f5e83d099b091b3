package report

import (
	"math"
	"slices"

	"patois/core/record"
	"patois/core/report/figure"
)

// endingSection draws how each measure ended, across a swept number or where it has no course.
func (a *Analysis) endingSection() section {
	sec := section{Title: "Across conditions"}
	for _, column := range a.measures() {
		drawnOverTime := slices.ContainsFunc(a.all, func(c int) bool { return hasCourse(a.Summaries[c], column) })
		wanted := a.sweepsNumber() || len(a.all) > 1 && !drawnOverTime
		if wanted && len(sec.Figures) < maxFigures {
			sec.Figures = append(sec.Figures, a.across(spread{
				name:       column.Name,
				axis:       a.axis(column),
				quantities: []quantity{a.ending(column, "")},
				guides:     a.guides(column),
			})...)
		}
	}

	grammars := a.grammars()
	if len(grammars) > 0 && (len(a.having(grammars[0])) > 1 || a.generations() < 2) {
		p := spread{name: "grammars", axis: grammarAxis}
		for _, column := range grammars {
			p.quantities = append(p.quantities, a.ending(column, grammarName(column)))
			p.guides = append(p.guides, a.guides(column)...)
		}
		sec.Figures = append(sec.Figures, a.across(p)...)
	}
	return sec
}

// ending is how a column ended in each condition.
func (a *Analysis) ending(column record.Column, label string) quantity {
	points := mapEach(a.all, func(c int) figure.Point { return point(0, a.last(c, column)) })
	return quantity{label, figure.Simulated, points}
}

// guides returns what a column's last value is read against: theory's, and its references.
func (a *Analysis) guides(column record.Column) []quantity {
	var guides []quantity
	if curves := a.predicted[column.Name]; curves != nil {
		points := mapEach(a.all, func(c int) figure.Point { return exact(0, a.lastOnCurve(c, curves)) })
		guides = append(guides, quantity{curves[0].Label, figure.Predicted, points})
	}
	for _, reference := range a.references(column) {
		points := mapEach(a.all, func(c int) figure.Point { return exact(0, a.last(c, reference).Mean()) })
		guides = append(guides, quantity{referenceLabels[reference.Variant], figure.Reference, points})
	}
	return guides
}

// lastOnCurve returns the value that some curves give for a condition's last generation, or NaN.
func (a *Analysis) lastOnCurve(condition int, curves []record.Curve) float64 {
	for _, curve := range a.curvesFor(condition, curves) {
		at := slices.Index(curve.Generations, a.Conditions[condition].Generations)
		if at >= 0 {
			return curve.Values[at]
		}
	}
	return math.NaN()
}
