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

// Alike reports whether two columns hold the same thing, of the same part of the population.
func Alike(a, b record.Column) bool {
	return a.Measure == b.Measure && a.Probe == b.Probe && a.Variant == b.Variant && a.Subject == b.Subject &&
		a.Gene == b.Gene && PartOf(a) == PartOf(b)
}

// Find returns where the column stands that is [Alike] with another, or -1.
func Find(columns record.Columns, like record.Column) int {
	return slices.IndexFunc(columns, func(c record.Column) bool { return Alike(c, like) })
}

// Variant returns what [Find] needs to find another variant of a column.
func Variant(column record.Column, variant record.Variant) record.Column {
	return record.Column{
		Measure: column.Measure, Probe: column.Probe, Variant: variant, Subject: column.Subject,
		Gene: column.Gene, Group: column.Group, Kind: column.Kind,
	}
}

// A Part is one group, or one kind, of a population. The zero Part is the whole.
type Part struct{ Group, Kind string }

// PartOf returns the part that a column is taken of.
func PartOf(column record.Column) Part { return Part{column.Group, column.Kind} }

// Name is empty for the whole population.
func (p Part) Name() string { return p.Group + p.Kind }

// Column returns what [Find] needs to find the part's column like another.
func (p Part) Column(like record.Column) record.Column {
	column := Variant(like, like.Variant)
	column.Group = p.Group
	if p.Kind != "" && Is(like, Overacceptance) { // every mix has it, with the kind as its subject
		column.Subject = p.Kind
		return column
	}
	column.Kind = p.Kind
	return column
}

// Whole returns what [Find] needs to find the whole population's column like another.
func Whole(column record.Column) record.Column { return Part{}.Column(column) }

// Is reports whether a column is a measure itself, of the whole population: no variant of it, no probe's
// score and no gene's column.
func Is(column record.Column, measure string) bool {
	return Alike(column, record.Column{Measure: measure})
}

// HasFloor reports whether a column is 0 for a learner that has learned or kept nothing.
func HasFloor(column record.Column) bool {
	return Is(Whole(column), Generalisation) || Is(Whole(column), Retention)
}
