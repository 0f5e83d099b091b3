package report

import (
	"fmt"
	"path"
	"slices"
	"strconv"

	"patois/core/profile"
	"patois/core/record"
	"patois/core/report/figure"
	"patois/core/report/table"
	"patois/core/results"
)

// WriteProfilePage writes a profile's report.html, and each of its figures as SVG and PDF.
func WriteProfilePage(p *profile.Profile) error {
	overview := profileOverview(p)
	sections := []section{{Title: "All tasks", Tables: []table.Table{overview}}}
	names := overview.Header[overview.Labels:]
	for _, o := range p.Outcomes {
		sections = append(sections, taskSection(o, names))
	}
	return page{
		Title:       "Profile of " + p.Learner,
		Description: "How it does in the standard tasks, beside the built-in learners. There is no overall score.",
		Finding:     profileFinding(p),
		Notes:       profileNotes(p),
		Size:        Plural(len(p.Outcomes), "task") + ". A range is a 95% interval over replicates.",
		Sections:    sections,
		Command:     shellCommand(p.Command),
		Origin:      "Patois " + p.Build + ". Each task's reports have its scenario.",
	}.write(p.Dir, map[string][]byte{}, false)
}

// taskSection shows one task. A learner's place among the names gives its colour.
func taskSection(o profile.Outcome, names []string) section {
	sec := section{
		Title:   o.Question,
		Text:    o.Method,
		Figures: []*pageFigure{taskFigure(o, names)},
		Tables:  []table.Table{taskTable(o)},
	}
	if o.Own.Dir != "" {
		sec.Links = append(sec.Links, link{"The report of " + o.Own.Learner, path.Join(o.Own.Dir, results.ReportFile)})
	}
	builtIn := path.Join(o.BuiltIn[0].Dir, results.ReportFile)
	sec.Links = append(sec.Links, link{"The report of the built-in learners", builtIn})
	if len(o.Points) > 1 {
		sec.Folded = append(sec.Folded, pointTable(o))
	}
	if o.Own.Status == profile.Failed {
		failure := table.Table{Title: "Why " + o.Own.Learner + " failed", Header: []string{"message"}}
		failure.Add(o.Own.Remark)
		sec.Folded = append(sec.Folded, failure)
	}
	return sec
}

// taskTable has each learner's number.
func taskTable(o profile.Outcome) table.Table {
	t := table.Table{
		Title:  fmt.Sprintf("%s: %s", o.Name, Plural(o.Replicates, "replicate")),
		Header: []string{"learner", unitOf(o.Task), "95% interval"},
		Labels: 1,
	}
	for _, row := range o.Rows() {
		t.Add(row.Learner, taskNumber(o, row), taskInterval(o, row))
		if row.Remark != "" {
			t.Notes = append(t.Notes, fmt.Sprintf("%s: %s.", row.Learner, briefRemark(row)))
		}
	}
	t.Trim()
	return t
}

// scoredRows returns those whose runs all finished.
func scoredRows(o profile.Outcome) []profile.Row {
	return filter(o.Rows(), func(row profile.Row) bool { return row.Scores != nil })
}

// pointTable has each learner's score at each point of the sweep.
func pointTable(o profile.Outcome) table.Table {
	t := table.Table{Title: capital(o.Score) + ", by " + o.Axis, Header: []string{o.Axis}, Labels: 1}
	rows := scoredRows(o)
	for _, row := range rows {
		t.Header = append(t.Header, row.Learner)
	}
	for i, value := range o.Points {
		cells := mapEach(rows, func(row profile.Row) string { return estimate(row.Scores[i]) })
		t.Add(append([]string{value}, cells...)...)
	}
	return t
}

// taskFigure draws the scores: as curves over three numbers or more, and otherwise with a row for each point.
func taskFigure(o profile.Outcome, names []string) *pageFigure {
	xs, isCurve := pointPositions(o)
	var series []figure.Series
	for _, row := range scoredRows(o) {
		s := figure.Series{Label: row.Learner, Style: slices.Index(names, row.Learner)}
		for i, score := range row.Scores {
			s.Points = append(s.Points, point(xs[i], score))
		}
		series = append(series, s)
	}
	scores := figure.Axis{Label: o.Score, Floor: true}
	f := &pageFigure{Name: o.Name, Caption: "The mean score over replicates, with its 95% interval."}
	if !isCurve {
		f.chart = figure.Dots{Rows: pointLabels(o), Value: scores, Series: series}
		return f
	}
	slices.Reverse(series) // the profiled learner is drawn on top
	if o.CountsSentences() {
		level := []figure.Point{exact(xs[0], o.Level), exact(xs[len(xs)-1], o.Level)}
		series = append(series, figure.Series{
			Label: "level to reach", Role: figure.Reference, Points: level, Style: figure.Colours - 1,
		})
	}
	swept := figure.Axis{Label: o.Axis, Log: o.CountsSentences()}
	f.chart = figure.Lines{X: swept, Y: scores, Series: series, Sparse: true}
	return f
}

// pointPositions returns the swept numbers if they make a curve, and otherwise 0, 1 and so on.
func pointPositions(o profile.Outcome) (xs []float64, isCurve bool) {
	numbers, _ := record.ParseNumbers(o.Points)
	if len(numbers) >= 3 {
		return numbers, true
	}
	for i := range o.Points {
		xs = append(xs, float64(i))
	}
	return xs, false
}

// pointLabels names the rows of a figure, as in "30 pairs heard". A value that is no number names itself.
func pointLabels(o profile.Outcome) []string {
	return mapEach(o.Points, func(value string) string {
		_, err := strconv.ParseFloat(value, 64)
		if err != nil {
			return value
		}
		return value + " " + o.Axis
	})
}
