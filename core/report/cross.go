package report

import (
	"fmt"
	"slices"

	"patois/core/record"
	"patois/core/report/figure"
	"patois/core/report/table"
	"patois/core/statistics"
)

// maxCrosses bounds the points of a sweep whose matrices are shown.
const maxCrosses = 4

var (
	diversity      = record.Column{Measure: "diversity"}
	diversityHeard = statistics.Variant(diversity, record.Heard)
)

// A matrix has a row for each language, any unevolved one first, and a column for each pupil.
type matrix struct {
	// where names the point of the sweep.
	where, measure    string
	languages, pupils []string
	cells             [][]statistics.Sample
}

// matrix returns that of one measure: learnability or overacceptance.
func (a *Analysis) matrix(cross statistics.Cross, measure string) matrix {
	first := cross.Languages[0]
	m := matrix{
		where:   describe(a.swept(), first.Summary.Index),
		measure: measure,
		pupils:  mapEach(first.Lessons, func(lesson statistics.Lesson) string { return lesson.Pupil }),
	}
	unevolved := func(pupil string) statistics.Sample {
		// Founders restored from a state differ by learner, so a pupil's own runs serve where it has any.
		own := slices.IndexFunc(cross.Languages, func(l statistics.Language) bool { return l.Teacher == pupil })
		return cross.Languages[max(own, 0)].Summary.OfPupil(pupil, measure, record.Unevolved)
	}
	if hasUnevolved(cross) {
		m.languages = append(m.languages, "unevolved")
		m.cells = append(m.cells, mapEach(m.pupils, unevolved))
	}
	for _, language := range cross.Languages {
		m.languages = append(m.languages, "of "+language.Teacher)
		taught := func(pupil string) statistics.Sample {
			return language.Summary.OfPupil(pupil, measure, record.Taught)
		}
		m.cells = append(m.cells, mapEach(m.pupils, taught))
	}
	return m
}

// hasUnevolved reports whether the founders had a language, to compare the later ones with.
func hasUnevolved(cross statistics.Cross) bool {
	return cross.Languages[0].Summary.Source != record.FromNothing
}

func (m matrix) table() table.Table {
	t := table.Table{
		Title:  fmt.Sprintf("The %s of each language, taught to each learner", m.measure),
		Header: append([]string{"language"}, m.pupils...),
		Labels: 1,
	}
	if m.where != "" {
		t.Title += ", with " + m.where
	}
	t.Title += "."
	for i, language := range m.languages {
		t.Add(append([]string{language}, mapEach(m.cells[i], estimate)...)...)
	}
	return t
}

func (m matrix) figure() *pageFigure {
	chart := figure.Heat{
		Title: m.where, X: "taught to", Y: "language", Columns: m.pupils, Rows: m.languages,
		Value: figure.Axis{Label: m.measure, Share: true},
	}
	for _, cells := range m.cells {
		chart.Cells = append(chart.Cells, mapEach(cells, statistics.Sample.Mean))
	}
	caption := m.measure + " of the founders' language, and of the language that each learner made of it, " +
		"when taught to each learner."
	return &pageFigure{Name: "cross-" + m.measure + "-" + m.where, Caption: caption, chart: chart}
}

// crossTables returns the matrices of learnability and of overacceptance.
func (a *Analysis) crossTables() []table.Table {
	var tables []table.Table
	for _, cross := range statistics.Thin(a.Crosses, maxCrosses) {
		learnability := a.matrix(cross, statistics.Learnability).table()
		tables = append(tables, withGains(learnability, cross), a.matrix(cross, statistics.Overacceptance).table())
	}
	left := len(a.Crosses) - maxCrosses
	if left > 0 {
		note := fmt.Sprintf("summary.csv has %s of the sweep.", Plural(left, "more point"))
		tables[len(tables)-1].Notes = []string{note}
	}
	return tables
}

// withGains marks the clear gains and losses in a table of learnability. It also adds each language's
// diversity, as a small language is easy for anyone.
func withGains(t table.Table, cross statistics.Cross) table.Table {
	first := cross.Languages[0].Summary
	t.Header = append(t.Header, "its diversity")
	evolved := t.Rows
	if hasUnevolved(cross) {
		t.Rows[0] = append(t.Rows[0], number(first.Like(diversityHeard).Mean()))
		evolved = t.Rows[1:]
	}
	for i, language := range cross.Languages {
		row := evolved[i]
		for pupil, lesson := range language.Lessons {
			if lesson.Gain.Clear && lesson.Gain.Paired.Mean() > 0 {
				row[1+pupil] += " +"
			} else if lesson.Gain.Clear {
				row[1+pupil] += " −"
			}
		}
		evolved[i] = append(row, number(language.Summary.Like(diversity).Mean()))
	}
	if first.Finished > 1 && hasUnevolved(cross) {
		t.Notes = []string{
			"+ and − mark a clear difference from the unevolved language (paired, with Holm's correction).",
		}
	}
	t.Trim()
	return t
}

// crossFinding says whether each learner's language grew easier, for itself and for the others.
func (a *Analysis) crossFinding() []string {
	var paragraphs []string
	for _, cross := range statistics.Thin(filter(a.Crosses, hasUnevolved), 2) {
		for _, language := range statistics.Thin(cross.Languages, fewConditions) {
			s := language.Summary
			text := fmt.Sprintf("Under %s, the language became %s.", a.label(s.Index), gainsText(language.Lessons))
			if shrank(s) {
				text += fmt.Sprintf(" It also shrank, from %.1f bits to %.1f.",
					s.Like(diversityHeard).Mean(), s.Like(diversity).Mean())
			}
			paragraphs = append(paragraphs, text)
		}
	}
	return paragraphs
}

// shrank reports whether a language lost over a bit of diversity that the estimate could have shown.
func shrank(s statistics.Summary) bool {
	before := s.Like(diversityHeard).Mean()
	ceiling := s.Like(statistics.Variant(diversity, record.Ceiling))
	if ceiling.N > 0 {
		before = min(before, ceiling.Mean())
	}
	return s.Like(diversity).Mean() < before-1
}

func gainsText(lessons []statistics.Lesson) string {
	var easier, harder, parts []string
	for _, lesson := range lessons {
		gain := lesson.Gain.Paired.Mean()
		if lesson.Gain.Clear && gain > 0 {
			easier = append(easier, fmt.Sprintf("%s (+%s)", lesson.Pupil, number(gain)))
		} else if lesson.Gain.Clear {
			harder = append(harder, fmt.Sprintf("%s (%s)", lesson.Pupil, number(gain)))
		}
	}
	if easier != nil {
		parts = append(parts, "more learnable for "+listOf(easier))
	}
	if harder != nil {
		parts = append(parts, "less learnable for "+listOf(harder))
	}
	if parts == nil {
		return "not clearly more or less learnable for anyone"
	}
	return listOf(parts)
}

func (a *Analysis) crossSection() section {
	sec := section{Title: "Cross-learnability", Tables: a.crossTables()}
	for _, cross := range statistics.Thin(a.Crosses, maxCrosses) {
		sec.Figures = append(sec.Figures,
			a.matrix(cross, statistics.Learnability).figure(), a.matrix(cross, statistics.Overacceptance).figure())
	}
	return sec
}
