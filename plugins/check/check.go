// Package check is the conformance suite. It finds the faults in a learner that would make a
// simulation's numbers wrong without making it fail.
package check

import (
	"context"
	"errors"
	"fmt"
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
func Run(ctx context.Context, launch learners.Launcher, spec learners.Spec, sample Sample, each func(Result)) (Report, error) {
	s := &suite{ctx: ctx, launch: launch, spec: spec}
	defer s.stop()
	if err := s.start(); err != nil {
		return Report{}, err
	}
	s.info = s.plugin.Card().Info
	if err := s.chooseSamples(sample); err != nil {
		return Report{}, err
	}

	var report Report
	for i, rule := range rulesFor(s.info) {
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
		if result.Status == Failed && rule.forget != nil {
			rule.forget(&s.info)
		}
	}
	err := s.try(s.samples[0], func(t *trial) { report.Performance = measure(t) })
	if err != nil && len(report.Failures()) > 0 {
		report.Performance, err = nil, nil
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

// A suite holds the plugin under test, and replaces its process after a failure.
type suite struct {
	ctx     context.Context
	launch  learners.Launcher
	spec    learners.Spec
	plugin  learners.Plugin
	samples []Sample
	// info leaves out what was declared but has failed, so that one fault breaks one rule.
	info learners.Info
}

func (s *suite) start() (err error) {
	if s.plugin == nil {
		s.plugin, err = s.launch(s.ctx, s.spec)
	}
	return err
}

func (s *suite) stop() {
	if s.plugin != nil {
		s.plugin.Close()
		s.plugin = nil
	}
}

// chooseSamples keeps the samples that the learner opens with, as it may need meanings or refuse them.
func (s *suite) chooseSamples(given Sample) error {
	var refusal error
	for _, sample := range given.complete(s.info) {
		err := s.try(sample, func(t *trial) {
			s.info = s.info.Without(t.pool.Traits().Lacks...)
			if len(sample.Heard) == 0 {
				sample.Heard = t.foundersSpeech()
			}
		})
		if err == nil {
			s.samples = append(s.samples, sample)
		} else if refusal == nil {
			refusal = err
		}
	}
	if len(s.samples) == 0 {
		return Refusal{refusal}
	}
	return nil
}

func (s *suite) apply(rule rule) Result {
	for _, sample := range s.samples {
		switch err := s.try(sample, rule.test); {
		case errors.Is(err, errInapplicable):
			return Result{Rule: rule.name, Status: Skipped, Problem: err.Error()}
		case err != nil:
			if len(s.samples) > 1 && sample.hasMeanings() {
				err = fmt.Errorf("with meanings: %w", err)
			}
			if !errors.As(err, new(breach)) {
				rule.fix = "First mend the error above, which may have another cause. " + rule.fix
			}
			return Result{rule.name, Failed, err.Error(), rule.fix}
		}
	}
	return Result{Rule: rule.name, Status: Passed}
}

// try runs a test on a new pool.
func (s *suite) try(sample Sample, test func(*trial)) error {
	if err := s.start(); err != nil {
		return err
	}
	t := &trial{suite: s, Sample: sample}
	if t.pool, t.err = s.plugin.Open(s.ctx, sample.Setup, slots); t.err == nil {
		test(t)
	}
	t.do(func() error { return t.pool.Close(s.ctx) })
	if t.err != nil {
		s.stop()
	}
	return t.err
}
