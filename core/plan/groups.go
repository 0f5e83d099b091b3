package plan

import (
	"slices"

	"patois/agents"
	"patois/core/scenario"
	"patois/learners/language"
)

// readAllFounders gives some shared settings the founders of the scenario, and those of each group that has its own.
func (p *planner) readAllFounders(shared *sharedSettings) error {
	if shared.point.Observed != nil {
		return p.readObservedFounders(shared)
	}
	groups := shared.point.Parts()
	hasOwn := func(group scenario.GroupPoint) bool { return group.OwnFounders }
	lacksOwn := func(group scenario.GroupPoint) bool { return !group.OwnFounders }
	first := slices.IndexFunc(groups, lacksOwn)
	if first < 0 && len(shared.point.Order("founders")) > 0 {
		return shared.point.Blame("founders", "every group has founders of its own, so these have no effect")
	}
	first = max(0, first)
	var err error
	shared.founders, shared.rules.Founders, err = p.readGroupFounders(groups[first].Point, shared.files)
	if err != nil || len(groups) == 1 || !slices.ContainsFunc(groups, hasOwn) {
		return err
	}
	shared.rules.GroupFounders = map[int]agents.Founders{}
	for number, group := range groups {
		if err := p.addGroupFounders(shared, number, group); err != nil {
			return err
		}
	}
	return nil
}

func (p *planner) readGroupFounders(point scenario.Point, files fileHashes) (founderSource, agents.Founders, error) {
	source, err := readFounders(p.inputs.section(point, "founders", files))
	if err != nil {
		return source, agents.Founders{}, err
	}
	rules, err := source.rules(point)
	return source, rules, err
}

// addGroupFounders adds those of the group with some number, in a population whose groups' founders differ.
// Learners are told the words of them all.
func (p *planner) addGroupFounders(shared *sharedSettings, number int, group scenario.GroupPoint) error {
	files := fileHashes{}
	source, rules, err := p.readGroupFounders(group.Point, files)
	if err != nil {
		return err
	}
	reason := whyUnlike(source, rules, shared)
	if reason != "" {
		return group.Blame("founders", "where groups have founders of their own, %s", reason)
	}
	if !group.OwnFounders {
		return nil
	}
	shared.rules.GroupFounders[number] = rules
	for key, hash := range files {
		shared.files["population.groups."+group.Name+"."+key] = hash
	}
	all := &shared.founders
	all.setup.Tokens = language.Union(all.setup.Tokens, source.setup.Tokens)
	all.id += source.id
	return nil
}

// whyUnlike says why a group's founders cannot be measured together with the first group's, if they cannot.
func whyUnlike(source founderSource, rules agents.Founders, shared *sharedSettings) string {
	switch {
	case source.origin != shared.founders.origin:
		return "all must come from one sort of source, and another group's is " + string(shared.founders.origin)
	case rules.Whole != shared.rules.Founders.Whole:
		return "either all or none must hear their corpus whole"
	case rules.Holdout > 0 || rules.HeldOut != nil || rules.MinCount > 1:
		return "none can have holdout, test or min_count, as a sentence kept from one group may be heard by another"
	case len(source.setup.MeaningTokens) > 0 && source.setup.Meanings == nil:
		return "a source with meanings needs the key meanings, so that all speak of the same things"
	}
	return ""
}
