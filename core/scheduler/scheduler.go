// Package scheduler runs a plan. Workers take blocks of replicates, advance each through its
// generations and hand the rows to a store. They compute only what the store lacks. Neither that nor
// how the work is divided ever changes a result.
package scheduler

import (
	"context"
	"errors"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"patois/core/plan"
	"patois/core/processes"
	"patois/core/record"
)

// Options say how to run. None of them changes a result.
type Options struct {
	// Workers is the number of cores to use, at least 1.
	Workers int
	// Processes is the number of processes that share a population's speakers of one kind. With 0
	// it is 1, unless cores would be idle and a process cannot use them.
	Processes int
	// Checkpoint is the time between snapshots of a run whose learners can be restored. A run that
	// took longer than this, or than two seconds, also keeps its last speakers. With 0 no speakers
	// are saved.
	Checkpoint time.Duration
	// Notify, if set, takes each notice that the user should see at once.
	Notify func(notice string)
}

// Progress counts the work of one call of [Run]. It may be read while that goes on.
type Progress struct {
	// Total and Done count the generations of the runs that were not done at the start.
	Total, Done atomic.Int64
	// Reused, Finished and Failed count runs. One is reused if nothing of it had to be computed.
	Reused, Finished, Failed atomic.Int64
}

type scheduler struct {
	Options
	plan     *plan.Plan
	plugins  *processes.Cache
	store    Store
	progress *Progress
	queue    queue
	// active is the number of workers that have not run out of blocks.
	active atomic.Int64
	// described says that a plugin has been asked for a snapshot.
	described     atomic.Bool
	warnedUnsaved sync.Once
	// machine is held by each attempt: for writing by one that runs alone.
	machine    sync.RWMutex
	warnedFull sync.Once
}

// Run computes the runs that the store lacks. One that fails is stored as a failure and stops no
// other. It returns an error only if a run cannot fit this machine, the store fails or ctx ends.
func Run(
	ctx context.Context, p *plan.Plan, plugins *processes.Cache, store Store, options Options, progress *Progress,
) error {
	s := &scheduler{Options: options, plan: p, plugins: plugins, store: store, progress: progress}
	s.queue = queue{scheduler: s, timings: map[string]timing{}}
	if err := s.checkMemory(); err != nil {
		return err
	}
	workers := min(s.Workers, s.countWork())
	s.active.Store(int64(workers))
	group, ctx := errgroup.WithContext(ctx)
	for range workers {
		group.Go(func() error { return s.work(ctx) })
	}
	return group.Wait()
}

// countWork starts the progress, and returns the number of runs that are not done.
func (s *scheduler) countWork() int {
	waiting := 0
	for _, e := range s.plan.Experiments {
		for replicate := range s.plan.Replicates {
			if !s.store.Done(e.Key, replicate) {
				waiting++
				s.progress.Total.Add(int64(e.Generations + 1))
			}
		}
	}
	s.progress.Reused.Add(int64(s.plan.Runs() - waiting))
	return waiting
}

// work completes blocks until there are none left.
func (s *scheduler) work(ctx context.Context) error {
	defer s.active.Add(-1)
	for ctx.Err() == nil {
		e, replicates := s.queue.take()
		if len(replicates) == 0 {
			return nil
		}
		for _, b := range s.blocks(e, replicates) {
			if err := s.complete(ctx, b); err != nil {
				return err
			}
		}
	}
	return ctx.Err()
}

// complete attempts a block until each of its runs is stored, as done or as failed.
func (s *scheduler) complete(ctx context.Context, b block) error {
	a := s.newAttempt(b)
	err := s.runSharing(ctx, a)
	if err == nil {
		return s.store.Flush()
	}
	broken, ok := errors.AsType[storeError](err)
	if ok {
		return broken.error
	}
	if ctx.Err() != nil {
		return ctx.Err()
	}
	if a.mayFitAlone(err) {
		s.progress.Done.Add(-a.counted)
		return s.complete(ctx, a.retryAlone())
	}
	retries := a.retries(err)
	if len(retries) == 0 {
		return s.fail(a, err)
	}
	s.progress.Done.Add(-a.counted)
	for _, retry := range retries {
		if err := s.complete(ctx, retry); err != nil {
			return err
		}
	}
	return nil
}

// fail stores the one run of an attempt as failed.
func (s *scheduler) fail(a *attempt, cause error) error {
	s.progress.Failed.Add(1)
	s.progress.Done.Add(int64(a.Generations+1) - a.counted)
	failure := &record.Failure{Generation: a.generation, Message: cause.Error()}
	if err := a.logs[0].Append(record.Part{Failure: failure}); err != nil {
		return err
	}
	return s.store.Flush()
}

// coresEach is the number of cores that each working block may use now.
func (s *scheduler) coresEach() int { return s.Workers / int(s.active.Load()) }

// runsLeft counts the work that is not done, whether begun or not, in runs as long as those of e.
func (s *scheduler) runsLeft(e *plan.Experiment) int {
	return int(s.progress.Total.Load()-s.progress.Done.Load()) / (e.Generations + 1)
}
