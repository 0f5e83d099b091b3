package agents

import (
	"math/bits"

	"patois/learners"
)

// A Layout places a block's speakers among pools: one for each kind of learner and process.
//
// A slot's bits are, from the top, a place, a turn and a kind. Each new speaker in a place takes its next
// turn, so the last generation stays whole while this one is measured. A place has two turns or, where
// agents learn while they talk, four: before and after the talk of each of those generations.
type Layout struct {
	places, kinds, processes int
	turnBits, kindBits       uint32
}

// Layout returns the layout of that many runs, with that many processes for each kind.
func (r *Rules) Layout(runs, processes int) Layout {
	l := Layout{
		places:    runs * (r.Size + r.ExtraPlaces),
		kinds:     len(r.Kinds),
		processes: processes,
		turnBits:  1,
		kindBits:  uint32(bits.Len(uint(len(r.Kinds) - 1))),
	}
	if r.LearnsWhileTalking() {
		l.turnBits = 2
	}
	return l
}

// Slots returns the number of slots that each pool needs.
func (l Layout) Slots() int { return ceilDiv(l.places, l.processes) << l.turnBits }

func (l Layout) pools() int { return l.kinds * l.processes }

// slot returns the first turn of a place.
func (l Layout) slot(place, kind int) learners.Slot {
	return learners.Slot(place<<l.turnBits<<l.kindBits | kind)
}

func (l Layout) kindOf(slot learners.Slot) int { return int(slot & (1<<l.kindBits - 1)) }

// nextSlot returns the slot for a speaker of some kind that follows the one in old.
func (l Layout) nextSlot(old learners.Slot, kind int) learners.Slot {
	turnMask := learners.Slot(1<<l.turnBits - 1)
	placeAndTurn := old >> l.kindBits
	next := placeAndTurn&^turnMask | (placeAndTurn+1)&turnMask
	return next<<l.kindBits | learners.Slot(kind)
}

// locate returns the number of a slot's pool, and its slot there.
func (l Layout) locate(slot learners.Slot) (pool int, local learners.Slot) {
	place := int(slot >> l.kindBits >> l.turnBits)
	turn := slot >> l.kindBits & (1<<l.turnBits - 1)
	pool = l.kindOf(slot)*l.processes + place%l.processes
	return pool, learners.Slot(place/l.processes)<<l.turnBits | turn
}

func (l Layout) sharePool(a, b learners.Slot) bool {
	poolOfA, _ := l.locate(a)
	poolOfB, _ := l.locate(b)
	return poolOfA == poolOfB
}
