package scenario

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v4"
)

const maxChanges = 1000

// A Change is an entry of a schedule.
type Change struct {
	Generation int
	// Entry is its key in the schedule, as that was typed.
	Entry string
	// Keys lists the dotted keys that it sets.
	Keys []string
	// Point has the settings from that generation on.
	Point
}

// Periods returns the settings of the founders' generation as a change, and then the point's changes.
func (p Point) Periods() []Change { return append([]Change{{Point: p}}, p.Changes...) }

// A setting is a value for a dotted key.
type setting struct {
	key   string
	value *node
}

// readSchedule returns the changes of a point that has its genes and groups.
func (s *Scenario) readSchedule(point Point) ([]Change, error) {
	changes, err := scheduledGenerations(point)
	if err != nil {
		return nil, err
	}
	before := point
	for i := range changes {
		root := before.root
		change := &changes[i]
		for _, one := range settingsIn(point.root.at([]string{"schedule", change.Entry}), "") {
			if err := checkScheduled(point, one); err != nil {
				return nil, err
			}
			if slices.ContainsFunc(change.Keys, func(other string) bool { return overlap(one.key, other) }) {
				return nil, one.value.blame("schedule: generation %d sets %s twice", change.Generation, one.key)
			}
			root = root.set(stepsOf(one.key), one.value)
			change.Keys = append(change.Keys, one.key)
		}
		change.Point, err = s.changedPoint(point, root)
		if err != nil {
			return nil, err
		}
		change.Groups, err = s.readGroups(&change.Point)
		if err != nil {
			return nil, err
		}
		change.Grown = !slices.EqualFunc(before.Parts(), change.Parts(), isNoSmaller)
		before = change.Point
	}
	return changes, nil
}

func isNoSmaller(a, b GroupPoint) bool { return a.Population.Size >= b.Population.Size }

// scheduledGenerations returns an empty change for each entry that sets anything, in order.
func scheduledGenerations(point Point) ([]Change, error) {
	schedule := point.root.at([]string{"schedule"})
	if len(schedule.keys) > maxChanges {
		return nil, schedule.blame("schedule: past the limit of %d entries", maxChanges)
	}
	var changes []Change
	given := map[int]bool{}
	for i, key := range schedule.keys {
		entry := schedule.children[i]
		number, _ := readNumber(key)
		generation, err := strconv.Atoi(string(number))
		if err != nil || generation < 1 {
			return nil, entry.blame("schedule: %q must be a generation from 1 on, as in 50: {population.size: 10}", key)
		}
		if given[generation] {
			return nil, entry.blame("schedule: generation %d is given twice", generation)
		}
		given[generation] = true
		if len(entry.keys) > 0 {
			changes = append(changes, Change{Generation: generation, Entry: key})
		}
	}
	slices.SortFunc(changes, func(a, b Change) int { return cmp.Compare(a.Generation, b.Generation) })
	return changes, nil
}

// settingsIn lists those of an entry, whose keys may be dotted or nested. A network or a mix is one value.
func settingsIn(mapping *node, prefix string) []setting {
	var all []setting
	for i, key := range mapping.keys {
		key = prefix + key
		value := mapping.children[i]
		isWhole := key == "population.network" || strings.HasSuffix(key, ".mix")
		if value.kind == yaml.MappingNode && !isWhole {
			all = append(all, settingsIn(value, key+".")...)
		} else {
			all = append(all, setting{key, value})
		}
	}
	return all
}

// checkScheduled refuses a key that cannot change in the course of a run.
func checkScheduled(point Point, one setting) error {
	steps := stepsOf(one.key)
	isInherited := func(gene Gene) bool { return gene.Key == one.key }
	reason := ""
	switch {
	case slices.ContainsFunc(point.Genes, isInherited):
		reason = "children inherit it"
	case one.key == "transmission.produce" || one.key == "transmission.distinct":
		reason = "one generation's set is measured, and then heard by the next; transmission.bottleneck can"
	case Within(one.key, "population.groups"):
		reason = whyNotScheduledInGroup(point, steps[2:])
	case len(steps) == 3 && steps[0] == "learners" && steps[2] == "sentences":
		reason = whyNotOwnSentences(point, steps[1], one.value)
	case len(steps) < 2 || steps[0] != "population" && steps[0] != "transmission":
		reason = "only the keys of population and transmission can, such as population.size, and a learner's sentences"
	}
	if reason == "" {
		return nil
	}
	return one.value.blame("schedule: %s cannot change: %s", one.key, reason)
}

// whyNotOwnSentences says why a schedule cannot give a learner's sentences a value, if it cannot.
func whyNotOwnSentences(point Point, label string, value *node) string {
	learner, known := point.Learners[label]
	isSentences := func(gene Gene) bool { return gene.Key == "transmission.sentences" }
	switch {
	case !known:
		return "there is no such learner" + Suggest(label, point.Order("learners"))
	case slices.ContainsFunc(point.Genes, isSentences) && (learner.Sentences == nil || value.empty()):
		return "transmission.sentences evolves, and a learner inherits it in every generation or in none"
	}
	return ""
}

// whyNotScheduledInGroup takes the steps of a key below population.groups.
func whyNotScheduledInGroup(point Point, steps []string) string {
	if len(steps) < 2 || steps[1] == "founders" {
		return "only a group's size and mix can, as in population.groups.north.size"
	}
	if _, known := point.Population.Groups[steps[0]]; !known {
		return "there is no such group" + Suggest(steps[0], point.Order("population.groups"))
	}
	return ""
}

// unscheduled returns a dotted key without any steps that lead to an entry of the schedule.
func unscheduled(key string) string {
	steps := strings.SplitN(key, ".", 3)
	if len(steps) == 3 && steps[0] == "schedule" {
		return steps[2]
	}
	return key
}
