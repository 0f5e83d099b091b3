package study

import (
	"cmp"
	"context"
	"errors"

	"patois/core/fit"
	"patois/core/report"
	"patois/core/results"
	"patois/core/scheduler"
)

// A FitResult is the folder of a fit, analysed. It holds a file of the folder open until it is closed.
type FitResult struct {
	*report.Fit
	// RunCounts are of the runs that each score one chain, and the learners' own chains.
	RunCounts
	// faults are those of the learners' own chains, and of writing the report.
	faults []error
}

// PlanFit is [Runner.Plan] for [Study.Fit]. It adds the runner's memoriser, unless the scenario has it.
func (r *Runner) PlanFit(ctx context.Context, named Scenario) (*Study, error) {
	in, err := r.read(named)
	if err != nil {
		return nil, BadInput(err)
	}
	return r.planFit(ctx, in)
}

func (r *Runner) planFit(ctx context.Context, in input) (*Study, error) {
	in.file.ForFit = true
	if r.Memoriser != "" {
		in.file = in.file.Including(r.Memoriser)
	}
	s, err := r.plan(ctx, in)
	if err != nil {
		return nil, BadInput(err)
	}
	if err := s.checkOwnChains(ctx); err != nil {
		s.Close()
		return nil, BadInput(err)
	}
	return s, nil
}

// Fit scores the chains that the results folder lacks, runs each learner's own chains, and writes the tables
// and the report. A run that fails is no error here: see [FitResult.Failure].
func (s *Study) Fit(ctx context.Context, options Options) (*FitResult, error) {
	options.Options = withWorkers(options.Options)
	options.Notify = s.runner.Notify
	dir, err := s.claim(ctx, options)
	if err != nil {
		return nil, withWriteAdvice(err)
	}
	index := fitIndex{Memorisers: s.memorisers()}
	if err := index.write(dir); err != nil { // no earlier command's own chains are shown from here on
		return nil, withWriteAdvice(err)
	}
	var progress scheduler.Progress
	scoring := options
	scoring.Checkpoint = 0 // a run has no later generation to carry on with
	stopped := s.compute(ctx, dir, scoring, &progress)

	// Even after an error, the report shows the runs that are done.
	result, err := openScored(dir)
	if err != nil {
		return nil, cmp.Or(withWriteAdvice(stopped), err)
	}
	result.RunCounts = runCountsOf(&progress)
	if stopped == nil {
		stopped = s.addOwnChains(ctx, result, index, options)
	}
	result.faults = append(result.faults, withWriteAdvice(result.WriteReport()))
	if stopped != nil {
		result.Close()
		return nil, withWriteAdvice(stopped)
	}
	return result, nil
}

// openScored is [OpenFit] after scoring. It lists in the manifest what the plugins depended on.
func openScored(dir string) (*FitResult, error) {
	unlock := results.Lock(dir)
	defer unlock()
	result, err := OpenFit(dir)
	if err != nil {
		return nil, err
	}
	return result, result.ListDependencies()
}

// memorisers returns the labels of the learners that have the runner's memoriser as their plugin.
func (s *Study) memorisers() []string {
	var labels []string
	for _, label := range s.Labels {
		if s.Points[0].Learners[label].Plugin == s.runner.Memoriser {
			labels = append(labels, label)
		}
	}
	return labels
}

// OpenFit analyses the runs that a fit's folder holds. It writes nothing, and starts no plugin.
func OpenFit(dir string) (*FitResult, error) {
	folder, err := results.Open(dir)
	if err != nil {
		return nil, BadInput(err)
	}
	defer folder.Close() // a later read opens its file again
	index, err := readFitIndex(dir)
	if err != nil {
		return nil, BadInput(err)
	}
	analysis, err := fit.Analyse(folder)
	if err != nil {
		return nil, err
	}
	result := &FitResult{Fit: report.NewFit(analysis, index.Memorisers)}
	for _, entry := range index.OwnChains {
		result.readOwnChains(entry)
	}
	return result, nil
}

// WriteReport writes the tables and the page in the result's folder.
func (r *FitResult) WriteReport() error {
	unlock := results.Lock(r.Dir)
	defer unlock()
	return r.Write()
}

// JSON returns every number of the result, as the fields of an object.
func (r *FitResult) JSON() map[string]any { return r.addedTo(r.Fit.JSON()) }

// Failure describes the runs that failed and the files that could not be written, or is nil if there are none.
func (r *FitResult) Failure() error { return errors.Join(r.Fit.Failure(), errors.Join(r.faults...)) }
