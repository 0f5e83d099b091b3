package report

import (
	"strings"

	"patois/core/record"
	"patois/core/statistics"
)

// heading is what a table calls a column: its label, if it has the same in every condition.
func (a *Analysis) heading(column record.Column) string {
	if a.find(column).Label == "" {
		return column.Name
	}
	return a.proseName(column)
}

// proseName is what a figure or a sentence calls a column.
func (a *Analysis) proseName(column record.Column) string {
	label := a.find(column).Label
	whole := a.find(statistics.Whole(column))
	switch {
	case !column.OfWhole() && whole.Name != "":
		return a.proseName(whole) + " (" + statistics.PartOf(column).Name() + ")"
	case label != "":
		return label
	case statistics.IsValueShare(column):
		return "share with " + column.Gene + " = " + column.Subject
	case column.Gene != "" && column.Measure == statistics.GeneMean:
		return "mean " + spaced(column.Gene)
	case column.Gene != "":
		return "mean position of " + spaced(column.Gene)
	case column.Probe != "":
		return column.Probe + ": " + spaced(scoreOf(column))
	case isGrammarShare(column) || isLearnerShare(column):
		return "share of " + column.Subject
	case column.Subject != "" && column.Variant == "":
		return spaced(column.Measure) + " of " + column.Subject
	}
	return spaced(column.Name)
}

func spaced(name string) string { return strings.ReplaceAll(name, "_", " ") }
