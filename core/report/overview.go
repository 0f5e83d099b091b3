package report

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/dustin/go-humanize/english"

	"patois/core/report/table"
	"patois/core/results"
	"patois/core/statistics"
)

const (
	// fewConditions is the most that get a column each.
	fewConditions = 6
	// TerminalRows and pageRows bound a table.
	TerminalRows = 60
	pageRows     = 200
)

// Overview returns how the conditions ended, as much of it as a terminal shows well.
func (s *Study) Overview() table.Table {
	columns := slices.DeleteFunc(slices.Clone(s.columns), func(column string) bool { return s.elsewhere(column) || s.redundant(column) })
	t := s.overview(columns, TerminalRows, true)
	if t.Title = s.Name + ": " + t.Title; len(columns) == 0 {
		return table.Table{Title: s.Name + ": no measure has a value"}
	}
	return t
}

// redundant reports whether a column says nothing: a grammar that nobody has, or a leak that is not there.
func (s *Study) redundant(column string) bool {
	never := func(column string) bool { return s.extents[column].high <= 0 }
	switch score := s.score(column); {
	case score == "unknown_words" || s.isGrammar(column):
		return never(column)
	case score == "items" || score == "seen" || strings.HasSuffix(score, "_unseen"):
		return never(strings.TrimSuffix(column, score) + "seen")
	}
	return false
}

// layOut returns a table of at most so many rows, and how many columns and conditions it shows. Few
// conditions stand side by side. If many must fit a terminal, they keep the most telling columns.
func (s *Study) layOut(columns []string, rows int, terminal bool) (t table.Table, _, _ int) {
	best := func(n int) []string {
		kept := s.byInterest(columns)[:min(n, len(columns))]
		return slices.DeleteFunc(slices.Clone(columns), func(column string) bool { return !slices.Contains(kept, column) })
	}
	fits := func(t table.Table) bool { return t.Fitting() == len(t.Header) }
	conditions, kept := statistics.Thin(s.all, rows), best(rows)
	across := s.byCondition(kept, conditions, true)
	if !terminal && len(s.all) > 3 && len(kept) <= 7 {
		return across, len(kept), len(conditions)
	}
	if len(s.all) <= fewConditions {
		if t = s.byMeasure(kept); fits(t) || !fits(across) {
			return t, len(kept), len(conditions)
		}
	}
	if fits(across) {
		return across, len(kept), len(conditions)
	}
	if terminal {
		kept = best(s.byCondition(s.byInterest(kept), conditions, false).Fitting() - across.Labels)
	}
	return s.byCondition(kept, conditions, false), len(kept), len(conditions)
}

// overview adds to a layout what it shows, and what it leaves out.
func (s *Study) overview(columns []string, rows int, terminal bool) table.Table {
	t, kept, conditions := s.layOut(columns, rows, terminal)
	holds := func(mark string) bool {
		return slices.ContainsFunc(t.Rows, func(row []string) bool { return strings.Contains(strings.Join(row[t.Labels:], ""), mark) })
	}
	switch {
	case s.generations() == 0:
		t.Title = "the founders; " + s.method()
	case holds("→"):
		t.Title = "first generation → last; " + s.method()
	default:
		t.Title = "the last generation; " + s.method()
	}
	if holds("@") {
		t.Notes = append(t.Notes, "@ gives the generation of a value that was not taken in the last.")
	}
	var left []string
	if n := len(s.all) - conditions; n > 0 {
		left = append(left, Plural(n, "more condition"))
	}
	if n := len(columns) - kept; n > 0 {
		left = append(left, Plural(n, "more measure"))
	}
	if left != nil {
		t.Notes = append(t.Notes, fmt.Sprintf("%s has %s.", results.SummaryFile, english.WordSeries(left, "and")))
	}
	return t
}

// byMeasure has a row for each measure and a column for each condition.
func (s *Study) byMeasure(columns []string) table.Table {
	t := table.Table{Header: []string{""}, Labels: 1}
	runs := []string{"runs"}
	for c, summary := range s.Summaries {
		lines := []string{summary.Learner}
		for _, f := range without(s.factors, s.learners) {
			lines = append(lines, describe([]*factor{f}, c))
		}
		t.Header, runs = append(t.Header, strings.Join(lines, "\n")), append(runs, s.runCount(summary.Finished, summary))
	}
	for _, column := range columns {
		row := []string{column}
		for _, summary := range s.Summaries {
			row = append(row, s.cell(summary, column, true))
		}
		t.Add(row...)
	}
	if s.incomplete {
		t.Add(runs...)
	}
	return t
}

// byCondition has a row for each condition and a column for each measure.
func (s *Study) byCondition(columns []string, conditions []int, withFirst bool) table.Table {
	t := s.keyed(s.factors)
	if s.incomplete {
		t.Header, t.Labels = append(t.Header, "runs"), t.Labels+1
	}
	t.Header = append(t.Header, columns...)
	for _, c := range conditions {
		row, summary := levels(s.factors, c), s.Summaries[c]
		if s.incomplete {
			row = append(row, s.runCount(summary.Finished, summary))
		}
		for _, column := range columns {
			row = append(row, s.cell(summary, column, withFirst))
		}
		t.Add(row...)
	}
	return t
}

// keyed starts a table whose rows are told apart by some factors.
func (s *Study) keyed(factors []*factor, header ...string) (t table.Table) {
	for _, f := range factors {
		t.Header = append(t.Header, f.name)
	}
	t.Header, t.Labels = append(t.Header, header...), len(factors)
	return t
}

// levels starts the row of a condition in a keyed table.
func levels(factors []*factor, condition int, cells ...string) (row []string) {
	for _, f := range factors {
		row = append(row, f.level(condition))
	}
	return append(row, cells...)
}

// cell writes how a column ended and, if asked, how it began.
func (s *Study) cell(summary statistics.Summary, column string, withFirst bool) string {
	at := summary.Place(column)
	if at < 0 {
		return ""
	}
	text := estimate(summary.Last[at])
	switch mean := summary.Last[at].Mean(); {
	case slices.Contains(counts, s.score(column)):
		text = strings.TrimSuffix(strconv.FormatFloat(mean, 'f', 1, 64), ".0")
	case column == "diversity_ceiling":
		text = number(mean)
	case withFirst && summary.FirstAt[at] < summary.LastAt[at]:
		text = number(summary.First[at].Mean()) + " → " + text
	}
	if runs := summary.Last[at].N; runs > 0 && runs < summary.Finished {
		text += " (" + Plural(runs, "run") + ")"
	}
	if summary.LastAt[at] != summary.Generations && column != "diversity_heard" {
		text += " @" + strconv.Itoa(summary.LastAt[at])
	}
	return text
}
