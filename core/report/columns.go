package report

import (
	"slices"

	"patois/core/record"
	"patois/core/report/figure"
	"patois/core/statistics"
)

// An extent is the lowest and the highest mean of a column, first and last, over all conditions.
type extent struct{ low, high float64 }

// findColumns fills in the columns that have values, their extents, and the probes' main scores.
func (a *Analysis) findColumns() {
	a.extents = map[string]extent{}
	taken := map[string]bool{}
	labels := map[string]string{}
	for _, summary := range a.Summaries {
		for i, column := range summary.Columns {
			taken[column.Name] = taken[column.Name] || summary.Last[i].Taken()
			a.widenExtent(column.Name, summary.First[i])
			a.widenExtent(column.Name, summary.Last[i])
			if label, known := labels[column.Name]; known && label != column.Label {
				column.Label = "" // a label must be true of every condition
			}
			labels[column.Name] = column.Label
		}
	}
	for _, column := range a.Columns() {
		if taken[column.Name] && (!statistics.IsValueShare(column) || a.isPublished(column)) {
			column.Label = labels[column.Name]
			a.taken = append(a.taken, column)
		}
	}
	for _, column := range filter(a.taken, a.isWorthShowing) {
		if column.Probe != "" && ofProbe(a.columns, column.Probe) == nil {
			a.mainScores = append(a.mainScores, column)
		}
		a.columns = append(a.columns, column)
	}
}

// isWorthShowing is false of a part's column, of the position of a gene that has a mean, and of a
// learner's share that the scenario holds constant and does not ask for. A published curve asks for its column.
func (a *Analysis) isWorthShowing(column record.Column) bool {
	switch {
	case !column.OfWhole():
		return false
	case a.isPublished(column):
		return true
	case column.Gene != "":
		return a.sumsUpGene(column)
	case isLearnerShare(column) && !slices.Contains(a.Measures, statistics.Shares):
		return slices.ContainsFunc(a.Summaries, func(s statistics.Summary) bool {
			at := s.Place(column.Name)
			return at >= 0 && (s.Varies[at] || !s.Closed && !s.FixedKinds)
		})
	}
	return true
}

func (a *Analysis) widenExtent(name string, sample statistics.Sample) {
	if sample.N == 0 {
		return
	}
	mean := sample.Mean()
	e, known := a.extents[name]
	if !known {
		e = extent{mean, mean}
	}
	a.extents[name] = extent{min(e.low, mean), max(e.high, mean)}
}

// isGrammarShare reports whether a column is the share of the agents that have one grammar.
func isGrammarShare(column record.Column) bool {
	return column.Measure == "grammars" && column.Probe == ""
}

// isLearnerShare reports whether a column is the share of one learner in a mix.
func isLearnerShare(column record.Column) bool {
	return column.Measure == statistics.Shares && column.Probe == ""
}

// inOtherTable reports whether a column is shown better in the table of crosses, of invasions or of kinds.
func (a *Analysis) inOtherTable(column record.Column) bool {
	if column.Variant == record.Taught || column.Variant == record.Unevolved {
		return true
	}
	ofOneKind := column.Measure == statistics.Overacceptance && column.Subject != ""
	return ofOneKind && (a.Invasions != nil || a.hasFixedKinds())
}

// isRedundant reports whether a column adds nothing, as a grammar that nobody has does, or the unseen
// items of a probe when none was seen.
func (a *Analysis) isRedundant(column record.Column) bool {
	never := func(like record.Column) bool { return a.extents[a.find(like).Name].high <= 0 }
	noneSeen := func() bool { return never(probeColumn(column.Probe, seenItems)) }
	noneUnknown := func() bool { return never(probeColumn(column.Probe, unknownItems)) }
	switch {
	case column.Variant == record.Agents: // it stands beside its measure's mean
		return true
	case column.Probe == "":
		return (isGrammarShare(column) || column.Variant == record.Impossible) && a.extents[column.Name].high <= 0
	case column.Variant == record.Unseen || column.Measure == seenItems:
		return noneSeen()
	case column.Variant == record.Known || column.Measure == unknownItems:
		return noneUnknown()
	}
	return column.Measure == allItems && noneSeen() && noneUnknown()
}

// tabulated returns the columns that belong in a table of how the conditions ended.
func (a *Analysis) tabulated() record.Columns {
	return filter(a.columns, func(c record.Column) bool { return !a.inOtherTable(c) && !a.isRedundant(c) })
}

// hasOwnFigures reports whether a column is drawn by itself, and not with others or beside another.
func (a *Analysis) hasOwnFigures(column record.Column) bool {
	resident := a.isContested(column) && column.Subject == a.Invasions[0].Resident
	return column.Probe == "" && column.Variant == "" && !resident && !isGrammarShare(column) &&
		!a.inOtherTable(column)
}

// measures returns the columns that have their own figures. Those with curves beside them, those of
// genes and the shares in an invasion come first.
func (a *Analysis) measures() record.Columns {
	var first, rest record.Columns
	for _, column := range filter(a.columns, a.hasOwnFigures) {
		hasCurves := a.predicted[column.Name] != nil || a.published[column.Name] != nil
		if hasCurves || column.Gene != "" || a.isContested(column) {
			first = append(first, column)
		} else {
			rest = append(rest, column)
		}
	}
	return append(first, rest...)
}

// isContested reports whether a column is a learner's share in an invasion.
func (a *Analysis) isContested(column record.Column) bool {
	return isLearnerShare(column) && a.Invasions != nil
}

// grammars returns the shares of the commonest grammars, as many as can be told apart.
func (a *Analysis) grammars() record.Columns {
	return a.mostInteresting(filter(a.columns, isGrammarShare), figure.Colours)
}

// find returns the column with values that [statistics.Find] finds, or else the zero column.
func (a *Analysis) find(like record.Column) record.Column {
	at := statistics.Find(a.taken, like)
	if at >= 0 {
		return a.taken[at]
	}
	return record.Column{}
}

// axis runs from 0 to 1 for a share and its like, unless that would hide how the means move.
func (a *Analysis) axis(column record.Column) figure.Axis {
	axis := figure.Axis{Label: a.proseName(column), Floor: statistics.HasFloor(column)}
	switch column.Unit {
	case record.Share, record.Difference, record.Correlation:
		moved := a.extents[column.Name].high - a.extents[column.Name].low
		cramped := moved > 0.01 && moved < 0.2
		axis.Share = !cramped || column.Probe != "" || column.Subject != ""
	case "", record.Unit(axis.Label):
	default:
		axis.Label += " (" + string(column.Unit) + ")"
	}
	return axis
}

// referenceLabels has the variants that a measure is read against, and drawn with.
var referenceLabels = map[record.Variant]string{
	record.Ceiling:  "ceiling of the estimate",
	record.Baseline: "shuffled, 95th percentile",
	record.Control:  "control",
}

// references returns the columns that another is read against.
func (a *Analysis) references(column record.Column) record.Columns {
	return filter(a.columns, func(other record.Column) bool {
		sameMeasure := statistics.Alike(statistics.Variant(other, column.Variant), column)
		return sameMeasure && referenceLabels[other.Variant] != ""
	})
}

// hasCourse reports whether a condition has a column over more than two generations.
func hasCourse(s statistics.Summary, column record.Column) bool {
	at := s.Place(column.Name)
	return at >= 0 && s.LastAt[at]-s.FirstAt[at] > 1
}

// having returns the conditions whose last sample of a column has a mean.
func (a *Analysis) having(column record.Column) []int {
	return filter(a.all, func(c int) bool { return a.last(c, column).N > 0 })
}

// last is how a column ended in a condition.
func (a *Analysis) last(condition int, column record.Column) statistics.Sample {
	return a.Summaries[condition].Of(column.Name)
}
