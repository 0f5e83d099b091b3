package study

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"runtime"

	"patois/core/report"
	"patois/core/results"
	"patois/core/scheduler"
	"patois/core/slurm"
	"patois/core/statistics"
)

// Options say where and how to run a study. None of them changes a number. The zero Options use
// every core of this machine, and save no checkpoints.
type Options struct {
	scheduler.Options
	// Out is the results folder. Left empty, it is results/NAME or, if that holds another scenario, NAME-2.
	Out string
	// Parquet asks for generations.parquet too.
	Parquet bool
	// Slurm, unless nil, sends the runs to a cluster.
	Slurm *slurm.Options

	// parent, if set, takes the place of results/ above the default folder.
	parent string
}

// defaultFolder returns the nth folder, from 1, that the results of a scenario of that name may go to.
func (o Options) defaultFolder(name string, n int) string {
	dir := results.DefaultFolder(name, n)
	if o.parent == "" {
		return dir
	}
	return filepath.Join(o.parent, filepath.Base(dir))
}

// withWorkers gives options that name no number of workers one for each core.
func withWorkers(options scheduler.Options) scheduler.Options {
	options.Workers = cmp.Or(options.Workers, runtime.GOMAXPROCS(0))
	return options
}

// Run computes the runs that the results folder lacks, and writes its tables and its report. A run
// that fails is no error here: see [Result.Failure].
func (s *Study) Run(ctx context.Context, options Options) (*Result, error) {
	result, err := s.run(ctx, options, statistics.Choice{})
	return result, withWriteAdvice(err)
}

// Compare is Run with a choice of ranking. It refuses, before any run, one that cannot be given.
func (s *Study) Compare(ctx context.Context, options Options, choice statistics.Choice) (*Result, error) {
	if err := report.CheckRankable(s.Manifest(), choice); err != nil {
		return nil, BadInput(err)
	}
	result, err := s.run(ctx, options, choice)
	return result, withWriteAdvice(err)
}

// withWriteAdvice adds, to a run's failure to write a file, that nothing is lost.
func withWriteAdvice(err error) error {
	if errors.Is(err, results.ErrCannotWrite) {
		return fmt.Errorf("%w; the runs stored so far are safe, and the same command carries on from them", err)
	}
	return err
}

func (s *Study) run(ctx context.Context, options Options, choice statistics.Choice) (*Result, error) {
	options.Options = withWorkers(options.Options)
	options.Notify = s.runner.Notify
	dir, err := s.claim(ctx, options)
	if err != nil {
		return nil, err
	}
	var progress scheduler.Progress
	computeErr := s.compute(ctx, dir, options, &progress)
	if computeErr != nil && progress.Finished.Load() == 0 {
		return nil, computeErr
	}
	if computeErr == nil {
		computeErr = s.updatePrediction(ctx, dir, options.Workers)
	}
	// Even after an error, the tables show the runs that are done.
	result, err := s.writeResults(dir, options.Parquet, choice)
	if err != nil {
		return nil, cmp.Or(computeErr, err)
	}
	if computeErr != nil {
		result.Close()
		return nil, computeErr
	}
	result.RunCounts = runCountsOf(&progress)
	return result, nil
}

// compute adds to a claimed folder the runs that it lacks.
func (s *Study) compute(ctx context.Context, dir string, options Options, progress *scheduler.Progress) error {
	if options.Slurm != nil {
		return s.computeOnSlurm(ctx, dir, *options.Slurm, progress)
	}
	stop := s.runner.showProgress(progress, s.plugins.Status)
	defer stop()
	return s.withStore(dir, func(store *results.Store) error {
		return scheduler.Run(ctx, s.Plan, s.plugins, store, options.Options, progress)
	})
}

// withStore does some work with the store of a claimed folder, whose log takes what plugins print.
func (s *Study) withStore(dir string, work func(*results.Store) error) error {
	return s.withStoreAndLog(dir, filepath.Join(dir, results.LogFile), work)
}

// withStoreAndLog is withStore with another file for what plugins print.
func (s *Study) withStoreAndLog(dir, log string, work func(*results.Store) error) error {
	store, err := results.OpenStore(dir)
	if err != nil {
		return err
	}
	store.Log.Path = log
	s.plugins.LogTo(&store.Log)
	s.plugins.Dependencies = store
	workErr := work(store)
	closeErr := store.Close()
	return cmp.Or(workErr, closeErr)
}

// writeResults writes a folder's tables and report, from the runs that it holds.
func (s *Study) writeResults(dir string, parquet bool, choice statistics.Choice) (*Result, error) {
	unlock := results.Lock(dir)
	defer unlock()
	folder, err := results.Open(dir)
	if err != nil {
		return nil, err
	}
	defer folder.Close() // a later read opens its file again
	planned := s.Manifest()
	if !results.Covers(folder.Manifest, planned) {
		return nil, fmt.Errorf(
			"another patois has taken %s for a different scenario; run this one again with another --out", dir)
	}
	if err := results.CheckSame(folder.Manifest, planned); err != nil {
		s.runner.notify("Another patois has extended %s. The tables have those of its runs that are done.", dir)
	}
	if err := folder.ListDependencies(); err != nil {
		return nil, err
	}
	folder.Parquet = folder.Parquet || parquet
	if err := folder.WriteTables(); err != nil {
		return nil, err
	}
	result, err := analyse(folder, choice)
	if err != nil {
		return nil, err
	}
	if err := result.WriteSummary(); err != nil {
		return nil, err
	}
	s.runner.warnOfReport(result.Write())
	return result, nil
}
