package measure

import "patois/core/record"

// A Reading is what was measured of one run in one generation.
type Reading struct {
	// Values has a value for each of the meter's columns. It is NaN where that is empty.
	Values []float64
	// Mistakes has examples from one agent, by probe.
	Mistakes map[string][]record.Mistake
	// Breakdowns are by probe too.
	Breakdowns map[string][]record.Breakdown
	// Scores are those of a chain of people.
	Scores *record.Scores
}

// KeepMistakes gives an agent's run examples for a probe, unless it has some already or a part is measured.
func (s *Survey) KeepMistakes(agent Agent, probe string, mistakes []record.Mistake) {
	reading := &s.now.readings[agent.RunIndex]
	if len(mistakes) == 0 || s.part != wholePopulation || reading.Mistakes[probe] != nil {
		return
	}
	if reading.Mistakes == nil {
		reading.Mistakes = map[string][]record.Mistake{}
	}
	reading.Mistakes[probe] = mistakes
}

// KeepBreakdowns gives the run with that index those of a probe, if there are any.
func (s *Survey) KeepBreakdowns(run int, probe string, breakdowns []record.Breakdown) {
	reading := &s.now.readings[run]
	if len(breakdowns) == 0 || s.part != wholePopulation {
		return
	}
	if reading.Breakdowns == nil {
		reading.Breakdowns = map[string][]record.Breakdown{}
	}
	reading.Breakdowns[probe] = breakdowns
}
