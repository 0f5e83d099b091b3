package plan

import (
	"slices"
	"strings"

	"patois/core/scenario"
)

// A plan for a fit has a run for each condition and each of the people's chains. That run has founders
// alone, and one measure, which scores the chain.

// defaultChildren is the number that the scores of a learner that may draw are a mean over.
const defaultChildren = 20

// prepareToFit makes each point one of scoring runs. It refuses settings that a fit would ignore.
func (p *planner) prepareToFit() error {
	first := p.Points[0]
	if first.Observed == nil {
		return first.Blame("observed", "a fit needs people's chains, as in observed: {corpus: chains.csv}")
	}
	var faults []error
	const noPart = "it has no part in a fit, where one learner hears all that each generation of people produced"
	for _, key := range first.Given() {
		if !slices.Contains(scenario.FitKeys, key) {
			faults = append(faults, first.Blame(key, noPart))
		}
	}
	for _, label := range p.Labels {
		if first.Learners[label].Sentences != nil {
			faults = append(faults, first.Blame("learners."+label+".sentences", noPart))
		}
	}
	for _, key := range p.Keys {
		if learnerSetting(key) != "params" || strings.HasSuffix(key, ".params") {
			faults = append(faults, first.Blame(key, "a fit sweeps only the params of its learners, each by its name"))
		}
	}
	for i := range p.Points {
		point := &p.Points[i]
		point.Generations = 0
		point.Measures = []string{}
		point.Transmission = scenario.Defaults().Transmission
	}
	return scenario.Faults(faults...)
}

// learnerSetting returns the SETTING of a key that starts learners.NAME.SETTING, and nothing for any other.
func learnerSetting(key string) string {
	steps := strings.Split(key, ".")
	if len(steps) < 3 || steps[0] != "learners" {
		return ""
	}
	return steps[2]
}

// fitReplicates gives the plan a replicate for each chain.
func (p *planner) fitReplicates(shared *sharedSettings) error {
	if len(shared.chains) < 2 {
		return shared.point.Blame("observed.corpus",
			"it has one chain; a fit needs two or more, as each is scored with settings that are chosen on the others")
	}
	if p.Observed == nil {
		p.Observed = storedChains(shared.chains)
	}
	p.Replicates = len(shared.chains)
	return nil
}
