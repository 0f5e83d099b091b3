package agents

import (
	"context"

	"patois/learners"
	"patois/learners/teaching"
)

// SeparateLearners gives the call Assign to a pool whose plugin lacks it. Each learner that is added gets a
// pool of its own from open, with as many slots, and sentences travel between them.
func SeparateLearners(
	first learners.Pool, slots int, open func(context.Context, learners.Setup) (learners.Pool, error),
) learners.Pool {
	s := &separateLearners{poolOf: make([]uint32, slots), open: open}
	s.router = router{pools: []learners.Pool{first}, locate: s.locateSlot}
	return s
}

type separateLearners struct {
	router
	// poolOf has the number of the pool, and so of the learner, that each slot is assigned to.
	poolOf []uint32
	open   func(context.Context, learners.Setup) (learners.Pool, error)
}

func (s *separateLearners) locateSlot(slot learners.Slot) (pool int, local learners.Slot) {
	return int(s.poolOf[slot]), slot
}

func (s *separateLearners) Assign(ctx context.Context, assignment learners.Assignment) error {
	for _, setup := range assignment.Added {
		pool, err := s.open(ctx, setup)
		if err != nil {
			return learners.RefusedParams(setup, err)
		}
		s.pools = append(s.pools, pool)
	}
	learners.Spread(s.poolOf, assignment.Slots, assignment.Learners)
	return nil
}

func (s *separateLearners) Copy(ctx context.Context, from, into []learners.Slot) error {
	for i, slot := range into {
		s.poolOf[slot] = s.poolOf[from[i]]
	}
	return s.router.Copy(ctx, from, into)
}

func (s *separateLearners) Talk(ctx context.Context, exchanges learners.Exchanges) (learners.Outcomes, error) {
	talk := teaching.Talk{
		Exchanges: exchanges,
		Updates:   func(learners.Slot) bool { return true },
		Together:  func(speaker, hearer learners.Slot) bool { return s.poolOf[speaker] == s.poolOf[hearer] },
	}
	return teaching.Batcher{Pool: &s.router}.Play(ctx, talk)
}
