package statistics

import (
	"io"
	"path/filepath"
	"slices"
	"strconv"

	"patois/core/results"
	"patois/core/scheduler"
)

// A Summary is the last generation of one condition, over its replicates.
type Summary struct {
	results.Condition
	// Last has a sample for each of the condition's columns.
	Last []Sample
	// Finished and Failures account for the runs that have ended.
	Finished int
	Failures []Failure
	Seconds  float64
}

// A Failure is that of one replicate.
type Failure struct {
	Replicate int `json:"replicate"`
	scheduler.Failure
}

// Summarise returns a summary of each condition.
func Summarise(f *results.Folder) ([]Summary, error) {
	summaries := make([]Summary, len(f.Conditions))
	for i, c := range f.Conditions {
		s := Summary{Condition: c, Last: make([]Sample, len(c.Columns))}
		for replicate := range f.Replicates {
			run, err := f.Read(c, replicate, func(generation int, values []float64) {
				for column := 0; generation == c.Generations && column < len(values); column++ {
					s.Last[column].Add(values[column])
				}
			})
			if err != nil {
				return nil, err
			}
			if s.Seconds += run.Seconds; run.State == results.Done {
				s.Finished++
			} else if run.Failure != nil {
				s.Failures = append(s.Failures, Failure{replicate, *run.Failure})
			}
		}
		summaries[i] = s
	}
	return summaries, nil
}

// WriteSummary writes summary.csv, with a line for each condition and measure.
func WriteSummary(f *results.Folder, summaries []Summary) error {
	return results.WriteFile(filepath.Join(f.Dir, results.SummaryFile), func(w io.Writer) error {
		header := slices.Concat([]string{"learner"}, f.Keys, []string{"generation", "measure", "runs", "failed", "mean", "standard_error", "low", "high"})
		lines := append(results.Line(header), '\n')
		for _, s := range summaries {
			for i, sample := range s.Last {
				lines = append(lines, results.Line(slices.Concat([]string{s.Learner}, s.Values, []string{
					strconv.Itoa(s.Generations), s.Columns[i], strconv.Itoa(sample.N), strconv.Itoa(len(s.Failures)),
				}))...)
				low, high := sample.Interval()
				for _, value := range []float64{sample.Mean(), sample.StandardError(), low, high} {
					lines = results.AppendNumber(append(lines, ','), value)
				}
				lines = append(lines, '\n')
			}
			if _, err := w.Write(lines); err != nil {
				return err
			}
			lines = lines[:0]
		}
		return nil
	})
}
