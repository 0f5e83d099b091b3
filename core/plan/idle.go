package plan

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"patois/core/scenario"
	"patois/learners"
)

// An idleRule says when other settings leave a key with nothing to do.
type idleRule struct {
	key string
	// idle returns the reason why it has no effect at a point, or nothing if it has one.
	idle func(scenario.Point) string
}

const onlyFounders = "there are only founders"

var idleRules = []idleRule{
	{"record_every", func(p scenario.Point) string { return when(p.Generations == 0, onlyFounders) }},
	{"founders.draw", func(p scenario.Point) string {
		return when(p.Founders.Sentences == nil, "without founders.sentences they hear the corpus whole")
	}},
	{"population.replace", func(p scenario.Point) string { return when(p.Generations == 0, onlyFounders) }},
	{"population.interactions", noInteractions},
	{"population.learn_while_talking", func(p scenario.Point) string {
		return when(!converses(p), "nobody converses")
	}},
	{"population.selection", noSelection},
	{"population.background_fitness", func(p scenario.Point) string {
		return when(noSelection(p) != "" || p.Population.Selection == "none", "no parent is chosen by its payoff")
	}},
	{"population.network", func(p scenario.Point) string {
		return when(!hasChildren(p) && !converses(p), "nobody converses, and "+onlyFounders)
	}},
	{"population.contact", func(p scenario.Point) string {
		return when(!hasChildren(p) && !converses(p), "nobody converses, and "+onlyFounders)
	}},
	{"population.mix", func(p scenario.Point) string {
		lacksOwn := func(group scenario.Group) bool { return group.Mix == nil }
		groups := slices.Collect(maps.Values(p.Population.Groups))
		return when(len(groups) > 0 && !slices.ContainsFunc(groups, lacksOwn), "every group has a mix of its own")
	}},
	{"population.inherit_kind", func(p scenario.Point) string {
		return cmp.Or(when(len(mixedLabels(p)) == 0, "there is no mix"), when(!hasChildren(p), onlyFounders))
	}},
	{"evolve", func(p scenario.Point) string { return when(!hasChildren(p), onlyFounders) }},
	{"transmission.from", func(p scenario.Point) string { return when(!hasChildren(p), onlyFounders) }},
	{"transmission.teachers", func(p scenario.Point) string {
		return when(!hasChildren(p) || alone(p), "no child has several agents to learn from")
	}},
	{"transmission.noise", func(p scenario.Point) string {
		return when(!teachesChildren(p) && !learnsWhileTalking(p), onlyFounders)
	}},
	{"transmission.sentences", noSentences},
	{"transmission.bottleneck", nobodyHearsSet},
	{"transmission.filter", noHomonyms},
}

func when(idle bool, reason string) string {
	if idle {
		return reason
	}
	return ""
}

func alone(p scenario.Point) bool     { return p.Population.Size == 1 }
func converses(p scenario.Point) bool { return !alone(p) && p.Population.Interactions > 0 }

func learnsWhileTalking(p scenario.Point) bool { return converses(p) && p.Population.LearnWhileTalking }

func hasChildren(p scenario.Point) bool {
	return p.Generations > 0 && (p.Grown || learners.ValueOr(p.Population.Replace, p.Population.Size) > 0)
}

// teachesChildren counts the pupils of cross-learnability and of the theory as children too.
func teachesChildren(p scenario.Point) bool {
	return hasChildren(p) || p.CrossLearnability || p.Theory
}

func noInteractions(p scenario.Point) string {
	if alone(p) {
		return "an agent lives alone"
	}
	if p.Population.LearnWhileTalking || p.Transmission.From == "transcript" && hasChildren(p) {
		return ""
	}
	selects := hasChildren(p) && p.Population.Selection != "none"
	measured := p.Measures == nil || slices.Contains(p.Measures, "coherence")
	return when(!selects && !measured, "no parent is chosen by its payoff, and coherence is not measured")
}

func noSelection(p scenario.Point) string {
	if !converses(p) {
		return "nobody converses, so parents are drawn uniformly"
	}
	return when(!hasChildren(p), onlyFounders)
}

func noSentences(p scenario.Point) string {
	lacksOwn := func(learner scenario.Learner) bool { return learner.Sentences == nil }
	switch {
	case !slices.ContainsFunc(slices.Collect(maps.Values(p.Learners)), lacksOwn):
		return "every learner has its own sentences"
	case teachesChildren(p):
		return ""
	case p.Founders.State != nil:
		return onlyFounders + ", and they are restored"
	case p.Founders.Sentences != nil:
		return onlyFounders + ", and founders.sentences says how many they hear"
	}
	return when(p.Founders.Corpus != nil, onlyFounders+", and they hear the corpus whole")
}

// idleReason says why a key, or one below it, has no effect at any point. It is empty if it has one.
func (p *planner) idleReason(key string) string {
	for _, rule := range idleRules {
		hasEffectThen := func(period scenario.Change) bool { return rule.idle(period.Point) == "" }
		hasEffect := func(point scenario.Point) bool { return slices.ContainsFunc(point.Periods(), hasEffectThen) }
		if scenario.Within(key, rule.key) && !slices.ContainsFunc(p.Points, hasEffect) {
			return rule.idle(p.Points[0])
		}
	}
	return ""
}

// noteIdleSettings gives a note, and not an error, to a key that is set in vain, so that any scenario
// can be cut down to a chain, or to its founders, with one override.
func (p *planner) noteIdleSettings() {
	first := p.Points[0]
	changed := changedSettings(first)
	for _, rule := range idleRules {
		wanted := changed.has(rule.key)
		if rule.key == "population.selection" { // it is wanted at its default, wherever there are parents to choose
			wanted = !wanted && !alone(first) && hasChildren(first)
		}
		reason := p.idleReason(rule.key)
		if wanted && reason != "" {
			p.note(rule.key, "it has no effect, as "+reason)
		}
	}
	p.noteIdleCosts()
	p.noteIdleChanges()
}

// noteIdleCosts gives a note to costs that cannot favour one parent over another.
func (p *planner) noteIdleCosts() {
	hasSeveral := func(group scenario.GroupPoint) bool { return !alone(group.Point) }
	hasRivalsThen := func(period scenario.Change) bool { return slices.ContainsFunc(period.Parts(), hasSeveral) }
	hasRivals := func(point scenario.Point) bool { return slices.ContainsFunc(point.Periods(), hasRivalsThen) }
	for _, gene := range p.Points[0].Genes {
		if gene.Costs != nil && !slices.ContainsFunc(p.Points, hasRivals) {
			p.note("evolve."+gene.Name+".costs", "it has no effect, as no parent has a rival in its group")
		}
	}
}

// checkSweep refuses a swept key whose values all give the same runs.
func (p *planner) checkSweep() []error {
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
	return faults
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
