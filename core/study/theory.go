package study

import (
	"context"

	"patois/core/processes"
	"patois/core/results"
	"patois/core/scheduler"
	"patois/core/theory"
)

// Predict measures the learner of each condition, and returns a prediction for each. It stores them
// in a results folder, which out names as [Options.Out] does, and returns that folder too.
func (s *Study) Predict(ctx context.Context, out string, options theory.Options) ([]theory.Prediction, string, error) {
	if err := theory.Check(s.Plan, options); err != nil {
		return nil, "", BadInput(err)
	}
	dir, err := s.claim(ctx, Options{Out: out})
	if err != nil {
		return nil, "", err
	}
	predictions, err := s.predictInto(ctx, dir, options)
	return predictions, dir, err
}

// updatePrediction gives a claimed folder the prediction that the scenario asks for, and leaves it no stale one.
func (s *Study) updatePrediction(ctx context.Context, dir string, workers int) error {
	current, err := theory.RemoveStale(dir, s.Plan, s.runner.notify)
	if err != nil || current || !s.Points[0].Theory {
		return err
	}
	options := theory.DefaultOptions()
	options.Workers = workers
	_, err = s.predictInto(ctx, dir, options)
	return err
}

// predictInto stores predictions in a claimed folder, whose log takes what plugins print meanwhile.
func (s *Study) predictInto(ctx context.Context, dir string, options theory.Options) ([]theory.Prediction, error) {
	var predictions []theory.Prediction
	err := s.withStore(dir, func(*results.Store) (err error) {
		predictions, err = theory.Predict(ctx, s.Plan, s.plugins, options)
		if err != nil {
			return err
		}
		return theory.Store(dir, predictions)
	})
	return predictions, err
}

// FindThresholds simulates a scenario at the values of a key that a search asks for. It stores nothing.
func (r *Runner) FindThresholds(
	ctx context.Context, named Scenario, search theory.Search, options scheduler.Options,
) ([]theory.Threshold, error) {
	in, err := r.read(named)
	if err != nil {
		return nil, BadInput(err)
	}
	plugins := processes.NewCache(in.launch, r.Builtins...)
	defer plugins.Close()
	finder, err := theory.NewFinder(ctx, search, in.file, plugins)
	if err != nil {
		return nil, BadInput(err)
	}
	ends := &Study{Plan: finder.Ends, runner: r, plugins: plugins}
	if _, err := ends.tryRules(ctx, nil); err != nil {
		return nil, err
	}
	var progress scheduler.Progress
	stop := r.showProgress(&progress, plugins.Status)
	defer stop()
	return finder.Find(ctx, withWorkers(options), &progress)
}
