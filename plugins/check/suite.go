package check

import (
	"cmp"
	"context"
	"errors"

	"patois/learners"
)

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

// newSuite starts a plugin, and finds the samples that it takes. The caller must stop the suite.
func newSuite(ctx context.Context, launch learners.Launcher, spec learners.Spec, sample Sample) (*suite, error) {
	s := &suite{ctx: ctx, launch: launch, spec: spec}
	if err := s.start(); err != nil {
		return nil, err
	}
	s.info = s.plugin.Card().Info
	return s, s.chooseSamples(sample) // a refusal has stopped the plugin
}

// start launches the plugin, unless it is running.
func (s *suite) start() error {
	if s.plugin != nil {
		return nil
	}
	plugin, err := s.launch(s.ctx, s.spec)
	s.plugin = plugin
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
	var firstRefusal error
	for _, sample := range given.complete(s.info) {
		if sample.fallback && len(s.samples) > 0 {
			continue
		}
		err := s.try(sample, func(d *driver) {
			s.info = s.info.Without(d.pool.Traits().Lacks...)
			if len(sample.Heard) == 0 {
				sample.Heard = d.foundersLanguage()
			}
		})
		if err != nil {
			firstRefusal = cmp.Or(firstRefusal, err)
			continue
		}
		s.samples = append(s.samples, sample)
	}
	if len(s.samples) == 0 {
		return Refusal{firstRefusal}
	}
	return nil
}

// apply tests a rule on each sample.
func (s *suite) apply(rule rule) Result {
	for _, sample := range s.samples {
		if rule.newProcess {
			s.stop()
		}
		err := s.try(sample, rule.test)
		if err == nil {
			continue
		}
		if errors.Is(err, errInapplicable) {
			return Result{Rule: rule.name, Status: Skipped, Problem: err.Error()}
		}
		result := Result{Rule: rule.name, Status: Failed, Problem: err.Error(), Fix: rule.fix}
		if len(s.samples) > 1 && sample.hasMeanings() {
			result.Problem = "with invented meanings: " + result.Problem
			result.Fix += " If it needs meanings of its own, check its scenario: patois plugin check SCENARIO"
		}
		_, ok := errors.AsType[violation](err)
		if !ok {
			result.Fix = "First mend the error above, which may have another cause. " + result.Fix
		}
		return result
	}
	return Result{Rule: rule.name, Status: Passed}
}

// try runs a test on a new pool.
func (s *suite) try(sample Sample, test func(*driver)) error {
	d := &driver{suite: s, Sample: sample}
	d.open()
	if d.err == nil {
		test(d)
	}
	if d.err == nil {
		d.err = d.pool.Close(s.ctx)
	}
	if d.err != nil {
		s.stop()
	}
	return d.err
}
