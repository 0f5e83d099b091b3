package plan

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"patois/core/scenario"
)

// checkSweep refuses a swept key whose values all give the same runs.
func (p *planner) checkSweep() error {
	var faults []error
	for i, key := range p.Keys {
		varies := func(point scenario.Point) bool { return point.Values[i] != p.Points[0].Values[i] }
		if !slices.ContainsFunc(p.Points, varies) {
			continue
		}
		reason := p.idleSweepReason(key)
		if reason == "" && p.sameRunsAlong(i) {
			reason = "every one of its values gives the same population and the same measures"
		}
		if reason != "" {
			fault := p.Points[0].Blame(key, "sweeping it changes no run, as %s%s", reason, p.probablyMeant(key))
			faults = append(faults, fault)
		}
	}
	return errors.Join(faults...)
}

// idleSweepReason is idleReason for a swept key, which may be one of a gene or of the schedule.
func (p *planner) idleSweepReason(key string) string {
	for _, change := range p.Points[0].Changes {
		changed, isInEntry := strings.CutPrefix(key, "schedule."+change.Entry+".")
		if isInEntry {
			return p.idleChangeReason(change.Generation, changed)
		}
	}
	concernsChildren := strings.HasSuffix(key, ".mutation") || strings.HasSuffix(key, ".costs")
	if scenario.Within(key, "evolve") && !concernsChildren { // it may set the founders' value
		return ""
	}
	return p.idleReason(key)
}

// sameRunsAlong reports whether some conditions differ in the ith swept key alone, and all that do
// share their experiment.
func (p *planner) sameRunsAlong(i int) bool {
	experiments := map[string]*Experiment{}
	compared := false
	for _, c := range p.Conditions {
		others := slices.Delete(slices.Clone(c.Point.Values), i, i+1)
		line := strings.Join(append(others, c.Learner), "\x00")
		earlier, known := experiments[line]
		if known && earlier != c.Experiment {
			return false
		}
		compared = compared || known
		experiments[line] = c.Experiment
	}
	// A mix's name changes with its members, so then there are more lines than points.
	return compared && len(experiments) == len(p.Conditions)/p.valuesOf(i)
}

// valuesOf counts the distinct values of the ith swept key.
func (p *planner) valuesOf(i int) int {
	values := map[string]bool{}
	for _, point := range p.Points {
		values[point.Values[i]] = true
	}
	return len(values)
}

// probablyMeant ends a message about an idle swept key with the change that would give it work.
func (p *planner) probablyMeant(key string) string {
	first := p.Points[0]
	var advice string
	switch {
	case key == "transmission.sentences" && first.Founders.State == nil:
		advice = "sweep founders.sentences"
	case key == "founders.draw":
		advice = "set founders.sentences"
	case key == "measure_agents":
		advice = "sweep population.size"
	case scenario.Within(key, "population") && alone(first), key == "transmission.teachers" && alone(first):
		advice = "raise or sweep population.size"
	case key == "population.interactions":
		advice = "add coherence to measures"
	case key == "population.background_fitness" && first.Population.Selection == "none":
		advice = "set population.selection to proportional"
	case p.idleReason(key) == "":
		return ""
	case first.Generations == 0:
		advice = "raise generations"
	case !hasChildren(first):
		advice = "raise population.replace"
	default:
		advice = "raise population.interactions"
	}
	return fmt.Sprintf("; did you mean to %s?", advice)
}
