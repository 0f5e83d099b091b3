// Package measure turns a generation into a row of numbers. docs/models.md defines each of them.
//
// A measure is one file, with a function that returns a [Measure], and a line in the list below.
package measure

import (
	"context"

	"patois/core/record"
)

// Version rises whenever a change to a measure or a probe would change a result.
const Version = 3

// builtIn lists the measures in the order of their columns.
var builtIn = []func(*Meter) Measure{
	generalisation,
	retention,
	coherence,
	learnability,
	precision,
	overacceptance,
	sourceRecall,
	sourcePrecision,
	perplexity,
	silence,
	diversity,
	dominantShare,
	grammars,
	shares,
	topographicSimilarity,
	intelligibility,
}

// A Measure fills some columns of each run's row.
type Measure struct {
	// Name is what a scenario's measures call it.
	Name    string
	Columns record.Columns
	// Unfit says why it does not apply to this population, if it does not. Its columns then stay empty.
	Unfit    string
	Shown    Showing
	Sampling Sampling
	// NotByKind says that it makes no sense for one kind alone, or has such columns already.
	NotByKind bool
	// NeedsInput says that it calls [Survey.Inputs].
	NeedsInput bool
	// Settings is anything else that decides its values, in a form that JSON can hold.
	Settings any
	// Take measures a generation. It may return nil, or a nil column, to leave values empty.
	Take func(context.Context, *Survey) (Values, error)
}

// Values has, for each of a measure's columns, a value for each run of the block. NaN is empty.
type Values = [][]float64

// A Showing says when a scenario that lists no measures has a measure's columns.
type Showing int

// The showings.
const (
	WhereItApplies Showing = iota
	Always
	Explained // always, with a notice where it does not apply
	OnRequest
)

// A Sampling says which of the settings Agents and Samples a measure's values depend on.
type Sampling int

// The samplings.
const (
	AgentsAndUtterances Sampling = iota
	AgentsOnly
	NoSampling
)

// share declares a measure's main column, which lies between 0 and 1.
func share(name string, better record.Direction) record.Column {
	return record.Column{Name: name, Measure: name, Unit: record.Share, Better: better}
}

// unless returns reason when a measure's requirement is not met.
func unless(met bool, reason string) string {
	if met {
		return ""
	}
	return reason
}
