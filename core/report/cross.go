package report

import (
	"fmt"
	"slices"

	"github.com/dustin/go-humanize/english"

	"patois/core/report/figure"
	"patois/core/report/table"
	"patois/core/statistics"
)

// maxCrosses bounds the points of a sweep whose matrices are shown.
const maxCrosses = 4

// A matrix has a row for each language, the unevolved one first, and a column for each pupil.
type matrix struct {
	where, measure    string
	languages, pupils []string
	cells             [][]statistics.Sample
}

func (s *Study) matrices(cross statistics.Cross) []matrix {
	fill := func(measure string, mark func(statistics.Marks) statistics.Sample) matrix {
		m := matrix{where: describe(s.swept(), s.condition(cross.Languages[0].Summary)), measure: measure, languages: []string{"unevolved"}}
		m.cells = make([][]statistics.Sample, 1+len(cross.Languages))
		for i, lesson := range cross.Languages[0].Lessons {
			// Founders restored from a state differ by learner, so a pupil's own runs serve where it has any.
			if own := slices.IndexFunc(cross.Languages, func(l statistics.Language) bool { return l.Teacher == lesson.Pupil }); own >= 0 {
				lesson = cross.Languages[own].Lessons[i]
			}
			m.pupils, m.cells[0] = append(m.pupils, lesson.Pupil), append(m.cells[0], mark(lesson.Unevolved))
		}
		for row, language := range cross.Languages {
			m.languages = append(m.languages, "of "+language.Teacher)
			for _, lesson := range language.Lessons {
				m.cells[1+row] = append(m.cells[1+row], mark(lesson.Evolved))
			}
		}
		return m
	}
	return []matrix{
		fill("learnability", func(m statistics.Marks) statistics.Sample { return m.Learnability }),
		fill("overacceptance", func(m statistics.Marks) statistics.Sample { return m.Overacceptance }),
	}
}

// CrossTables returns the matrices of learnability and of overacceptance.
func (s *Study) CrossTables() (tables []table.Table) {
	for _, cross := range statistics.Thin(s.Crosses, maxCrosses) {
		for _, m := range s.matrices(cross) {
			t := table.Table{Header: append([]string{"language"}, m.pupils...), Labels: 1}
			if t.Title = fmt.Sprintf("The %s of each language, taught to each learner", m.measure); m.where != "" {
				t.Title += ", with " + m.where
			}
			t.Title += "."
			for row, language := range m.languages {
				t.Add(language)
				for _, cell := range m.cells[row] {
					t.Rows[row] = append(t.Rows[row], estimate(cell))
				}
			}
			if m.measure == "learnability" {
				markGains(&t, cross)
			}
			tables = append(tables, t)
		}
	}
	if left := len(s.Crosses) - maxCrosses; left > 0 {
		tables[len(tables)-1].Notes = []string{fmt.Sprintf("summary.csv has %s of the sweep.", Plural(left, "more point"))}
	}
	return tables
}

// markGains also adds each language's diversity, as a small language is easy for anyone.
func markGains(t *table.Table, cross statistics.Cross) {
	t.Header, t.Rows[0] = append(t.Header, "its diversity"), append(t.Rows[0], number(cross.Languages[0].Summary.Of("diversity_heard").Mean()))
	for row, language := range cross.Languages {
		for i, lesson := range language.Lessons {
			if lesson.Gain.Clear && lesson.Gain.Paired.Mean() > 0 {
				t.Rows[1+row][1+i] += " +"
			} else if lesson.Gain.Clear {
				t.Rows[1+row][1+i] += " −"
			}
		}
		t.Rows[1+row] = append(t.Rows[1+row], number(language.Summary.Of("diversity").Mean()))
	}
	if cross.Languages[0].Summary.Finished > 1 {
		t.Notes = []string{"+ and − mark a clear difference from the unevolved language (paired, with Holm's correction)."}
	}
	t.Trim()
}

// crossFinding says whether each learner's language grew easier, for itself and for the others.
func (s *Study) crossFinding() (sentences []string) {
	for _, cross := range statistics.Thin(s.Crosses, 2) {
		for _, language := range statistics.Thin(cross.Languages, fewConditions) {
			var easier, harder, parts []string
			for _, lesson := range language.Lessons {
				if gain := lesson.Gain.Paired.Mean(); lesson.Gain.Clear && gain > 0 {
					easier = append(easier, fmt.Sprintf("%s (+%s)", lesson.Pupil, number(gain)))
				} else if lesson.Gain.Clear {
					harder = append(harder, fmt.Sprintf("%s (%s)", lesson.Pupil, number(gain)))
				}
			}
			if easier != nil {
				parts = append(parts, "more learnable for "+english.WordSeries(easier, "and"))
			}
			if harder != nil {
				parts = append(parts, "less learnable for "+english.WordSeries(harder, "and"))
			}
			if parts == nil {
				parts = []string{"not clearly more or less learnable for anyone"}
			}
			sentence := fmt.Sprintf("Under %s, the language became %s.", s.label(s.condition(language.Summary)), english.WordSeries(parts, "and"))
			if before, after := language.Summary.Of("diversity_heard").Mean(), language.Summary.Of("diversity").Mean(); after < language.Summary.AsMeasured(before-1) {
				sentence += fmt.Sprintf(" It also shrank, from %.1f bits to %.1f.", before, after)
			}
			sentences = append(sentences, sentence)
		}
	}
	return sentences
}

func (s *Study) crossSection() section {
	sec := section{Title: "Cross-learnability", Tables: s.CrossTables()}
	for _, cross := range statistics.Thin(s.Crosses, maxCrosses) {
		for _, m := range s.matrices(cross) {
			chart := figure.Heat{Title: m.where, X: "taught to", Y: "language", Columns: m.pupils, Rows: m.languages, Value: figure.Axis{Label: m.measure, Share: true}}
			for _, cells := range m.cells {
				means := make([]float64, len(cells))
				for i, cell := range cells {
					means[i] = cell.Mean()
				}
				chart.Cells = append(chart.Cells, means)
			}
			caption := m.measure + " of the founders' language, and of the language that each learner made of it, when taught to each learner."
			sec.Figures = append(sec.Figures, &exhibit{Name: "cross-" + m.measure + "-" + m.where, Caption: caption, chart: chart})
		}
	}
	return sec
}
