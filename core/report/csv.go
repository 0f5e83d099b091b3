package report

import (
	"cmp"
	"io"
	"path/filepath"
	"slices"

	"patois/core/results"
	"patois/core/statistics"
)

// WriteSummary writes summary.csv, with a line for each condition and measure.
func (a *Analysis) WriteSummary() error {
	return results.WriteFile(filepath.Join(a.Dir, results.SummaryFile), func(w io.Writer) error {
		header := []string{"generation", "measure", "runs", "failed", "mean", "standard_error", "low", "high", "remark"}
		if _, err := w.Write(csvLine([]any{"learner"}, textCells(a.Keys), textCells(header))); err != nil {
			return err
		}
		for _, s := range a.Summaries {
			for place := range s.Columns {
				if _, err := w.Write(summaryLine(s, place)); err != nil {
					return err
				}
			}
		}
		return nil
	})
}

func summaryLine(s statistics.Summary, place int) []byte {
	sample := s.Last[place]
	low, high := sample.Interval()
	return csvLine([]any{s.Learner}, textCells(s.Values), []any{
		s.LastAt[place], s.Columns[place].Name, sample.N, len(s.Failures),
		sample.Mean(), sample.StandardError(), low, high, columnRemark(s, place),
	})
}

// columnRemark says why the last sample of one of a condition's columns is empty, or says little.
func columnRemark(s statistics.Summary, place int) string {
	column := s.Columns[place]
	agents := someAgents(s, column)
	if agents != "" {
		return agents + " had a value"
	}
	return cmp.Or(s.WhyEmpty(column, s.Last[place]), string(weaknessOf(s, column)))
}

// standingsData has a row for each learner at each point, best first.
func (a *Analysis) standingsData(comparison statistics.Comparison) dataTable {
	t := dataTable{header: slices.Concat(a.Keys, []string{
		"learner", "by", "listed_last", "remark",
		"rank", "generation", "runs", "failed", "mean", "low", "high", "seconds",
	})}
	for _, ranking := range comparison.Rankings {
		for i, s := range ranking.Standings {
			low, high := s.Score.Interval()
			t.add(textCells(ranking.Values), []any{
				s.Learner, comparison.Criterion.Column, s.Last, s.Remark,
				i + 1, ranking.Generation, s.Score.N, s.Failed, s.Score.Mean(), low, high, s.Seconds,
			})
		}
	}
	return t
}

// differencesData has a row for each pair of learners at each point.
func (a *Analysis) differencesData(comparison statistics.Comparison) dataTable {
	header := []string{"above", "below", "verdict", "pairs", "difference", "low", "high", "p", "p_holm"}
	t := dataTable{header: slices.Concat(a.Keys, header)}
	for _, ranking := range comparison.Rankings {
		for _, p := range ranking.Pairs {
			t.add(textCells(ranking.Values), []any{p.Above, p.Below, verdict(p.Difference)},
				sampleCells(p.Paired), []any{float64(p.P), float64(p.Adjusted)})
		}
	}
	return t
}
