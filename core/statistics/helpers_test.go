package statistics

import (
	"math"
	"testing"

	"patois/core/record"
)

var none = math.NaN()

var (
	score          = record.Column{Name: "score", Measure: "score"}
	generalisation = record.Column{Name: Generalisation, Measure: Generalisation, Better: record.Higher}
	control        = record.Column{Name: "the control", Measure: Generalisation, Variant: record.Control}
	retention      = record.Column{Name: Retention, Measure: Retention, Better: record.Higher}
	overacceptance = record.Column{Name: Overacceptance, Measure: Overacceptance, Better: record.Lower}
	perplexity     = record.Column{Name: "perplexity", Measure: "perplexity", Better: record.Lower}
	impossible     = record.Column{Name: "no chance", Measure: "perplexity", Variant: record.Impossible}
)

// A fake is a condition whose runs are given by a function. A run with no rows has failed.
type fake struct {
	learner     string
	values      []string
	columns     record.Columns
	source      record.Source
	founders    map[string]int
	generations int
	recordEvery int
	genes       []record.Gene
	rows        func(replicate int) [][]float64
}

// A fakeFolder is a [Reader] of fakes, with their manifest and their summaries.
type fakeFolder struct {
	*record.Manifest
	fakes     map[*record.Experiment]fake
	summaries []Summary
}

func (f fakeFolder) Read(c record.Condition, replicate int, row func(int, []float64)) (record.Run, error) {
	rows := f.fakes[c.Experiment].rows(replicate)
	if rows == nil {
		return record.Run{State: record.Failed, Failure: &record.Failure{Message: "broke"}}, nil
	}
	for generation, values := range rows {
		if values != nil {
			row(generation, values)
		}
	}
	return record.Run{State: record.Done}, nil
}

func simulate(t *testing.T, replicates int, fakes ...fake) fakeFolder {
	t.Helper()
	folder := fakeFolder{Manifest: &record.Manifest{Replicates: replicates}, fakes: map[*record.Experiment]fake{}}
	for _, f := range fakes {
		e := &record.Experiment{
			Generations: f.generations, RecordEvery: max(1, f.recordEvery),
			Columns: f.columns, Founders: f.founders, Source: f.source, Genes: f.genes,
		}
		folder.fakes[e] = f
		condition := record.Condition{Learner: f.learner, Values: f.values, Experiment: e}
		folder.Conditions = append(folder.Conditions, condition)
	}
	summaries, err := Summarise(folder.Manifest, folder)
	if err != nil {
		t.Fatal(err)
	}
	folder.summaries = summaries
	return folder
}

// scoring is a learner with one score in each replicate.
func scoring(learner string, scores ...float64) fake {
	rows := func(replicate int) [][]float64 { return [][]float64{{scores[replicate]}} }
	return fake{learner: learner, columns: record.Columns{score}, rows: rows}
}

var byScore = Choice{By: score.Name}

func compared(t *testing.T, choice Choice, replicates int, fakes ...fake) []Comparison {
	t.Helper()
	folder := simulate(t, replicates, fakes...)
	comparisons, err := Compare(folder, folder.summaries, Criteria(folder.Manifest, choice))
	if err != nil {
		t.Fatal(err)
	}
	return comparisons
}

// ranked returns the first ranking of the first comparison.
func ranked(t *testing.T, choice Choice, replicates int, fakes ...fake) Ranking {
	t.Helper()
	return compared(t, choice, replicates, fakes...)[0].Rankings[0]
}
