package plan

import (
	"cmp"
	"maps"
	"slices"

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
	{"record_every", noLaterGeneration},
	{"founders.draw", func(p scenario.Point) string {
		return when(p.Founders.Sentences == nil, "without founders.sentences they hear the corpus whole")
	}},
	{"population.replace", noLaterGeneration},
	{"population.interactions", noInteractions},
	{"population.learn_while_talking", func(p scenario.Point) string {
		return when(!converses(p), "nobody converses")
	}},
	{"population.selection", noSelection},
	{"population.background_fitness", func(p scenario.Point) string {
		return when(noSelection(p) != "" || p.Population.Selection == "none", "no parent is chosen by its payoff")
	}},
	{"population.network", nobodyMeets},
	{"population.contact", nobodyMeets},
	{"population.mix", func(p scenario.Point) string {
		lacksOwn := func(group scenario.Group) bool { return group.Mix == nil }
		groups := slices.Collect(maps.Values(p.Population.Groups))
		return when(len(groups) > 0 && !slices.ContainsFunc(groups, lacksOwn), "every group has a mix of its own")
	}},
	{"population.inherit_kind", func(p scenario.Point) string {
		return cmp.Or(when(len(mixedLabels(p)) == 0, "there is no mix"), noChildren(p))
	}},
	{"evolve", noChildren},
	{"transmission.from", noChildren},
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

func noLaterGeneration(p scenario.Point) string { return when(p.Generations == 0, onlyFounders) }

func noChildren(p scenario.Point) string { return when(!hasChildren(p), onlyFounders) }

func nobodyMeets(p scenario.Point) string {
	return when(!hasChildren(p) && !converses(p), "nobody converses, and "+onlyFounders)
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
	return noChildren(p)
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
