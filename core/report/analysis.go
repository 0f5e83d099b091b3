// Package report turns stored results into a finding, tables and figures, and gives them as text for
// a terminal, as JSON, as a page and as files for a paper. docs/comparing.md describes what a reader gets.
package report

import (
	"slices"

	"patois/core/record"
	"patois/core/results"
	"patois/core/statistics"
)

// An Analysis is a folder of results, with all that is worked out from its runs.
type Analysis struct {
	*results.Folder
	// Summaries has one for each condition, and Picked those of the learners that were chosen.
	Summaries, Picked []statistics.Summary
	// Comparisons, Invasions, Crosses and Consensuses are those of the picked learners. Each may be empty.
	Comparisons []statistics.Comparison
	Invasions   []statistics.Invasion
	Crosses     []statistics.Cross
	Consensuses []statistics.Consensus

	choice statistics.Choice
	design
	// taken lists the columns that have a value in some condition, but for unpublished shares of genes' values.
	// columns has those of the whole population that are worth showing, and mainScores the first of each
	// probe, which sums it up.
	taken, columns, mainScores record.Columns
	extents                    map[string]extent
	// incomplete is whether any run has failed, or is still to do.
	incomplete bool
	// predicted and published are curves to draw over the results, by the name of their column.
	predicted, published map[string][]record.Curve
	// histories keeps those that have been read, by experiment.
	histories map[string]statistics.History
	// faults are what kept something out of the report.
	faults []error
}

// Analyse summarises each condition of a folder, and works out its rankings and other comparisons.
// A ranking whose column was not measured is no error: the finding says why it is missing.
func Analyse(f *results.Folder, choice statistics.Choice) (*Analysis, error) {
	summaries, err := statistics.Summarise(f.Manifest, f)
	if err != nil {
		return nil, err
	}
	a := &Analysis{
		Folder:    f,
		Summaries: summaries,
		choice:    choice,
		design:    newDesign(f.Manifest),
		histories: map[string]statistics.History{},
	}
	a.findColumns()
	a.incomplete = slices.ContainsFunc(summaries, func(s statistics.Summary) bool { return s.Finished < f.Replicates })
	a.Picked = filter(summaries, func(s statistics.Summary) bool { return choice.Includes(s.Learner) })
	criteria := filter(statistics.Criteria(f.Manifest, choice), statistics.Criterion.Measured)
	if len(a.Picked) > 0 && !a.hasRivals() && !a.isChosen() {
		// With no rival, only a score that has a floor says more than the summary does.
		criteria = filter(criteria, func(c statistics.Criterion) bool { return c.Question != "" })
	}

	a.Comparisons, err = statistics.Compare(f, a.Picked, criteria)
	if err != nil {
		return nil, err
	}
	a.Invasions, err = statistics.Invasions(f, a.Picked)
	if err != nil {
		return nil, err
	}
	a.Crosses, err = statistics.Crosses(f, a.Picked)
	if err != nil {
		return nil, err
	}
	a.Consensuses, err = statistics.Consensuses(f, a.Picked)
	if err != nil {
		return nil, err
	}
	return a, nil
}

// generations returns the most that any condition runs.
func (a *Analysis) generations() int {
	most := 0
	for _, c := range a.Conditions {
		most = max(most, c.Generations)
	}
	return most
}

// hasRivals reports whether picked learners have their own populations side by side.
func (a *Analysis) hasRivals() bool {
	first := a.Picked[0]
	return slices.ContainsFunc(a.Picked[1:], func(s statistics.Summary) bool {
		return slices.Equal(s.Values, first.Values)
	})
}

// history reads a condition's runs once. If they cannot be read, it is empty.
func (a *Analysis) history(condition int) statistics.History {
	summary := a.Summaries[condition]
	if history, known := a.histories[summary.Key]; known {
		return history
	}
	history, err := statistics.Trace(a.Folder, summary)
	if err != nil {
		a.faults = append(a.faults, err)
	}
	a.histories[summary.Key] = history
	return history
}
