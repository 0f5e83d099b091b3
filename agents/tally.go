package agents

import (
	"slices"

	"patois/learners"
)

// A tally counts the interactions that an agent took part in, and those that succeeded.
type tally struct{ interactions, successes uint32 }

func (t tally) payoff() float64 { return float64(t.successes) / float64(max(1, t.interactions)) }

// Payoff returns the share of an agent's interactions that succeeded, in the last Converse.
func (r *Run) Payoff(place int) float64 { return r.tallies[place].payoff() }

func anySuccess(tallies []tally) bool {
	return slices.ContainsFunc(tallies, func(t tally) bool { return t.successes > 0 })
}

// CoherenceOf returns the share of successes among the interactions that the agents in some places took
// part in, in the last Converse.
func (r *Run) CoherenceOf(places []uint32) float64 {
	return coherence(learners.AppendPicked(nil, r.tallies, places))
}

func coherence(tallies []tally) float64 {
	var interactions, successes uint64
	for _, t := range tallies {
		interactions += uint64(t.interactions)
		successes += uint64(t.successes)
	}
	return float64(successes) / float64(interactions)
}

// creditSpeakers gives each tally its count of consecutive interactions, and returns their sum.
func creditSpeakers(tallies []tally, counts []uint32, successes []uint8) int {
	start := 0
	for i, count := range counts {
		end := start + int(count)
		var understood uint32
		for _, success := range successes[start:end] {
			understood += uint32(success)
		}
		tallies[i].interactions += count
		tallies[i].successes += understood
		start = end
	}
	return start
}

// credit gives an interaction to the tally of each of some places.
func credit(tallies []tally, places []uint32, successes []uint8) {
	for i, place := range places {
		tallies[place].interactions++
		tallies[place].successes += uint32(successes[i])
	}
}
