package plan

import (
	"cmp"
	"errors"
	"slices"

	"patois/agents"
	"patois/agents/probe"
	"patois/core/scenario"
	"patois/learners/language"
	"patois/learners/random"
)

// maxMeasured bounds the utterances that one measure holds at once.
const maxMeasured = 10_000_000

// sharedSettings are what all the learners of a point have in common.
type sharedSettings struct {
	point    scenario.Point
	rules    agents.Rules
	founders founderSource
	// chains are the people's, if the scenario has any.
	chains []language.Chain
	probes []probe.Probe
	// files has those that decide how agents live, and laterFiles the same for each entry of the schedule.
	files      fileHashes
	laterFiles []fileHashes
}

// readShared reads the files of a point, and checks its settings against each other.
func (p *planner) readShared(point scenario.Point) (*sharedSettings, error) {
	shared := &sharedSettings{point: point, files: fileHashes{}}
	faults := p.readPeriods(shared)
	if min(point.MeasureAgents, shared.rules.MostAgents())*point.MeasureSamples > maxMeasured {
		fault := point.Blame("measure_samples", "times measure_agents, it is past the limit of %d", maxMeasured)
		faults = append(faults, fault)
	}
	if err := p.readAllFounders(shared); err != nil {
		return shared, errors.Join(append(faults, err)...)
	}
	shared.rules.Seed = seedOf(point, shared.files)
	for number, group := range point.Parts() {
		faults = append(faults, checkSupply(group.Point, shared.rules.FoundersOf(number), shared.rules.Seed))
	}
	for _, period := range point.Periods() {
		faults = append(faults, checkFromSource(period.Point, shared.rules.Founders))
	}
	shared.rules.Space = shared.founders.setup.Meanings
	shared.rules.Tokens = shared.founders.setup.Tokens
	frequencies, err := readFrequencies(point, len(shared.rules.Space))
	shared.rules.Frequencies = frequencies
	faults = append(faults, err, addProduction(point, &shared.rules))

	for _, name := range point.Order("probes") {
		one, err := p.readProbe(point, name, shared.founders)
		shared.probes = append(shared.probes, one)
		faults = append(faults, err)
	}
	return shared, errors.Join(faults...)
}

// seedOf returns the root of a point's draws: its seed, and the utterances of each group's corpus. So runs
// that start from different corpora are independent.
func seedOf(point scenario.Point, files fileHashes) uint64 {
	const key = "founders.corpus"
	seed := point.Seed
	for _, group := range point.Parts() {
		hash := cmp.Or(files["population.groups."+group.Name+"."+key], files[key])
		if hash != "" {
			seed = random.Derive(seed, random.Label(hash))
		}
	}
	return seed
}

// readPeriods gives the shared rules their first period and their schedule.
func (p *planner) readPeriods(shared *sharedSettings) []error {
	rules := &shared.rules
	periods := shared.point.Periods()
	var err error
	rules.Period, rules.Names, err = p.readPeriod(periods[0], shared.files)
	faults := []error{err}
	for i, change := range periods[1:] {
		files := fileHashes{}
		period, names, err := p.readPeriod(change, files)
		if names != nil && rules.Names != nil && !slices.Equal(names, rules.Names) {
			err = change.Blame("population.network.edges",
				"its agents must come in the order of the earlier edge list's, which gave them their places")
		}
		if rules.Names == nil {
			rules.Names = names
		}
		rules.Schedule = append(rules.Schedule, period)
		shared.laterFiles = append(shared.laterFiles, files)
		faults = append(faults, err, checkChange(periods[i].Point, change))
	}
	return faults
}
