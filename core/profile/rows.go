package profile

import (
	"fmt"
	"math"
	"strconv"

	"patois/core/record"
	"patois/core/statistics"
)

// Rows returns one for each learner in the results of the task's scenario. Their Dir is left empty.
func (t Task) Rows(m *record.Manifest, runs statistics.Reader) ([]Row, error) {
	var rows []Row
	for _, conditions := range byLearner(m) {
		row, err := t.row(conditions, m.Replicates, runs)
		if err != nil {
			return nil, err
		}
		row.Learner = conditions[0].Learner
		rows = append(rows, row)
	}
	return rows, nil
}

func byLearner(m *record.Manifest) [][]record.Condition {
	return statistics.Group(m.Conditions, func(c record.Condition) string { return c.Learner })
}

// Points returns those of an [Outcome].
func Points(m *record.Manifest) []string {
	if len(m.Keys) == 0 {
		return []string{""}
	}
	var points []string
	for _, c := range byLearner(m)[0] {
		points = append(points, c.Values[0])
	}
	return points
}

// row summarises one learner, which has a condition at each point of the sweep.
func (t Task) row(conditions []record.Condition, replicates int, runs statistics.Reader) (Row, error) {
	atPoints := make([]statistics.Sample, len(conditions))
	var combined statistics.Sample
	for replicate := range replicates {
		scores := make([]float64, len(conditions))
		for i, c := range conditions {
			generations, ending, err := read(runs, c, replicate)
			if err != nil {
				return Row{}, err
			}
			if ending.State != record.Done {
				return Unmeasured("", Failed, whyUnfinished(ending)), nil
			}
			scores[i] = t.score(generations)
			atPoints[i].Add(scores[i])
		}
		if !t.CountsSentences() {
			combined.Add(t.combine(scores))
		}
	}
	low, high := combined.Interval()
	row := Row{Status: Measured, Estimate: Estimate{combined.Mean(), low, high}}
	if t.CountsSentences() {
		sentences, err := sweptSentences(conditions)
		if err != nil {
			return Row{}, err
		}
		row = threshold(sentences, atPoints, t.Level)
	}
	row.Scores = atPoints
	return row, nil
}

// read returns the generations of a run, and how it ended.
func read(runs statistics.Reader, c record.Condition, replicate int) (run, record.Run, error) {
	var generations run
	ending, err := runs.Read(c, replicate, func(number int, values []float64) {
		if !c.Records(number) {
			return
		}
		g := generation{}
		for i, value := range values {
			if !math.IsNaN(value) {
				g[c.Columns[i].Name] = value
			}
		}
		generations = append(generations, g)
	})
	return generations, ending, err
}

func whyUnfinished(ending record.Run) string {
	if ending.Failure == nil {
		return "a run is not finished"
	}
	return ending.Failure.Message
}

func sweptSentences(conditions []record.Condition) ([]float64, error) {
	var sentences []float64
	for _, c := range conditions {
		number, err := strconv.ParseFloat(c.Values[0], 64)
		if err != nil {
			return nil, fmt.Errorf("the first swept key must be a number of sentences: %w", err)
		}
		sentences = append(sentences, number)
	}
	return sentences, nil
}
