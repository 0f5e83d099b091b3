package statistics

import (
	"slices"

	"patois/core/record"
)

// The measures that an analysis looks for, as a column declares them.
const (
	Generalisation = "generalisation"
	Retention      = "retention"
	Learnability   = "learnability"
	Overacceptance = "overacceptance"
	Shares         = "shares"
	DominantShare  = "dominant_share"
)

// Find returns where the column stands that has the measure, the probe, the variant and the subject
// of another, or -1.
func Find(columns record.Columns, like record.Column) int {
	return slices.IndexFunc(columns, func(c record.Column) bool {
		return c.Measure == like.Measure && c.Probe == like.Probe && c.Variant == like.Variant &&
			c.Subject == like.Subject
	})
}

// Variant returns what [Find] needs to find another variant of a column.
func Variant(column record.Column, variant record.Variant) record.Column {
	return record.Column{Measure: column.Measure, Probe: column.Probe, Subject: column.Subject, Variant: variant}
}

// Is reports whether a column is a measure itself: no variant of it, and no probe's score.
func Is(column record.Column, measure string) bool {
	return column.Measure == measure && column.Probe == "" && column.Variant == "" && column.Subject == ""
}

// HasFloor reports whether a column is 0 for a learner that has learned or kept nothing.
func HasFloor(column record.Column) bool { return Is(column, Generalisation) || Is(column, Retention) }
