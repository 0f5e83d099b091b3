package study

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"patois/core/report"
	"patois/core/results"
	"patois/core/scheduler"
	"patois/core/statistics"
)

// A Result is a results folder, analysed. It holds a file of the folder open until it is closed.
type Result struct {
	*report.Analysis
	RunCounts
}

// RunCounts has the numbers of runs that were finished for a result, and that were found done.
type RunCounts struct{ Computed, Reused int }

func runCountsOf(progress *scheduler.Progress) RunCounts {
	return RunCounts{Computed: int(progress.Finished.Load()), Reused: int(progress.Reused.Load())}
}

func (c *RunCounts) add(other RunCounts) {
	c.Computed += other.Computed
	c.Reused += other.Reused
}

// addedTo returns the fields of a JSON object, with those of the counts.
func (c RunCounts) addedTo(fields map[string]any) map[string]any {
	fields["computed"] = c.Computed
	fields["reused"] = c.Reused
	return fields
}

// Open analyses the runs that a folder holds. It writes nothing, and starts no plugin.
func Open(dir string, choice statistics.Choice) (*Result, error) {
	folder, err := results.Open(dir)
	if err != nil {
		return nil, BadInput(err)
	}
	defer folder.Close() // a later read opens its file again
	if err := refuseFit(folder); err != nil {
		return nil, BadInput(err)
	}
	if err := report.CheckChoice(folder.Manifest, choice); err != nil {
		return nil, BadInput(err)
	}
	result, err := analyse(folder, choice)
	if err != nil {
		return nil, err
	}
	for _, summary := range result.Summaries {
		result.Reused += summary.Finished
	}
	return result, nil
}

func analyse(folder *results.Folder, choice statistics.Choice) (*Result, error) {
	analysis, err := report.Analyse(folder, choice)
	if err != nil {
		return nil, err
	}
	return &Result{Analysis: analysis}, nil
}

// WriteReport writes the page, the figures and the ranking in the result's folder.
func (r *Result) WriteReport() error {
	unlock := results.Lock(r.Dir)
	defer unlock()
	return r.Write()
}

// JSON returns every number of the result, as the fields of an object.
func (r *Result) JSON() map[string]any { return r.addedTo(r.Analysis.JSON()) }

// Failure describes the failed runs of the picked learners, or is nil if there are none. It gives
// each distinct cause once, up to a few.
func (r *Result) Failure() error {
	const mostCauses = 5
	var causes, paragraphs []string
	failed := 0
	for _, summary := range r.Picked {
		failed += len(summary.Failures)
		for _, failure := range summary.Failures {
			cause := summary.Learner + failure.Message
			if len(causes) == mostCauses || slices.Contains(causes, cause) {
				continue
			}
			causes = append(causes, cause)
			paragraphs = append(paragraphs, fmt.Sprintf("%s, replicate %d, generation %d: %s",
				r.Title(summary.Condition), failure.Replicate, failure.Generation, failure.Message))
		}
	}
	if failed == 0 {
		return nil
	}
	total := report.Plural(len(r.Picked)*r.Replicates, "run")
	paragraphs = append(paragraphs, fmt.Sprintf("%d of %s failed. The same command tries them again.", failed, total))
	return errors.New(strings.Join(paragraphs, "\n\n"))
}

// CompareStored is [Open] for a ranking: it also writes the report with that ranking.
func (r *Runner) CompareStored(dir string, choice statistics.Choice) (*Result, error) {
	result, err := Open(dir, choice)
	if err != nil {
		return nil, err
	}
	r.warnOfReport(result.WriteReport())
	return result, nil
}

// warnOfReport takes the error of a report whose results are safely stored, so that the work can go on.
func (r *Runner) warnOfReport(err error) {
	if err != nil {
		r.notify("The report is incomplete: %v", err)
	}
}
