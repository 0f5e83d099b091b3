package agents

import (
	"context"
	"slices"
	"sync"

	"patois/learners"
	"patois/learners/teaching"
)

// SeparateLearners gives the call Assign to a pool whose plugin lacks it. Each learner that is added gets a
// pool of its own from open, with as many slots, for as long as any slot is assigned to it. Sentences
// travel between the pools.
func SeparateLearners(
	first learners.Pool, slots int, open func(context.Context, learners.Setup) (learners.Pool, error),
) learners.Pool {
	s := &separateLearners{
		learnerOf: make([]uint32, slots),
		localOf:   numbersBelow(slots),
		learners:  []separateLearner{{inUse: slots}},
		open:      open,
	}
	s.router = router{pools: []learners.Pool{first}, locate: s.locateSlot}
	return s
}

type separateLearners struct {
	// The router has the pool of each learner, or nil while that is closed.
	router
	learners []separateLearner
	// learnerOf has the number of the learner that each slot is assigned to, and localOf its slot in that pool.
	learnerOf []uint32
	localOf   []learners.Slot
	open      func(context.Context, learners.Setup) (learners.Pool, error)
	// copying is held while Copy moves slots, as calls of it may overlap.
	copying sync.Mutex
}

// A separateLearner deals out the slots of one pool. It gives those that were freed first, so that the pool
// holds few speakers that nobody needs.
type separateLearner struct {
	setup learners.Setup
	inUse int
	freed []learners.Slot
}

func (l *separateLearner) take() learners.Slot {
	l.inUse++
	if len(l.freed) == 0 {
		return learners.Slot(l.inUse - 1)
	}
	last := len(l.freed) - 1
	slot := l.freed[last]
	l.freed = l.freed[:last]
	return slot
}

func (l *separateLearner) free(slot learners.Slot) {
	l.inUse--
	l.freed = append(l.freed, slot)
}

func (s *separateLearners) locateSlot(slot learners.Slot) (pool int, local learners.Slot) {
	return int(s.learnerOf[slot]), s.localOf[slot]
}

// move assigns a slot to a learner. Whatever speaker the slot held is given up.
func (s *separateLearners) move(slot learners.Slot, learner uint32) {
	former := s.learnerOf[slot]
	if former == learner {
		return
	}
	s.learners[former].free(s.localOf[slot])
	s.learnerOf[slot] = learner
	s.localOf[slot] = s.learners[learner].take()
}

func (s *separateLearners) Assign(ctx context.Context, assignment learners.Assignment) error {
	for _, setup := range assignment.Added {
		s.learners = append(s.learners, separateLearner{setup: setup})
		s.pools = append(s.pools, nil)
	}
	for i, slot := range assignment.Slots {
		s.move(slot, assignment.Learners[i])
	}
	for number := 1; number < len(s.learners); number++ {
		if err := s.openOrClose(ctx, number); err != nil {
			return err
		}
	}
	return nil
}

// openOrClose leaves the pool of an added learner open if any slot is assigned to it, and else closed.
func (s *separateLearners) openOrClose(ctx context.Context, number int) error {
	learner := &s.learners[number]
	pool := s.pools[number]
	switch {
	case pool == nil && learner.inUse > 0:
		opened, err := s.open(ctx, learner.setup)
		if err != nil {
			return learners.RefusedParams(learner.setup, err)
		}
		s.pools[number] = opened
	case pool != nil && learner.inUse == 0:
		s.pools[number] = nil
		learner.freed = nil
		return pool.Close(ctx)
	}
	return nil
}

func (s *separateLearners) Copy(ctx context.Context, from, into []learners.Slot) error {
	s.copying.Lock()
	for i, slot := range into {
		s.move(slot, s.learnerOf[from[i]])
	}
	s.copying.Unlock()
	return s.router.Copy(ctx, from, into)
}

func (s *separateLearners) Talk(ctx context.Context, exchanges learners.Exchanges) (learners.Outcomes, error) {
	shareLearner := func(speaker, hearer learners.Slot) bool { return s.learnerOf[speaker] == s.learnerOf[hearer] }
	talk := teaching.Talk{Exchanges: exchanges, Together: shareLearner}
	return teaching.Batcher{Pool: &s.router}.Play(ctx, talk)
}

func (s *separateLearners) Close(ctx context.Context) error {
	s.pools = slices.DeleteFunc(s.pools, func(pool learners.Pool) bool { return pool == nil })
	return s.router.Close(ctx)
}
