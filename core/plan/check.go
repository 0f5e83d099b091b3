package plan

import (
	"errors"
	"slices"

	"patois/agents/measure"
	"patois/core/record"
	"patois/core/scenario"
	"patois/learners/language"
)

// checkWhole finds the faults that show only once every condition is known.
func (p *planner) checkWhole() error {
	return scenario.Faults(
		p.checkMeasures(), p.checkProbes(), p.checkLearners(), p.checkGenes(), p.checkRankBy(), p.checkSize(),
		p.checkRuns(), p.checkSweep(), p.readPublished(),
	)
}

func (p *planner) checkRuns() error {
	if p.Runs() > record.MaxRuns {
		return p.Points[0].Blame("replicates", "%d runs are past the limit of %d", p.Runs(), record.MaxRuns)
	}
	return nil
}

// checkMeasures refuses a name that is no measure. Any built-in learner's own measure may be named, so
// that a scenario still works with its learner swapped.
func (p *planner) checkMeasures() error {
	var names []string
	for _, e := range p.Experiments {
		names = language.Union(names, e.Meter.Names())
	}
	for _, builtin := range p.plugins.Builtins {
		names = language.Union(names, builtin.Measures)
	}
	var faults []error
	for _, point := range p.Points {
		for _, name := range point.Measures {
			if !slices.Contains(names, name) {
				fault := point.Blame("measures", "unknown measure %q%s", name, scenario.Suggest(name, names))
				faults = append(faults, fault)
			}
		}
	}
	return errors.Join(faults...)
}

// checkProbes refuses a probe that no learner can take.
func (p *planner) checkProbes() error {
	taken := map[string]bool{}
	for _, e := range p.Experiments {
		for _, probe := range e.Probes {
			fits := func(kind measure.Kind) bool { return probe.Task.Fits(kind.Info) }
			taken[probe.Name] = taken[probe.Name] || slices.ContainsFunc(e.Meter.Kinds, fits)
		}
	}
	var faults []error
	for _, point := range p.Points {
		for _, name := range point.Order("probes") {
			if !taken[name] {
				faults = append(faults, point.Blame("probes."+name,
					"no learner can take it: produce needs the ability meanings, and predict the ability predict"))
			}
		}
	}
	return errors.Join(faults...)
}

// checkLearners refuses a learner that is in no population.
func (p *planner) checkLearners() error {
	var faults []error
	for _, label := range p.Labels {
		takesPart := func(point scenario.Point) bool {
			mixed := mixedLabels(point)
			return len(mixed) == 0 || slices.Contains(mixed, label) || point.CrossLearnability
		}
		if !slices.ContainsFunc(p.Points, takesPart) {
			fault := p.Points[0].Blame("learners."+label, "it takes no part, as population.mix leaves it out")
			faults = append(faults, fault)
		}
	}
	return errors.Join(faults...)
}

// checkRankBy refuses a column that no condition has.
func (p *planner) checkRankBy() error {
	if p.RankBy == "" {
		return nil
	}
	var names []string
	for _, e := range p.Experiments {
		names = language.Union(names, e.Columns.Names())
	}
	if slices.Contains(names, p.RankBy) {
		return nil
	}
	return p.Points[0].Blame("rank_by", "there is no column %q%s", p.RankBy, scenario.Suggest(p.RankBy, names))
}
