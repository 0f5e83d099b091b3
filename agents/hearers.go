package agents

import (
	"slices"

	"patois/learners/random"
)

// isAlone reports whether the agent in a place has nobody to speak to.
func (r *Run) isAlone(place int) bool { return r.division.contact == 0 && !r.hasInsider(place) }

// hasInsider reports whether the agent in a place has anybody in its own group to speak to.
func (r *Run) hasInsider(place int) bool {
	if r.neighbours != nil {
		return len(r.neighbours[place]) > 0
	}
	return r.division.size(r.division.groupOf(place)) > 1
}

// appendHearers appends the places of a speaker's hearers. One that is alone has none.
func (r *Run) appendHearers(places []uint32, speaker, count int, seed uint64) []uint32 {
	if r.division.contact == 0 {
		return r.appendInsiders(places, speaker, count, seed)
	}
	rng := random.New(seed)
	group := r.division.groupOf(speaker)
	hasInsider := r.hasInsider(speaker)
	for range count {
		draw := rng.Float64()
		if hasInsider && draw >= r.division.contact {
			places = r.appendInsiders(places, speaker, 1, rng.Uint64())
		} else {
			places = append(places, uint32(r.division.drawOutsider(group, rng)))
		}
	}
	return places
}

// appendInsiders is appendHearers for hearers of the speaker's own group.
func (r *Run) appendInsiders(places []uint32, speaker, count int, seed uint64) []uint32 {
	if r.neighbours != nil {
		neighbours := r.neighbours[speaker]
		if len(neighbours) == 0 {
			return places
		}
		rng := random.New(seed)
		ties := r.tiesOf(speaker)
		for range count {
			places = append(places, neighbours[ties.draw(len(neighbours), rng)])
		}
		return places
	}
	group := r.division.groupOf(speaker)
	first := r.division.starts[group]
	others := r.division.size(group) - 1
	if others == 0 {
		return places
	}
	start := len(places)
	places = slices.Grow(places, count)[:start+count]
	drawOthers(places[start:], speaker, first, others, seed)
	return places
}

// drawOthers fills hearers with uniform draws from the others + 1 places that begin at first, but for the speaker's.
func drawOthers(hearers []uint32, speaker, first, others int, seed uint64) {
	rng := random.New(seed)
	for i := range hearers {
		hearer := first + rng.IntN(others)
		if hearer == speaker {
			hearer = first + others
		}
		hearers[i] = uint32(hearer)
	}
}
