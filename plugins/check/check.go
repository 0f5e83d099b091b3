// Package check is the conformance suite. It finds the faults in a learner that would make a
// simulation's numbers wrong without making it fail.
package check

import (
	"context"
	"slices"

	"patois/learners"
)

// A Status is the outcome of one rule.
type Status string

// The outcomes.
const (
	Passed  Status = "ok"
	Failed  Status = "FAILED"
	Skipped Status = "skipped"
)

// A Result says whether a plugin keeps one rule and, if not, how to mend it.
type Result struct {
	Rule    string `json:"rule"`
	Status  Status `json:"status"`
	Problem string `json:"problem,omitempty"`
	Fix     string `json:"fix,omitempty"`
}

// A Report has a result for each rule, and the performance of a plugin that can learn at all.
type Report struct {
	Results     []Result     `json:"results"`
	Performance *Performance `json:"performance,omitempty"`
}

// Failures returns the results of the rules that were broken.
func (r Report) Failures() []Result {
	return slices.DeleteFunc(slices.Clone(r.Results), func(result Result) bool { return result.Status != Failed })
}

// A Refusal is the error of a learner that does not open with the sample.
type Refusal struct{ error }

func (r Refusal) Unwrap() error { return r.error }

// Run puts a plugin through every rule, and calls each, if it is not nil, with every result as it
// comes. A broken rule is no error; a plugin that does not start or open is.
func Run(
	ctx context.Context, launch learners.Launcher, spec learners.Spec, sample Sample, each func(Result),
) (Report, error) {
	s, err := newSuite(ctx, launch, spec, sample)
	if err != nil {
		return Report{}, err
	}
	defer s.stop()

	var report Report
	for i, rule := range rulesFor(s.info, sample) {
		result := s.apply(rule)
		if ctx.Err() != nil {
			return report, ctx.Err()
		}
		report.Results = append(report.Results, result)
		if each != nil {
			each(result)
		}
		if result.Status == Failed && i == 0 {
			return report, nil // every other rule would fail for the same reason
		}
		if result.Status == Failed && rule.withdraw != nil {
			rule.withdraw(&s.info)
		}
	}
	err = s.try(s.samples[0], func(d *driver) { report.Performance = timeCalls(d) })
	if err != nil && len(report.Failures()) > 0 {
		report.Performance = nil
		return report, nil // a broken rule has shown the cause already
	}
	return report, err
}

// T is the part of [testing.T] that [Test] needs.
type T interface {
	Helper()
	Context() context.Context
	Errorf(format string, args ...any)
}

// Test runs the suite in a Go test. To test a learner in the test's own package, make it a built-in
// of a plugins.Host, call the host's ServeIfAsked in TestMain, and pass its Launch.
func Test(t T, launch learners.Launcher, plugin string, sample Sample) {
	t.Helper()
	report, err := Run(t.Context(), launch, learners.Spec{Plugin: plugin, Dir: ".", Limits: Limits}, sample, nil)
	if err != nil {
		t.Errorf("%v", err)
	}
	for _, failure := range report.Failures() {
		t.Errorf("%s: %s\nTo fix it: %s", failure.Rule, failure.Problem, failure.Fix)
	}
}
