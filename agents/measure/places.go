package measure

import "patois/learners"

// Extra places hold the speakers that measures make. Each sampled agent has one for each of these.
const (
	originalPlace = iota // the founder of its place, restored again
	pupilPlace           // a pupil of cross-learnability
	standInPlace         // a pupil that hears nine tenths of a corpus
	unrelatedFounderPlace
	unrelatedChildPlace
	extraPlacesEach
)

// ExtraPlaces returns the number of places that the meter needs in each run.
func (m *Meter) ExtraPlaces() int { return max(extraPlacesEach*m.Agents, m.leastExtraPlaces) }

func (s *Survey) extraSlot(agent Agent, place, kind int) learners.Slot {
	return s.ExtraSlot(agent.Run, place*s.Agents+agent.Number, kind)
}
