package agents

import (
	"math/bits"

	"patois/learners"
)

// A Layout places a block's speakers among pools: one for each kind of learner and process.
//
// Each new speaker in a seat takes its next turn, so the last generation stays whole while this one is
// measured. A seat has two turns or, where agents learn while they talk, four: before and after the talk of
// each of those generations. A slot is (turn × seats + seat), followed by the bits of a kind. So a
// generation's speakers lie close together.
type Layout struct {
	// seats is a multiple of processes, so all the turns of a seat are in one process.
	seats, turns, kinds, processes int
	kindBits                       uint32
}

// Layout returns the layout of that many runs, with that many processes for each kind.
func (r *Rules) Layout(runs, processes int) *Layout {
	l := &Layout{
		seats:     learners.DivideUp(runs*(r.MostAgents()+r.ExtraPlaces), processes) * processes,
		turns:     2,
		kinds:     len(r.Kinds),
		processes: processes,
		kindBits:  uint32(bits.Len(uint(len(r.Kinds) - 1))),
	}
	if r.Ever((*Period).LearnsWhileTalking) {
		l.turns = 4
	}
	return l
}

// Slots returns the number of slots that each pool needs.
func (l *Layout) Slots() int { return l.turns * l.seats / l.processes }

// keepsBeforeTalk reports whether there are turns for the speakers from before a talk.
func (l *Layout) keepsBeforeTalk() bool { return l.turns > 2 }

func (l *Layout) pools() int { return l.kinds * l.processes }

// slot returns the first turn of a seat.
func (l *Layout) slot(seat, kind int) learners.Slot { return learners.Slot(seat<<l.kindBits | kind) }

func (l *Layout) kindOf(slot learners.Slot) int { return int(slot & (1<<l.kindBits - 1)) }

// nextSlot returns the slot for a speaker of some kind that follows the one in old.
func (l *Layout) nextSlot(old learners.Slot, kind int) learners.Slot {
	next := int(old>>l.kindBits) + l.seats
	if next >= l.turns*l.seats {
		next -= l.turns * l.seats
	}
	return l.slot(next, kind)
}

// locate returns the number of a slot's pool, and its slot there.
func (l *Layout) locate(slot learners.Slot) (pool int, local learners.Slot) {
	number := slot >> l.kindBits
	processes := uint32(l.processes)
	return l.kindOf(slot)*l.processes + int(number%processes), number / processes
}

func (l *Layout) sharePool(a, b learners.Slot) bool {
	poolOfA, _ := l.locate(a)
	poolOfB, _ := l.locate(b)
	return poolOfA == poolOfB
}
