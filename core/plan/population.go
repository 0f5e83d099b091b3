package plan

import (
	"slices"
	"strings"

	"patois/agents"
	"patois/core/scenario"
)

// A population is the learners that live together.
type population struct {
	// labels are in an order that the names have no part in. Those that a schedule brings in come last.
	labels []string
	// members has those of each group, in each period.
	members [][][]member
}

// A member is a learner with its number of agents in one group.
type member struct {
	label  string
	agents int
}

// name is that of its condition, as in "inducer" or "inducer+srn".
func (pop population) name() string {
	return strings.Join(slices.Sorted(slices.Values(pop.labels)), "+")
}

// populations returns the one mixed population of a point, or else one for each learner.
func (p *planner) populations(point scenario.Point) ([]population, error) {
	if len(mixedLabels(point)) > 0 {
		mix, err := populationOf(point, p.readMix)
		return []population{mix}, err
	}
	var populations []population
	for _, label := range p.Labels {
		alone := func(group scenario.Point) ([]member, error) { return []member{{label, group.Population.Size}}, nil }
		one, _ := populationOf(point, alone) // alone never fails
		populations = append(populations, one)
	}
	return populations, nil
}

// mixedLabels returns the learners that any mix of a point names, in any group and period.
func mixedLabels(point scenario.Point) []string {
	var labels []string
	for _, period := range point.Periods() {
		for _, group := range period.Parts() {
			labels = append(labels, group.Order("population.mix")...)
		}
	}
	return labels
}

func populationOf(point scenario.Point, membersOf func(scenario.Point) ([]member, error)) (population, error) {
	var pop population
	for _, period := range point.Periods() {
		var groups [][]member
		for _, group := range period.Parts() {
			members, err := membersOf(group.Point)
			if err != nil {
				return pop, err
			}
			groups = append(groups, members)
			pop.addLabels(members)
		}
		pop.members = append(pop.members, groups)
	}
	return pop, nil
}

func (pop *population) addLabels(members []member) {
	for _, m := range members {
		if !slices.Contains(pop.labels, m.label) {
			pop.labels = append(pop.labels, m.label)
		}
	}
}

// countKinds gives the period with some number its agents of each of so many kinds, in all and in each group.
func (pop population) countKinds(number int, period *agents.Period, kinds int) {
	period.Kinds = make([]int, kinds)
	period.Groups = slices.Clone(period.Groups)
	for group, members := range pop.members[number] {
		inGroup := make([]int, kinds)
		for _, m := range members {
			kind := slices.Index(pop.labels, m.label)
			inGroup[kind] = m.agents
			period.Kinds[kind] += m.agents
		}
		if period.Groups != nil {
			period.Groups[group].Kinds = inGroup
		}
	}
}
