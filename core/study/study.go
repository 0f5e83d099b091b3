// Package study is the pipeline from a scenario to its results. A [Runner] plans a scenario, which
// gives a [Study], and running that gives a [Result], which knows its tables:
//
//	s, err := runner.Plan(ctx, study.Scenario{Name: "head-to-head"})
//	defer s.Close()
//	result, err := s.Run(ctx, study.Options{})
//
// Every command that reads a scenario or a results folder is a call of this package. It prints nothing.
package study

import (
	"context"
	"fmt"
	"io/fs"

	"patois/core/plan"
	"patois/core/processes"
	"patois/core/record"
	"patois/core/results"
	"patois/core/scheduler"
	"patois/core/theory"
	"patois/learners"
)

// A Runner holds what a program gives to all its studies. Only Launch is required.
type Runner struct {
	// Launch starts a plugin, and Builtins are the plugins that are always at hand.
	Launch   learners.Launcher
	Builtins []learners.Definition
	// ShippedNames are the scenarios that need no file, and Shipped has a folder of each name.
	ShippedNames []string
	Shipped      fs.FS
	// Memoriser is the built-in plugin that every fit includes, as a floor.
	Memoriser string
	// ReadInput returns the text of the scenario that is named "-".
	ReadInput func() ([]byte, error)
	// Provenance is written in each results folder.
	Provenance record.Provenance
	// Notify takes each line that the user should see at once.
	Notify func(notice string)
	// ShowProgress is called when runs begin, and stop when they end. Between the two, progress and
	// status may be read from any goroutine.
	ShowProgress func(progress *scheduler.Progress, status func() string) (stop func())
}

func (r *Runner) notify(format string, args ...any) {
	if r.Notify != nil {
		r.Notify(fmt.Sprintf(format, args...))
	}
}

func (r *Runner) showProgress(progress *scheduler.Progress, status func() string) (stop func()) {
	if r.ShowProgress == nil {
		return func() {}
	}
	return r.ShowProgress(progress, status)
}

// A Study is a scenario that is planned and ready to run. It holds plugin processes until it is closed.
type Study struct {
	*plan.Plan
	runner  *Runner
	plugins *processes.Cache
	// launch starts a plugin as the cache does, but always anew.
	launch learners.Launcher
	// dependencyChanged says, of a results folder's study, that its runs used something that now differs.
	dependencyChanged bool
	// originals are those of its [input].
	originals results.Originals
}

// Plan reads a scenario and its input files, and opens its learners. It writes nothing.
func (r *Runner) Plan(ctx context.Context, named Scenario) (*Study, error) {
	in, err := r.read(named)
	if err != nil {
		return nil, BadInput(err)
	}
	return r.planToRun(ctx, in)
}

// planToRun also refuses a theory that the scenario asks for in vain.
func (r *Runner) planToRun(ctx context.Context, in input) (*Study, error) {
	s, err := r.plan(ctx, in)
	if err != nil {
		return nil, BadInput(err)
	}
	if !s.Points[0].Theory {
		return s, nil
	}
	if err := theory.Check(s.Plan, theory.DefaultOptions()); err != nil {
		s.Close()
		return nil, BadInput(err)
	}
	return s, nil
}

func (r *Runner) plan(ctx context.Context, in input) (*Study, error) {
	plugins := processes.NewCache(in.launch, r.Builtins...)
	p, err := plan.Make(ctx, in.file, plugins)
	if err != nil {
		plugins.Close()
		return nil, err
	}
	return &Study{Plan: p, runner: r, plugins: plugins, launch: in.launch, originals: in.originals}, nil
}

// Close ends the study's plugin processes.
func (s *Study) Close() { s.plugins.Close() }

// An InputError is one that the user can mend, by changing the command or a file.
type InputError struct{ error }

func (e InputError) Unwrap() error { return e.error }

// BadInput makes an error, if there is one, an [InputError].
func BadInput(err error) error {
	if err == nil {
		return nil
	}
	return InputError{err}
}
