package scenarios_test

import (
	"fmt"
	"math"
	"testing"
)

// expectedContact returns the expected intelligibility and coherence in some generation of language-contact,
// if the groups meet in generation 60.
func expectedContact(generation int, laterContact float64) (intelligibility, coherence float64) {
	const size, meeting, unrelated = 20.0, 60, 0.55
	// A child has its parent's grammar with this chance, and otherwise any of the ten.
	copied := 1 - math.Pow(17.0/18, 80)
	// These are the chances that two agents, of one group and of both, have copies of one ancestor's grammar.
	within, between := 1.0, 1.0
	contact := 0.0
	for g := 1; g <= generation; g++ {
		if g == meeting {
			contact = laterContact
		}
		oneCrosses := 2 * contact * (1 - contact)
		together := 1/size + (1-1/size)*within
		within = copied * copied * ((1-oneCrosses)*together + oneCrosses*between)
		between = copied * copied * (oneCrosses*together + (1-oneCrosses)*between)
	}
	partners := (1-contact)*within + contact*between
	return unrelated + (1-unrelated)*between, unrelated + (1-unrelated)*partners
}

// A run's measures have a standard deviation of about .11 at most, so the tolerance is over 3 standard errors.
func TestGroupsDriftApartAndTogetherAsExpected(t *testing.T) {
	const key = "schedule.60.population.contact"
	rows := run(t, "language-contact", "replicates=20", "generations=100", "record_every=50",
		"schedule={60: {population.contact: 0.1}}", "sweep={"+key+": [0, 0.1]}")
	for _, contact := range []float64{0, 0.1} {
		for _, generation := range []int{50, 100} {
			runs := rows.where(key, contact).where("generation", generation)
			intelligibility, coherence := expectedContact(generation, contact)
			name := fmt.Sprintf("contact %v, generation %d", contact, generation)
			wantNear(t, name+": intelligibility", runs.sample(t, "intelligibility").Mean(), intelligibility, 0.08)
			wantNear(t, name+": coherence", runs.sample(t, "coherence").Mean(), coherence, 0.08)
		}
	}
	before := func(contact float64) float64 {
		return rows.where(key, contact).where("generation", 50).sample(t, "intelligibility").Mean()
	}
	wantNear(t, "intelligibility before they meet", before(0.1), before(0), 0)
}
