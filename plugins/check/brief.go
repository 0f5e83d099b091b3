package check

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"slices"
	"time"

	"patois/learners"
)

// briefTime is how long a brief check may go on teaching, once its first rule is tested.
const briefTime = 30 * time.Second

// A Trial is the outcome of a brief check.
type Trial struct {
	// Broken is the first rule that the learner broke, if it broke one.
	Broken *Result
	// Untested names the rules that it learns too slowly for.
	Untested []string
	// Behaviour is what [Behaviour] returns.
	Behaviour string
}

// Briefly tests the rules whose breach gives plausible wrong numbers, with a handful of children. It
// returns an error if the learner fails on the sample.
func Briefly(ctx context.Context, launch learners.Launcher, spec learners.Spec, sample Sample) (Trial, error) {
	trial, err := briefly(ctx, launch, spec, sample)
	if err != nil { // it may need more input than a short lesson has, as to fill a batch
		sample.allLong = true
		return briefly(ctx, launch, spec, sample)
	}
	return trial, nil
}

func briefly(ctx context.Context, launch learners.Launcher, spec learners.Spec, sample Sample) (Trial, error) {
	var trial Trial
	err := onSample(ctx, launch, spec, sample, func(d *driver) {
		deadline := time.Now().Add(briefTime)
		d.child(littleTaught) // it must be the first
		trial.Behaviour = d.digest()
		rules := slices.Concat(generalRules, declaredRules(d.info), mutantRules(d.info, sample))
		for _, rule := range rules {
			if !rule.brief || d.err != nil {
				continue
			}
			rule.test(d)
			d.deadline = deadline
			trial.note(rule, d.err)
			if errors.Is(d.err, errInapplicable) || errors.Is(d.err, errOutOfTime) {
				d.err = nil
			}
		}
	})
	if trial.Broken != nil {
		return trial, nil
	}
	return trial, err
}

// note records how the test of a rule ended.
func (t *Trial) note(rule rule, err error) {
	switch {
	case errors.Is(err, errOutOfTime):
		t.Untested = append(t.Untested, rule.name)
	case errors.As(err, new(violation)):
		t.Broken = &Result{Rule: rule.name, Status: Failed, Problem: err.Error(), Fix: rule.fix}
	}
}

// Behaviour returns a hash of all that a child does after a lesson from the sample, and a child of each
// of its mutants. Unless the learner is inexact, it changes only if the learner does.
func Behaviour(ctx context.Context, launch learners.Launcher, spec learners.Spec, sample Sample) (string, error) {
	var digest string
	err := onSample(ctx, launch, spec, sample, func(d *driver) { digest = d.digest() })
	return digest, err
}

func (d *driver) digest() string {
	seen := fmt.Append(nil, d.child(wellTaught))
	for _, mutant := range d.Mutants {
		d.withMutant(mutant, func(m *driver) { seen = fmt.Append(seen, m.child(wellTaught)) })
	}
	return fmt.Sprintf("sha256:%x", sha256.Sum256(seen))
}

// onSample runs a test in a new process.
func onSample(
	ctx context.Context, launch learners.Launcher, spec learners.Spec, sample Sample, test func(*driver),
) error {
	s, err := newSuite(ctx, launch, spec, sample)
	if err != nil {
		return err
	}
	defer s.stop()
	return s.try(s.samples[0], test)
}
