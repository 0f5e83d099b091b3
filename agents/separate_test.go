package agents

import (
	"context"
	"slices"
	"testing"

	"patois/learners"
)

// A watchedPool notes the slots that it is told to fill, and whether it was closed.
type watchedPool struct {
	learners.Pool
	filled []learners.Slot
	closed bool
}

func (p *watchedPool) Restore(_ context.Context, into []learners.Slot, _ []string, _ []uint64) error {
	p.filled = append(p.filled, into...)
	return nil
}

func (p *watchedPool) Close(context.Context) error {
	p.closed = true
	return nil
}

func TestASeparateLearnerHoldsOnlyTheSpeakersThatAreNeeded(t *testing.T) {
	var opened []*watchedPool
	open := func(context.Context, learners.Setup) (learners.Pool, error) {
		opened = append(opened, &watchedPool{})
		return opened[len(opened)-1], nil
	}
	pool := SeparateLearners(&watchedPool{}, 10, open)
	assign := func(added []learners.Setup, slots []learners.Slot, numbers ...uint32) {
		err := pool.Assign(t.Context(), learners.Assignment{Added: added, Slots: slots, Learners: numbers})
		if err == nil {
			err = pool.Restore(t.Context(), slots, make([]string, len(slots)), make([]uint64, len(slots)))
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	assign([]learners.Setup{{}}, []learners.Slot{7}, 1)
	assign(nil, []learners.Slot{7, 9}, 0, 1)
	if !slices.Equal(opened[0].filled, []learners.Slot{0, 0}) || opened[0].closed {
		t.Errorf("with one speaker at a time: %+v", opened[0])
	}
	assign(nil, []learners.Slot{9}, 0)
	assign(nil, []learners.Slot{3}, 1)
	if len(opened) != 2 || !opened[0].closed || opened[1].closed {
		t.Errorf("after the value died out and came back, %d pools were opened, the first %+v", len(opened), opened[0])
	}
}
