package plan

import (
	"slices"

	"patois/agents"
	"patois/agents/probe"
	"patois/core/scenario"
	"patois/learners"
)

// maxMeasured bounds the utterances that one measure holds at once.
const maxMeasured = 10_000_000

// sharedSettings are what all the learners of a point have in common.
type sharedSettings struct {
	point scenario.Point
	// changed has the settings that are not at their default.
	changed  flatSettings
	rules    agents.Rules
	founders founderSource
	probes   []probe.Probe
	// files has those that decide how agents live.
	files fileHashes
}

// readShared reads the files of a point, and checks its settings against each other.
func (p *planner) readShared(point scenario.Point) (*sharedSettings, []error) {
	shared := &sharedSettings{point: point, changed: changedSettings(point), rules: rulesOf(point), files: fileHashes{}}
	faults := append(checkSizes(point), checkTranscript(point))

	err := readNetwork(p.inputs.section(point, "population.network", shared.files), &shared.rules)
	faults = append(faults, err)

	shared.founders, err = readFounders(p.inputs.section(point, "founders", shared.files))
	if err != nil {
		return shared, withoutNil(append(faults, err))
	}
	shared.rules.Space = shared.founders.setup.Meanings
	shared.rules.Tokens = shared.founders.setup.Tokens
	shared.rules.Founders, err = shared.founders.rules(point)
	faults = append(faults, err)

	for _, name := range point.Order("probes") {
		one, err := p.readProbe(point, name, shared.founders)
		shared.probes = append(shared.probes, one)
		faults = append(faults, err)
	}
	return shared, withoutNil(faults)
}

// rulesOf returns the rules that follow from a point's settings without reading any file.
func rulesOf(point scenario.Point) agents.Rules {
	population, transmission := point.Population, point.Transmission
	rules := agents.Rules{
		Seed:              point.Seed,
		Size:              population.Size,
		Replace:           learners.ValueOr(population.Replace, population.Size),
		Interactions:      population.Interactions,
		Selection:         population.Selection == "proportional",
		BackgroundFitness: population.BackgroundFitness,
		Sentences:         transmission.Sentences,
		Teachers:          int(transmission.Teachers),
		FromTranscript:    transmission.From == "transcript",
		Noise:             transmission.Noise,
	}
	if transmission.Teachers == scenario.AllTeachers {
		rules.Teachers = agents.Everyone
	}
	return rules
}

func checkSizes(point scenario.Point) []error {
	var faults []error
	size := point.Population.Size
	replace := learners.ValueOr(point.Population.Replace, size)
	if replace > size {
		faults = append(faults, point.Blame("population.replace", "%d is more than the %d agents", replace, size))
	}
	if min(point.MeasureAgents, size)*point.MeasureSamples > maxMeasured {
		fault := point.Blame("measure_samples", "times measure_agents, it is past the limit of %d", maxMeasured)
		faults = append(faults, fault)
	}
	return faults
}

func withoutNil(faults []error) []error {
	return slices.DeleteFunc(faults, func(fault error) bool { return fault == nil })
}
