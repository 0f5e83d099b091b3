package report

import (
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"patois/core/profile"
	"patois/core/report/table"
	"patois/core/results"
	"patois/core/statistics"
)

// This file gives a learner's profile as text, as CSV and as JSON.

// ProfileFile is the table in a profile's folder.
const ProfileFile = "profile.csv"

// ProfileText is what a terminal shows of a profile.
func ProfileText(p *profile.Profile) string {
	notes := mapEach(profileNotes(p), func(note string) string { return table.Paragraph("Note: " + note) })
	return joinBlocks(profileOverview(p).String(), paragraphText(profileFinding(p)), strings.Join(notes, ""))
}

// A profileLine is a line of profile.csv, and an object in JSON.
type profileLine struct {
	Task       string            `json:"task"`
	Learner    string            `json:"learner"`
	Mean       statistics.Number `json:"mean"`
	Low        statistics.Number `json:"low"`
	High       statistics.Number `json:"high"`
	Unit       string            `json:"unit"`
	Replicates int               `json:"replicates"`
	Status     profile.Status    `json:"status"`
	Remark     string            `json:"remark"`
	Results    string            `json:"results"`
}

func profileLines(p *profile.Profile) []profileLine {
	var lines []profileLine
	for _, o := range p.Outcomes {
		for _, row := range o.Rows() {
			lines = append(lines, profileLine{
				Task:       o.Name,
				Learner:    row.Learner,
				Mean:       statistics.Number(row.Mean),
				Low:        statistics.Number(row.Low),
				High:       statistics.Number(row.High),
				Unit:       unitOf(o.Task),
				Replicates: o.Replicates,
				Status:     row.Status,
				Remark:     row.Remark,
				Results:    row.Dir,
			})
		}
	}
	return lines
}

// ProfileJSON returns every number of a profile, as the fields of an object. A caller may add its own.
func ProfileJSON(p *profile.Profile) map[string]any {
	return map[string]any{
		"name":    p.Learner,
		"dir":     p.Dir,
		"notes":   profileNotes(p),
		"finding": profileFinding(p),
		"profile": profileLines(p),
	}
}

// WriteProfileTable writes profile.csv.
func WriteProfileTable(p *profile.Profile) error {
	header := []string{"task", "learner", "mean", "low", "high", "unit", "replicates", "status", "remark", "results"}
	lines := csvLine(header)
	for _, l := range profileLines(p) {
		lines = append(lines, csvLine(
			[]string{l.Task, l.Learner},
			csvNumbers(float64(l.Mean), float64(l.Low), float64(l.High)),
			[]string{l.Unit, strconv.Itoa(l.Replicates), string(l.Status), l.Remark, l.Results},
		)...)
	}
	return results.WriteBytes(filepath.Join(p.Dir, ProfileFile), lines)
}

func unitOf(task profile.Task) string {
	if task.CountsSentences() {
		return "sentences"
	}
	return "score"
}

// profileOverview has a row for each task, and a column for each learner.
func profileOverview(p *profile.Profile) table.Table {
	var names []string
	for _, line := range profileLines(p) {
		if !slices.Contains(names, line.Learner) {
			names = append(names, line.Learner)
		}
	}
	overview := table.Table{
		Title:  "each task's number; the fewest sentences and the highest score are the best",
		Header: append([]string{"task", "unit"}, names...),
		Labels: 2,
		Notes: []string{"Scores have a floor of 0 and are at most 1. A built-in learner has an empty cell where " +
			"it cannot take the task, or is there for another task alone."},
	}
	for _, o := range p.Outcomes {
		cells := make([]string, len(names))
		for _, row := range o.Rows() {
			cells[slices.Index(names, row.Learner)] = taskNumber(o, row)
		}
		overview.Add(append([]string{o.Name, unitOf(o.Task)}, cells...)...)
	}
	return overview
}

// taskNumber writes a row's mean, or else its status.
func taskNumber(o profile.Outcome, row profile.Row) string {
	switch {
	case row.Status != profile.Measured:
		return string(row.Status)
	case o.CountsSentences():
		return strconv.Itoa(int(math.Round(row.Mean)))
	}
	return number(row.Mean)
}

// taskInterval writes a row's interval, if it has one. One of sentences is rounded outwards.
func taskInterval(o profile.Outcome, row profile.Row) string {
	if !o.CountsSentences() || math.IsNaN(row.Low) {
		return between(row.Low, row.High)
	}
	low := fmt.Sprint(math.Floor(row.Low))
	if row.Low == 0 {
		low = "under " + o.Points[0]
	}
	high := fmt.Sprint(math.Ceil(row.High))
	if math.IsInf(row.High, 1) {
		high = "over " + o.Points[len(o.Points)-1]
	}
	return low + " to " + high
}

// profileNotes returns those of all tasks, each once.
func profileNotes(p *profile.Profile) []string {
	notes := []string{}
	for _, o := range p.Outcomes {
		for _, note := range o.Notes {
			if !slices.Contains(notes, note) {
				notes = append(notes, note)
			}
		}
	}
	return notes
}
