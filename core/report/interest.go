package report

import (
	"cmp"
	"math"
	"slices"

	"patois/core/record"
	"patois/core/statistics"
)

// interest says how much a column is likely to tell a reader, from what it is and how far it moves.
func (a *Analysis) interest(column record.Column) float64 {
	e := a.extents[column.Name]
	moved := (e.high - e.low) / max(1, math.Abs(e.low), math.Abs(e.high))
	is := func(measure string) bool { return statistics.Is(column, measure) }
	switch {
	case a.sumsUpGene(column):
		return 5
	case a.mainScores.Has(column.Name) || a.isContested(column), is("topographic_similarity"), is("intelligibility"):
		return 3 + moved
	case is("transmission_error") || is("structure"):
		return 2 + moved
	case is(statistics.Learnability) || is("coherence") || is(statistics.DominantShare):
		return 1 + 4*moved
	case statistics.HasFloor(column):
		return 1 + 2*moved
	case column.Probe != "":
		return moved
	case !a.hasOwnFigures(column) && !isGrammarShare(column):
		return -1
	case column.Unit == record.Share:
		return 0.5 + 2*moved
	}
	return moved
}

// byInterest sorts columns, the most interesting first.
func (a *Analysis) byInterest(columns record.Columns) record.Columns {
	interest := map[string]float64{}
	for _, column := range columns {
		interest[column.Name] = a.interest(column)
	}
	return slices.SortedStableFunc(slices.Values(columns), func(c, d record.Column) int {
		return cmp.Compare(interest[d.Name], interest[c.Name])
	})
}

// mostInteresting returns at most so many of some columns, in their own order.
func (a *Analysis) mostInteresting(columns record.Columns, most int) record.Columns {
	kept := head(a.byInterest(columns), most)
	return filter(columns, func(column record.Column) bool { return kept.Has(column.Name) })
}

// inOrderAsked sorts columns: those of genes and of probes, and then the measures in the order that the
// scenario lists them. Otherwise the most interesting come first.
func (a *Analysis) inOrderAsked(columns record.Columns) record.Columns {
	place := func(column record.Column) int {
		if column.Gene != "" || column.Probe != "" {
			return -1
		}
		return slices.Index(a.Measures, column.Measure)
	}
	return slices.SortedStableFunc(slices.Values(a.byInterest(columns)), func(c, d record.Column) int {
		return place(c) - place(d)
	})
}
