package measure

import (
	"context"

	"patois/core/record"
	"patois/learners"
)

// shares is the share of all agents that are of each kind in a mix.
func shares(m *Meter) Measure {
	take := func(_ context.Context, s *Survey) (Values, error) {
		var values Values
		for _, kind := range s.mixed() {
			shares := make([]float64, len(s.Runs))
			_, runOf := s.everyoneOf(kind)
			for _, run := range runOf {
				shares[run]++
			}
			for i, run := range s.Runs {
				shares[i] /= float64(len(s.part.slots(s.Block, run)))
			}
			values = append(values, shares)
		}
		return values, nil
	}
	return Measure{
		Name:      "shares",
		Columns:   m.columnsByKind("share", record.Column{Measure: "shares", Unit: record.Share}),
		Unfit:     unless(m.mixed() != nil, "the population is not mixed"),
		Sampling:  NoSampling,
		NotByKind: true,
		Take:      take,
	}
}

// everyoneOf returns all the agents of a kind in the part that is being measured,
// and the index of the run of each.
func (s *Survey) everyoneOf(kind int) (slots []learners.Slot, runOf []int) {
	for index, run := range s.Runs {
		for _, slot := range s.part.slots(s.Block, run) {
			if s.KindOf(slot) == kind {
				slots = append(slots, slot)
				runOf = append(runOf, index)
			}
		}
	}
	return slots, runOf
}
