package study

import (
	"cmp"
	"context"

	"patois/core/report"
	"patois/core/results"
	"patois/core/scheduler"
)

// A FitResult is the folder of a fit, analysed. It holds a file of the folder open until it is closed.
type FitResult struct {
	*report.Fit
	// Computed and Reused count the runs, each of which scores one chain.
	Computed, Reused int
}

// PlanFit is [Runner.Plan] for [Study.Fit]. It adds the runner's memoriser, unless the scenario has it.
func (r *Runner) PlanFit(ctx context.Context, named Scenario) (*Study, error) {
	in, err := r.read(named)
	if err != nil {
		return nil, BadInput(err)
	}
	in.file.ForFit = true
	if r.Memoriser != "" {
		in.file = in.file.Including(r.Memoriser)
	}
	s, err := r.plan(ctx, in)
	return s, BadInput(err)
}

// Fit scores the chains that the results folder lacks, and writes its tables and its report. A run that
// fails is no error here: see [report.Fit.Failure].
func (s *Study) Fit(ctx context.Context, options Options) (*FitResult, error) {
	options.Options = withWorkers(options.Options)
	options.Notify = s.runner.Notify
	options.Checkpoint = 0 // a run has no later generation to carry on with
	dir, err := s.claim(ctx, options)
	if err != nil {
		return nil, withWriteAdvice(err)
	}
	var progress scheduler.Progress
	if err := s.compute(ctx, dir, options, &progress); err != nil {
		return nil, withWriteAdvice(err)
	}
	result, err := OpenFit(dir)
	if err != nil {
		return nil, err
	}
	result.Computed = int(progress.Finished.Load())
	result.Reused = int(progress.Reused.Load())
	return result, withWriteAdvice(cmp.Or(result.ListDependencies(), result.WriteReport()))
}

// OpenFit analyses the scores that a fit's folder holds. It writes nothing, and starts no plugin.
func OpenFit(dir string) (*FitResult, error) {
	folder, err := results.Open(dir)
	if err != nil {
		return nil, BadInput(err)
	}
	defer folder.Close() // a later read opens its file again
	analysis, err := report.AnalyseFit(folder)
	return &FitResult{Fit: analysis}, err
}

// WriteReport writes the tables and the page in the result's folder.
func (r *FitResult) WriteReport() error {
	unlock := results.Lock(r.Dir)
	defer unlock()
	return r.Write()
}
