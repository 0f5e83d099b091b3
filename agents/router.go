package agents

import (
	"context"
	"errors"

	"golang.org/x/sync/errgroup"

	"patois/learners"
	"patois/learners/language"
)

// join returns several pools as one. They are listed by kind and then by process. Sentences travel
// only where a speaker and its hearer live in different pools.
func (l *Layout) join(pools []learners.Pool) learners.Pool {
	if len(pools) == 1 {
		return pools[0]
	}
	return &router{pools: pools, locate: l.locate}
}

// A router divides each call among its pools. The files router_*.go have the calls that carry speech,
// questions and talk.
type router struct {
	pools []learners.Pool
	// locate returns the number of a slot's pool, and its slot there.
	locate func(learners.Slot) (pool int, local learners.Slot)
}

// A part is what falls to one pool of a call: which items, and their slots there.
type part struct {
	learners.Pool
	number int
	items  []uint32
	slots  []learners.Slot
}

func (p *part) add(item uint32, slot learners.Slot) {
	p.items = append(p.items, item)
	p.slots = append(p.slots, slot)
}

// scatter calls do, all at once, for each pool that holds any of slots.
func (r *router) scatter(ctx context.Context, slots []learners.Slot, do func(context.Context, part) error) error {
	parts := make([]part, len(r.pools))
	for i, slot := range slots {
		pool, local := r.locate(slot)
		parts[pool].add(uint32(i), local)
	}
	group, ctx := errgroup.WithContext(ctx)
	for number, p := range parts {
		p.Pool = r.pools[number]
		p.number = number
		if len(p.items) > 0 {
			group.Go(func() error { return do(ctx, p) })
		}
	}
	return group.Wait()
}

func (r *router) Traits() learners.Traits { return r.pools[0].Traits() }

func (r *router) Restore(ctx context.Context, into []learners.Slot, texts []string, seeds []uint64) error {
	return r.scatter(ctx, into, func(ctx context.Context, p part) error {
		ownTexts := learners.AppendPicked(nil, texts, p.items)
		ownSeeds := learners.AppendPicked(nil, seeds, p.items)
		return p.Restore(ctx, p.slots, ownTexts, ownSeeds)
	})
}

func (r *router) Explain(context.Context, []*language.Utterance, uint64) (string, error) {
	return "", errors.New("only one kind's own pool can explain")
}

func (r *router) Assign(context.Context, learners.Assignment) error {
	return errors.New("only one kind's own pool can be given further learners")
}

func (r *router) Close(ctx context.Context) error {
	var err error
	for _, pool := range r.pools {
		err = errors.Join(err, pool.Close(ctx))
	}
	return err
}
