package report

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"strconv"

	"patois/core/record"
	"patois/core/report/figure"
	"patois/core/report/table"
	"patois/core/statistics"
)

// maxRankingRows bounds the learners in the figure of a ranking.
const maxRankingRows = 24

// These stand beside retention: its two halves, and what shows that recall is not mere leniency.
var (
	sourceRecall    = record.Column{Measure: "source_recall"}
	sourcePrecision = record.Column{Measure: "source_precision"}
	overacceptance  = record.Column{Measure: statistics.Overacceptance}
)

// fileStem names a file of the nth comparison, as in "ranking" and "ranking-retention".
func (a *Analysis) fileStem(name string, n int) string {
	if n == 0 {
		return name
	}
	return name + "-" + a.Comparisons[n].Criterion.Column
}

// rankingTables returns the standings and any differences of the nth comparison, each of at most so many rows.
func (a *Analysis) rankingTables(n, rows int) []table.Table {
	return filter([]table.Table{
		cut(a.standingsTable(a.Comparisons[n], rows), rows, a.fileStem("ranking", n)+".csv"),
		cut(a.differencesTable(a.Comparisons[n]), rows, a.fileStem("differences", n)+".csv"),
	}, hasRows)
}

// cut keeps a table's first rows, and the columns that they fill. A file has the whole table.
func cut(t table.Table, rows int, file string) table.Table {
	t.Notes = append(t.Notes, leftOutNote(file+" has", leftOut{len(t.Rows) - rows, "row"})...)
	t.Rows = head(t.Rows, rows)
	t.Trim()
	return t
}

// standingsTable has a note for each remark on a learner in its first rows.
func (a *Analysis) standingsTable(comparison statistics.Comparison, rows int) table.Table {
	by := comparison.Criterion
	part := statistics.PartOf(by.Declared)
	recallHeading := cmp.Or(a.find(sourceRecall).Label, "source\nrecall")
	t := keyedTable(a.swept(), "rank", "learner", "mean", "95% interval", "ahead of\nits control",
		recallHeading, "source\nprecision", "over-\nacceptance", "runs", "compute")
	t.Labels += 2
	order := "highest"
	if by.Lowest {
		order = "lowest"
	}
	t.Title = fmt.Sprintf("Learners by %s, %s first.", a.scoreName(comparison), order)
	if meaning, known := scoreMeanings[by.Question]; known {
		t.Notes = append(t.Notes, meaning)
	}
	for _, ranking := range comparison.Rankings {
		for i, s := range ranking.Standings {
			var overControl, recall, precision, foils string
			if s.OverControl != nil {
				overControl = estimate(*s.OverControl)
			}
			if by.Question == statistics.Keeping {
				recall = number(s.Summary.Like(part.Column(sourceRecall)).Mean())
				precision = number(s.Summary.Like(part.Column(sourcePrecision)).Mean())
				foils = number(s.Summary.Like(part.Column(overacceptance)).Mean())
			}
			t.Add(keyedRow(a.swept(), s.Summary.Index,
				strconv.Itoa(i+1), s.Learner, number(s.Score.Mean()), between(s.Score.Interval()), overControl,
				recall, precision, foils, runCount(s.Score.N, s.Summary), duration(s.Seconds))...)
			if s.Remark != "" && len(t.Rows) <= rows {
				t.Notes = append(t.Notes, a.remarkSentence(s))
			}
		}
	}
	return t
}

// scoreMeanings says what the score behind each question is.
var scoreMeanings = map[statistics.Question]string{
	statistics.Learning: "Generalisation is the share of unheard sentences that an agent accepts, less the share " +
		"of their foils (near misses) that it accepts. Memorising scores 0, and so does accepting everything.",
	statistics.Keeping: "Retention is the harmonic mean of source recall (how much of the founders' language an " +
		"agent accepts) and source precision (how much of its speech is in that language).",
}

func (a *Analysis) remarkSentence(s statistics.Standing) string {
	if s.Last {
		return fmt.Sprintf("%s is listed last: %s.", a.label(s.Summary.Index), s.Remark)
	}
	return fmt.Sprintf("%s: %s.", a.label(s.Summary.Index), s.Remark)
}

func (a *Analysis) differencesTable(comparison statistics.Comparison) table.Table {
	t := keyedTable(a.swept(), "learners", "difference", "95% interval", "corrected p", "verdict")
	t.Labels++
	t.Title = fmt.Sprintf("Differences in %s, paired by replicate. p is corrected for %s, by Holm's method.",
		comparison.Criterion.Column, Plural(a.testedPairs(), "comparison"))
	if a.Replicates == 1 {
		t.Title = fmt.Sprintf("Differences in %s. One replicate gives no interval and no test.",
			comparison.Criterion.Column)
	}
	for _, ranking := range comparison.Rankings {
		condition := ranking.Standings[0].Summary.Index
		for _, p := range ranking.Pairs {
			if p.Paired.N > 0 {
				t.Add(keyedRow(a.swept(), condition, p.Above+" − "+p.Below, number(p.Paired.Mean()),
					between(p.Paired.Interval()), pValue(p.Adjusted), verdict(p.Difference))...)
			}
		}
	}
	return t
}

// testedPairs is the size of the family that all comparisons share.
func (a *Analysis) testedPairs() int {
	tested := 0
	for _, comparison := range a.Comparisons {
		for _, ranking := range comparison.Rankings {
			tested += len(filter(ranking.Pairs, func(p statistics.Pair) bool { return p.Paired.N > 1 }))
		}
	}
	return tested
}

func verdict(d statistics.Difference) string {
	switch {
	case d.Clear:
		return "clear difference"
	case d.Paired.N < 2:
		return "too few runs to say"
	}
	return "no clear difference"
}

// rankingSections has one for each comparison, unless a lone learner is ranked only by default.
func (a *Analysis) rankingSections() []section {
	if !a.hasRivals() && !a.isChosen() {
		return nil
	}
	var sections []section
	for n, comparison := range a.Comparisons {
		sec := section{Title: "Ranking", Tables: a.rankingTables(n, pageRows), Figures: a.rankingFigures(n)}
		if question := comparison.Criterion.Question; question != "" {
			sec.Title += ": " + string(question) + "?"
		}
		sections = append(sections, sec)
	}
	return sections
}

// rankingFigures draws the scores of the nth comparison: best first or, in a sweep, across the conditions.
func (a *Analysis) rankingFigures(n int) []*pageFigure {
	comparison := a.Comparisons[n]
	name := a.fileStem("ranking", n)
	column := comparison.Criterion.Declared
	axis := figure.Axis{Label: a.proseName(column), Floor: statistics.HasFloor(column)}
	if len(comparison.Rankings) > 1 {
		score := a.newQuantity("", figure.Simulated)
		for _, ranking := range comparison.Rankings {
			for _, s := range ranking.Standings {
				score.points[s.Summary.Index] = point(0, s.Score)
			}
		}
		return a.across(spread{name: name, axis: axis, when: rankedWhen(comparison), quantities: []quantity{score}})
	}

	standings := comparison.Rankings[0].Standings
	if standings[0].Score.N == 0 {
		return nil
	}
	var rows []string
	var dots figure.Series
	controls := figure.Series{Label: referenceLabels[record.Control], Role: figure.Reference}
	for row, s := range head(standings, maxRankingRows) {
		rows = append(rows, s.Learner)
		if s.Last {
			rows[row] += " (listed last)"
		}
		dots.Points = append(dots.Points, point(float64(row), s.Score))
		if s.OverControl != nil {
			controls.Points = append(controls.Points, exact(float64(row), s.Score.Mean()-s.LeadOverControl()))
		}
	}
	chart := figure.Dots{Rows: rows, Value: axis, Series: []figure.Series{dots}}
	if controls.Points != nil {
		chart.Series = append(chart.Series, controls)
	}
	caption := fmt.Sprintf("%s: %s.", a.scoreName(comparison), a.method())
	return []*pageFigure{{Name: name, Caption: caption, chart: chart}}
}

// paperFiles returns some tables as Markdown and as LaTeX, by the names of their files.
func paperFiles(stem string, tables []table.Table) map[string][]byte {
	return map[string][]byte{
		stem + ".md":  []byte(joinBlocks(mapEach(tables, table.Table.Markdown)...)),
		stem + ".tex": []byte(joinBlocks(mapEach(tables, table.Table.LaTeX)...)),
	}
}

// rankingFiles returns each comparison in full, as CSV, Markdown and LaTeX.
func (a *Analysis) rankingFiles() map[string][]byte {
	files := map[string][]byte{}
	for n, comparison := range a.Comparisons {
		tables := a.rankingTables(n, math.MaxInt)
		tables[0].Notes = append(tables[0].Notes, a.Notes...)
		stem := a.fileStem("ranking", n)
		maps.Copy(files, paperFiles(stem, tables))
		files[stem+".csv"] = a.standingsData(comparison).csv()
		files[a.fileStem("differences", n)+".csv"] = a.differencesData(comparison).csv()
	}
	return files
}
