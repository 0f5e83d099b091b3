package report

import (
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"strconv"

	"patois/core/profile"
	"patois/core/report/table"
	"patois/core/results"
)

// This file gives a learner's profile as text, as CSV and as JSON.

// ProfileFile is the table in a profile's folder.
const ProfileFile = "profile.csv"

// ProfileText is what a terminal shows of a profile.
func ProfileText(p *profile.Profile) string {
	return joinBlocks(profileOverview(p).String(), paragraphText(profileFinding(p)), notesText(profileNotes(p)))
}

// profileData has a row for each task and learner.
func profileData(p *profile.Profile) dataTable {
	t := dataTable{
		header: []string{"task", "learner", "mean", "low", "high", "unit", "replicates", "status", "remark", "results"},
	}
	for _, o := range p.Outcomes {
		for _, row := range o.Rows() {
			t.add([]any{
				o.Name, row.Learner, row.Mean, row.Low, row.High,
				unitOf(o.Task), o.Replicates, string(row.Status), row.Remark, row.Dir,
			})
		}
	}
	return t
}

// ProfileJSON returns every number of a profile, as the fields of an object. A caller may add its own.
func ProfileJSON(p *profile.Profile) map[string]any {
	return map[string]any{
		"name":    p.Learner,
		"dir":     p.Dir,
		"notes":   profileNotes(p),
		"finding": profileFinding(p),
		"profile": profileData(p).objects(),
	}
}

// WriteProfileTable writes profile.csv.
func WriteProfileTable(p *profile.Profile) error {
	return results.WriteBytes(filepath.Join(p.Dir, ProfileFile), profileData(p).csv())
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
	for _, o := range p.Outcomes {
		for _, row := range o.Rows() {
			names = append(names, row.Learner)
		}
	}
	names = unique(names)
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
	var notes []string
	for _, o := range p.Outcomes {
		notes = append(notes, o.Notes...)
	}
	return append([]string{}, unique(notes)...) // none is [] in JSON
}
