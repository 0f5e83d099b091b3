// Package teaching has the speakers of a pool learn, speak and judge, many to a call. Measures, probes,
// the theory and the plugin check all test speakers through it, so they all do so alike.
package teaching

import (
	"context"

	"golang.org/x/sync/errgroup"

	"patois/learners"
)

// A Batcher divides work on a pool into calls of a bounded size.
type Batcher struct {
	Pool learners.Pool
	// Concurrency is the most calls that it makes at once; 0 means 1. It changes no result.
	Concurrency int
}

// CallSize is the usual bound on the utterances that one call carries, unless a single item has more.
const CallSize = 1 << 17

// A Work handles the items in [from, to).
type Work = func(ctx context.Context, from, to int) error

// Split calls work on consecutive ranges that cover [0, items), some at once. An item brings about
// weight utterances to a call.
func (b Batcher) Split(ctx context.Context, items, weight int, work Work) error {
	return b.SplitAtMost(ctx, items, CallSize/max(1, weight), work)
}

// SplitAtMost is Split into ranges of at most itemsPerCall items, and at least one.
func (b Batcher) SplitAtMost(ctx context.Context, items, itemsPerCall int, work Work) error {
	if items == 0 {
		return nil
	}
	concurrency := max(1, b.Concurrency)
	calls := learners.DivideUp(items, max(1, itemsPerCall))
	calls = min(items, learners.DivideUp(calls, concurrency)*concurrency) // so that the last calls end together
	if calls == 1 {
		return work(ctx, 0, items)
	}
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(concurrency)
	for call := range calls {
		group.Go(func() error { return work(ctx, items*call/calls, items*(call+1)/calls) })
	}
	return group.Wait()
}

// splitBy is Split over a slice, whose items each bring size utterances to a call.
func splitBy[T any](ctx context.Context, b Batcher, items []T, size func(T) int, work Work) error {
	total := 0
	for _, item := range items {
		total += size(item)
	}
	return b.Split(ctx, len(items), total/max(1, len(items)), work)
}

// Cut divides items into consecutive parts of the given lengths.
func Cut[T any](items []T, counts []uint32) [][]T {
	parts := make([][]T, len(counts))
	for i, count := range counts {
		parts[i] = items[:count:count]
		items = items[count:]
	}
	return parts
}
