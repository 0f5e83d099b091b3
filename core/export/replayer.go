package export

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"patois/core/processes"
	"patois/core/replay"
	"patois/core/scheduler"
	"patois/learners"
)

// batchesPerWorker is the number that may be begun and not yet written, for each worker.
const batchesPerWorker = 2

// A replayer replays batches on all its workers, and writes their rows in order.
type replayer struct {
	*Export
	Options
	plugins *processes.Cache
	format  format
	// working has a token for each batch that is being replayed.
	working chan struct{}
	rows    atomic.Int64
}

func (r *replayer) replayAll(ctx context.Context) error {
	runs, generations := r.countRuns()
	r.Progress.Total.Store(generations)
	r.working = make(chan struct{}, r.Workers)
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(batchesPerWorker * r.Workers)
	written := make(chan struct{})
	close(written)
	for b, err := range r.batches(1+runs/(batchesPerWorker*r.Workers), r.CheckAll) {
		err = cmp.Or(err, ctx.Err())
		if err != nil {
			group.Go(func() error { return err })
			break
		}
		b.Cores = max(1, r.Workers/runs)
		spool := &spool{write: r.format.write, turn: written, waiting: make([][]extent, len(b.Replicates))}
		done := make(chan struct{})
		written = done
		r.working <- struct{}{} // here, so that batches start in order
		group.Go(func() error {
			defer spool.close()
			if err := r.export(ctx, b, spool); err != nil {
				return err
			}
			close(done)
			return nil
		})
	}
	return group.Wait()
}

// export replays a batch that has a worker's token, gives that back, and writes the rows in their turn.
func (r *replayer) export(ctx context.Context, b batch, spool *spool) error {
	runs := make([]*rows, len(b.Replicates))
	for i := range runs {
		runs[i] = &rows{format: r.format, hand: func(piece []byte) { spool.add(i, piece) }}
	}
	err := r.replay(ctx, b, runs, spool)
	<-r.working
	if errors.Is(err, learners.ErrMachineFull) && r.Workers > 1 {
		err = fmt.Errorf("%w\nWith --workers 1, only one run is replayed at a time", err)
	}
	if err != nil {
		return cmp.Or(spool.err, fmt.Errorf("replaying %s: %w", r.folder.Title(b.stored), err))
	}
	select {
	case <-ctx.Done():
		return ctx.Err()
	case <-spool.turn:
	}
	for i, run := range runs {
		spool.release(i, run.piece)
		r.rows.Add(run.count)
	}
	r.Progress.Finished.Add(int64(len(runs)))
	return spool.err
}

// replay gives each run of a batch the rows of the generations that are wanted, until their spool fails.
func (r *replayer) replay(ctx context.Context, b batch, runs []*rows, spool *spool) error {
	counted := 0
	return b.Replay(ctx, r.plugins, func(s *scheduler.Session) error {
		r.Progress.Done.Add(int64(len(runs) * (s.Generation + 1 - counted)))
		counted = s.Generation + 1
		if !b.wanted(s.Generation) {
			return nil
		}
		if s.Generation == b.last && b.row != nil {
			if err := replay.Check(ctx, b.experiment, s.Block, b.row); err != nil {
				return err
			}
		}
		for i, run := range runs {
			run.begin(b.conditions, b.Replicates[i], s.Generation)
		}
		err := r.table.write(ctx, generation{Session: s, series: b.series, query: r.Query, runs: runs})
		return cmp.Or(err, spool.err)
	})
}
