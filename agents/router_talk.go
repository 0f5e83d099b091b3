package agents

import (
	"context"

	"patois/learners"
)

// Copy needs each pair of slots to be in one pool.
func (r *router) Copy(ctx context.Context, from, into []learners.Slot) error {
	return r.scatter(ctx, from, func(ctx context.Context, p part) error {
		return p.Copy(ctx, p.slots, r.localSlots(into, p.items))
	})
}

func (r *router) Update(ctx context.Context, updates learners.Updates) error {
	return r.scatter(ctx, updates.Slots, func(ctx context.Context, p part) error {
		own := updates.Pick(p.items)
		own.Slots = p.slots
		return p.Update(ctx, own)
	})
}

// Talk needs both parties of each exchange to be in one pool.
func (r *router) Talk(ctx context.Context, exchanges learners.Exchanges) (learners.Outcomes, error) {
	outcomes := exchanges.NewOutcomes()
	return outcomes, r.scatter(ctx, exchanges.Speakers, func(ctx context.Context, p part) error {
		own := exchanges.Pick(p.items)
		own.Speakers = p.slots
		own.Hearers = r.localSlots(exchanges.Hearers, p.items)
		there, err := p.Talk(ctx, own)
		outcomes.Set(p.items, there)
		return err
	})
}

// localSlots returns the slot in its own pool of each chosen one of slots.
func (r *router) localSlots(slots []learners.Slot, chosen []uint32) []learners.Slot {
	local := make([]learners.Slot, len(chosen))
	for i, item := range chosen {
		_, local[i] = r.locate(slots[item])
	}
	return local
}
