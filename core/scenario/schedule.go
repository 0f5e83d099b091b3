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
	root := point.root
	for i := range changes {
		change := &changes[i]
		for _, one := range settingsIn(point.root.at([]string{"schedule", change.Entry}), "") {
			if err := checkScheduled(point, one); err != nil {
				return nil, err
			}
			root = root.set(stepsOf(one.key), one.value)
			if !slices.Contains(change.Keys, one.key) {
				change.Keys = append(change.Keys, one.key)
			}
		}
		change.Point, err = s.changedPoint(point, root)
		if err != nil {
			return nil, err
		}
		change.Groups, err = s.readGroups(&change.Point)
		if err != nil {
			return nil, err
		}
	}
	return changes, nil
}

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
	case within(one.key, "population.groups"):
		reason = whyNotScheduledInGroup(point, steps[2:])
	case len(steps) == 3 && steps[0] == "learners" && steps[2] == "sentences":
		if _, known := point.Learners[steps[1]]; !known {
			reason = "there is no such learner" + Suggest(steps[1], point.Order("learners"))
		}
	case len(steps) < 2 || steps[0] != "population" && steps[0] != "transmission":
		reason = "only the keys of population and transmission can, such as population.size, and a learner's sentences"
	}
	if reason == "" {
		return nil
	}
	return one.value.blame("schedule: %s cannot change: %s", one.key, reason)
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
