package learners

import (
	"context"
	"fmt"
)

// An Assignment says which of a pool's learners is to fill each of some slots, from now on. A pool opens
// with learner 0, to which every slot is assigned.
type Assignment struct {
	// Added are further learners of the plugin, which take the next numbers.
	Added    []Setup
	Slots    []Slot
	Learners []uint32
}

// RefusedParams is the error of a learner that could not be added to a pool.
func RefusedParams(setup Setup, cause error) error {
	return fmt.Errorf("a child inherited the params %.300s, which its plugin refuses: %w", setup.Params, cause)
}

func (p *localPool) Assign(_ context.Context, assignment Assignment) error {
	for _, setup := range assignment.Added {
		setup.Sibling = p.learners[0]
		learner, err := p.definition.Open(setup)
		if err != nil {
			return RefusedParams(setup, err)
		}
		p.learners = append(p.learners, learner)
	}
	if p.assigned == nil {
		p.assigned = make([]uint32, len(p.speakers))
	}
	for i, number := range assignment.Learners {
		if int(number) >= len(p.learners) {
			return fmt.Errorf("there is no learner number %d, of %d opened", number, len(p.learners))
		}
		p.assigned[assignment.Slots[i]] = number
	}
	return nil
}

// learnerOf returns the learner that is to fill a slot.
func (p *localPool) learnerOf(slot Slot) Learner {
	if p.assigned == nil {
		return p.learners[0]
	}
	return p.learners[p.assigned[slot]]
}
