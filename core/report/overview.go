package report

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"patois/core/record"
	"patois/core/report/table"
	"patois/core/results"
	"patois/core/statistics"
)

// fewConditions is the most that get a column, or a sentence, each.
const fewConditions = 6

// A layout says how an overview is shown.
type layout struct {
	// rows bounds the table.
	rows int
	// terminal drops the less interesting columns of a table that is too wide.
	terminal bool
	heading  func(record.Column) string
}

// terminalOverview returns how the conditions ended, as much of it as a terminal shows well.
func (a *Analysis) terminalOverview() table.Table {
	columns := a.tabulated()
	if len(columns) == 0 {
		return table.Table{Title: a.Name + ": no measure has a value"}
	}
	t := a.overview(columns, layout{rows: terminalRows, terminal: true, heading: a.heading})
	t.Title = a.Name + ": " + t.Title
	return t
}

// overview returns how some columns ended in each condition, with notes on what it shows and leaves out.
func (a *Analysis) overview(columns record.Columns, l layout) table.Table {
	conditions := statistics.Thin(a.all, l.rows)
	t, shown := a.arrange(a.mostInteresting(columns, l.rows), conditions, l)
	holds := func(mark string) bool {
		return slices.ContainsFunc(t.Rows, func(row []string) bool {
			return strings.Contains(strings.Join(row[t.Labels:], ""), mark)
		})
	}
	switch {
	case a.generations() == 0:
		t.Title = "the founders; " + a.method()
	case holds("→"):
		t.Title = "first generation → last; " + a.method()
	default:
		t.Title = "the last generation; " + a.method()
	}
	if holds("@") {
		t.Notes = append(t.Notes, "@ gives the generation of a value that was not taken in the last.")
	}
	for _, column := range columns {
		if column.Label != "" && shown.Has(column.Name) {
			t.Notes = append(t.Notes, fmt.Sprintf("The files call %q %s.", column.Label, column.Name))
		}
		t.Notes = append(t.Notes, a.cautions(column)...)
	}
	t.Notes = append(t.Notes, leftOutNote(results.SummaryFile+" has",
		leftOut{len(a.all) - len(conditions), "condition"},
		leftOut{len(columns) - len(shown), "measure"})...)
	return t
}

// cautions says what a reader must know to weigh the values of a column.
func (a *Analysis) cautions(column record.Column) []string {
	infinite := filter(a.all, func(c int) bool { return a.last(c, column).Infinite > 0 })
	hasChildren := func(c record.Condition) bool { return c.Generations > 0 && !c.Closed }
	switch {
	case a.sumsUpGene(column):
		return a.geneCautions(column)
	case a.mainScores.Has(column.Name):
		return a.probeWarnings(record.Columns{column})
	case infinite != nil:
		return []string{fmt.Sprintf("There is no mean %s for %s, as some test sentences got no probability.",
			column.Name, a.nameSome(infinite))}
	case statistics.Is(column, statistics.Generalisation) && slices.ContainsFunc(a.Conditions, hasChildren):
		return []string{"After the founders, generalisation is tested on a parent's speech, which may be an easier " +
			"language than the source."}
	}
	return nil
}

// arrange returns the arrangement that reads best, and the columns that it shows.
func (a *Analysis) arrange(columns record.Columns, conditions []int, l layout) (table.Table, record.Columns) {
	byCondition := a.rowForEachCondition(columns, conditions, l, true)
	if !l.terminal && len(a.all) > 3 && len(columns) <= 7 {
		return byCondition, columns
	}
	if len(a.all) <= fewConditions {
		byMeasure := a.rowForEachMeasure(columns, l)
		if byMeasure.Fits() || !byCondition.Fits() {
			return byMeasure, columns
		}
	}
	if byCondition.Fits() {
		return byCondition, columns
	}
	if l.terminal {
		widest := a.rowForEachCondition(a.byInterest(columns), conditions, l, false)
		columns = a.mostInteresting(columns, widest.Fitting()-widest.Labels)
	}
	return a.rowForEachCondition(columns, conditions, l, false), columns
}

func (a *Analysis) rowForEachMeasure(columns record.Columns, l layout) table.Table {
	t := table.Table{Header: []string{""}, Labels: 1}
	runs := []string{"runs"}
	for c, summary := range a.Summaries {
		lines := []string{summary.Learner}
		for _, f := range a.swept() {
			lines = append(lines, f.describe(c))
		}
		t.Header = append(t.Header, strings.Join(lines, "\n"))
		runs = append(runs, runCount(summary.Finished, summary))
	}
	for _, column := range columns {
		row := []string{l.heading(column)}
		for _, summary := range a.Summaries {
			row = append(row, overviewCell(summary, column, true))
		}
		t.Add(row...)
	}
	if a.incomplete {
		t.Add(runs...)
	}
	return t
}

func (a *Analysis) rowForEachCondition(columns record.Columns, conditions []int, l layout, withFirst bool) table.Table {
	t := keyedTable(a.factors)
	if a.incomplete {
		t.Header = append(t.Header, "runs")
		t.Labels++
	}
	for _, column := range columns {
		t.Header = append(t.Header, l.heading(column))
	}
	for _, c := range conditions {
		summary := a.Summaries[c]
		row := keyedRow(a.factors, c)
		if a.incomplete {
			row = append(row, runCount(summary.Finished, summary))
		}
		for _, column := range columns {
			row = append(row, overviewCell(summary, column, withFirst))
		}
		t.Add(row...)
	}
	return t
}

// overviewCell writes how a column ended and, if asked, how it began.
func overviewCell(s statistics.Summary, column record.Column, withFirst bool) string {
	at := s.Place(column.Name)
	if at < 0 {
		return ""
	}
	last := s.Last[at]
	text := endingText(s, column)
	switch {
	case column.Unit == record.Items:
		text = meanCount(last)
	case column.Variant == record.Ceiling:
		text = number(last.Mean())
	case withFirst && s.FirstAt[at] < s.LastAt[at]:
		text = meanText(s.First[at]) + " → " + text
	}
	if last.N > 0 && last.N < s.Finished {
		text += " (" + Plural(last.N, "run") + ")"
	}
	agents := someAgents(s, column)
	if agents != "" {
		text += " (" + agents + ")"
	}
	if s.LastAt[at] != s.Generations && column.Variant != record.Heard {
		text += " @" + strconv.Itoa(s.LastAt[at])
	}
	return text
}

func meanCount(s statistics.Sample) string {
	return strings.TrimSuffix(strconv.FormatFloat(s.Mean(), 'f', 1, 64), ".0")
}

// someAgents says how many of a run's agents have a value for a measure at the end, unless that is known
// to be all. The size of a part, or of a population with a schedule, is not known.
func someAgents(s statistics.Summary, column record.Column) string {
	if column.Variant != "" || column.Gene != "" {
		return ""
	}
	defined := s.Like(statistics.Variant(column, record.Agents))
	size := s.FounderCount()
	switch {
	case defined.N == 0:
		return ""
	case !column.OfWhole() || s.Changes != nil:
		return meanCount(defined) + " of the agents"
	case defined.Mean() == float64(size):
		return ""
	}
	return meanCount(defined) + " of " + Plural(size, "agent")
}

// endingText is the last mean of a column, or else the words that stand in its place.
func endingText(s statistics.Summary, column record.Column) string {
	w := weaknessOf(s, column)
	if w != "" {
		return string(w)
	}
	last := s.Of(column.Name)
	if last.N == 0 {
		return noMean
	}
	return estimate(last)
}

// noMean stands for a sample that was taken, but has no mean.
const noMean = "none"

func meanText(s statistics.Sample) string {
	if s.N == 0 {
		return noMean
	}
	return number(s.Mean())
}
