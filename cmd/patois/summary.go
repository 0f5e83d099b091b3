package main

import (
	"errors"
	"fmt"
	"math"
	"os"
	"slices"
	"strings"
	"text/tabwriter"

	"patois/core/statistics"
)

func printSummary(done *outcome) error {
	if asJSON {
		return printJSON(done.summaryJSON())
	}
	fmt.Printf("%s: the last generation, as the mean of %s\n\n", done.Name, plural(done.Replicates, "replicate"))
	rows := [][]string{slices.Concat([]string{"learner"}, done.Keys)}
	for _, s := range done.summaries {
		rows = append(rows, slices.Concat([]string{s.Learner}, s.Values))
	}
	for _, column := range done.Columns() {
		rows[0] = append(rows[0], column)
		for i, s := range done.summaries {
			cell := ""
			if at := slices.Index(s.Columns, column); at >= 0 && s.Last[at].N > 0 {
				cell = fmt.Sprintf("%.3f", s.Last[at].Mean())
			}
			rows[i+1] = append(rows[i+1], cell)
		}
	}
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	for _, row := range rows {
		fmt.Fprintln(table, strings.Join(row, "\t"))
	}
	if err := table.Flush(); err != nil {
		return err
	}
	for _, note := range done.Notes {
		fmt.Println("Note:", note)
	}
	fmt.Printf("\n%s computed, %d reused. Results are in %s\n", plural(done.computed, "run"), done.reused, done.Dir)
	return nil
}

func (done *outcome) summaryJSON() any {
	type estimate struct {
		Mean          float64  `json:"mean"`
		StandardError *float64 `json:"standard_error"`
		Runs          int      `json:"runs"`
	}
	type condition struct {
		Learner  string               `json:"learner"`
		Values   map[string]string    `json:"values"`
		Measures map[string]estimate  `json:"measures"`
		Failures []statistics.Failure `json:"failures,omitempty"`
	}
	var conditions []condition
	for _, s := range done.summaries {
		c := condition{s.Learner, map[string]string{}, map[string]estimate{}, s.Failures}
		for i, key := range done.Keys {
			c.Values[key] = s.Values[i]
		}
		for i, sample := range s.Last {
			if e := (estimate{Mean: sample.Mean(), Runs: sample.N}); sample.N > 0 {
				if se := sample.StandardError(); !math.IsNaN(se) {
					e.StandardError = &se
				}
				c.Measures[s.Columns[i]] = e
			}
		}
		conditions = append(conditions, c)
	}
	return map[string]any{"name": done.Name, "dir": done.Dir, "computed": done.computed, "reused": done.reused, "notes": done.Notes, "conditions": conditions}
}

// failure describes the runs that failed, if any did: each distinct cause once, up to a few.
func (done *outcome) failure() error {
	const shown = 5
	var causes, lines []string
	failed := 0
	for _, s := range done.summaries {
		for _, f := range s.Failures {
			if failed++; len(causes) == shown || slices.Contains(causes, s.Learner+f.Message) {
				continue
			}
			run := s.Learner
			for i, key := range done.Keys {
				run += ", " + key + "=" + s.Values[i]
			}
			causes = append(causes, s.Learner+f.Message)
			lines = append(lines, fmt.Sprintf("%s, replicate %d, generation %d: %s", run, f.Replicate, f.Generation, f.Message))
		}
	}
	if failed == 0 {
		return nil
	}
	total := len(done.summaries) * done.Replicates
	return errors.New(strings.Join(append(lines, fmt.Sprintf("%d of %s failed. The same command tries them again.", failed, plural(total, "run"))), "\n\n"))
}
