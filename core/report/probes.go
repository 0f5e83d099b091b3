package report

import (
	"fmt"
	"slices"

	"patois/core/record"
	"patois/core/report/figure"
	"patois/core/report/table"
	"patois/core/statistics"
)

// The measures of a probe that say how far its scores can be trusted.
const (
	allItems     = "items"
	seenItems    = "seen"
	unknownItems = "unknown_words"
	tiedShare    = "tied"
)

// drawnScores are those of a probe's other scores that get figures, as its main score does.
var drawnScores = []string{"category", "first_word", "rival", "good_accepted", "bad_accepted"}

func probeColumn(probe, measure string) record.Column {
	return record.Column{Probe: probe, Measure: measure}
}

// scoreOf names a probe's column without the probe, as in "exact_unseen".
func scoreOf(column record.Column) string {
	if column.Variant == "" {
		return column.Measure
	}
	return column.Measure + "_" + string(column.Variant)
}

// ofProbe returns the columns that a probe fills or, for "", those that none does.
func ofProbe(columns record.Columns, probe string) record.Columns {
	return filter(columns, func(c record.Column) bool { return c.Probe == probe })
}

// A weakness is why a probe's score says little about an agent. It is empty for a sound score.
type weakness string

const (
	mostlyUnknown weakness = "mostly unknown words"
	mostlyTied    weakness = "mostly tied"
)

// weaknessOf judges the last sample of a column in a condition.
func weaknessOf(s statistics.Summary, column record.Column) weakness {
	if column.Probe == "" || column.Unit != record.Share || column.Measure == tiedShare ||
		s.Of(column.Name).N == 0 {
		return ""
	}
	tied := column
	tied.Measure = tiedShare
	switch {
	case column.Variant != record.Known && unknownShare(s, column) > 0.5:
		return mostlyUnknown
	case s.Like(tied).Mean() > 0.5:
		return mostlyTied
	}
	return ""
}

// unknownShare is the share of a probe's items that hold a word that the agent never heard.
func unknownShare(s statistics.Summary, score record.Column) float64 {
	part := statistics.PartOf(score)
	unknown := s.Like(part.Column(probeColumn(score.Probe, unknownItems)))
	all := s.Like(part.Column(probeColumn(score.Probe, allItems)))
	return unknown.Mean() / all.Mean()
}

// probeWarnings has a sentence for each weakness that some main scores have in any condition.
func (a *Analysis) probeWarnings(scores record.Columns) []string {
	var sentences []string
	for _, score := range scores {
		warn := func(w weakness, reason string) {
			conditions := filter(a.all, func(c int) bool { return weaknessOf(a.Summaries[c], score) == w })
			if conditions != nil {
				sentences = append(sentences, fmt.Sprintf("%s says little about %s: most of the probe's items %s.",
					score.Name, a.nameSome(conditions), reason))
			}
		}
		unknown := "hold a word that the agent never heard"
		known := a.find(statistics.Variant(score, record.Known))
		if known.Name != "" {
			unknown += ". " + known.Name + " scores the other items"
		}
		warn(mostlyUnknown, unknown)
		warn(mostlyTied, "tie, as the agent rates both of their sentences alike")
	}
	return sentences
}

// probeSections gives each probe its figures, its scores and examples of its mistakes.
func (a *Analysis) probeSections() []section {
	if len(a.mainScores) == 0 {
		return nil
	}
	var sections []section
	breakdowns := a.breakdowns()
	var drawn, brokenDown int
	for _, score := range a.mainScores {
		probe := score.Probe
		columns := ofProbe(a.columns, probe)
		sec := section{Title: "Probe: " + probe, Folded: a.mistakeTables(probe)}
		if drawn < maxFigures {
			sec.Figures = a.probeFigures(probe, columns)
			drawn += len(sec.Figures)
		}
		if brokenDown < maxFigures {
			figures := a.breakdownFigures(score, breakdowns)
			sec.Figures = append(sec.Figures, figures...)
			brokenDown += len(figures)
		}
		columns = filter(columns, func(c record.Column) bool { return c.Variant == "" || !a.isRedundant(c) })
		sec.Tables = []table.Table{a.overview(columns, layout{rows: pageRows, heading: scoreOf})}
		sections = append(sections, sec)
	}
	return sections
}

// probeFigures takes a probe's columns, of which the first is its main score.
func (a *Analysis) probeFigures(probe string, columns record.Columns) []*pageFigure {
	var figures []*pageFigure
	p := spread{name: probe, axis: figure.Axis{Label: probe + ": share of items", Share: true}}
	for i, column := range columns {
		if i == 0 || column.Variant == "" && slices.Contains(drawnScores, column.Measure) {
			p.quantities = append(p.quantities, a.ending(column, spaced(column.Measure)))
			figures = append(figures, a.courseFigures(column)...)
		}
	}
	if len(p.quantities) == 1 {
		p.axis.Label = probe + ": " + p.quantities[0].label
		p.quantities[0].label = ""
	}
	if figures == nil || a.sweepsNumber() {
		figures = append(a.across(p), figures...)
	}
	return figures
}
