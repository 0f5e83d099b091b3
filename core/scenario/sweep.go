package scenario

import (
	"iter"
	"slices"
	"strings"

	"go.yaml.in/yaml/v4"
)

// An axis is some swept keys that change together, with a row of values for each step.
type axis struct {
	keys []string
	rows [][]*node
}

// together is the key of listed combinations.
const together = "together"

// unsweepable lists the settings that belong to the scenario as a whole.
var unsweepable = []string{"name", "description", "replicates", "theory", "published", "rank_by", "sweep"}

// readSweep returns the axes of a sweep that are sound, and the faults of the others.
func readSweep(sweep *node, s schema, labels []string) (axes []axis, faults []error) {
	if sweep == nil || sweep.empty() {
		return nil, nil
	}
	if sweep.kind != yaml.MappingNode {
		return nil, []error{sweep.blame("sweep: give each key its values, as in {population.size: [10, 100]}")}
	}
	var swept []string
	points := 1
	for i, key := range sweep.keys {
		given := sweep.children[i]
		a, err := readAxis(key, given, s)
		if err == nil {
			err = a.checkKeys(given, swept, labels)
		}
		if err == nil {
			a = a.normal(s)
			err = a.checkRowsDiffer()
		}
		if err != nil {
			faults = append(faults, err)
			continue
		}
		points *= len(a.rows)
		if points > MaxPoints {
			return nil, append(faults, given.blame("sweep: past the limit of %d combinations", MaxPoints))
		}
		axes = append(axes, a)
		swept = append(swept, a.keys...)
	}
	return axes, faults
}

// readAxis reads what is given for one key of a sweep: a list, a range, or listed combinations.
func readAxis(key string, given *node, s schema) (axis, error) {
	if key == together {
		return readCombinations(given)
	}
	values, err := readList([]string{"sweep", key}, given, s.at(stepsOf(unscheduled(key))))
	return axis{keys: []string{key}, rows: slices.Collect(slices.Chunk(values, 1))}, err
}

func readCombinations(given *node) (axis, error) {
	if given.kind != yaml.SequenceNode || len(given.children) == 0 || len(given.children[0].keys) == 0 {
		return axis{}, given.blame("sweep: together needs a list of combinations, each a mapping from key to value")
	}
	a := axis{keys: given.children[0].keys}
	for _, combination := range given.children {
		var row []*node
		for _, key := range a.keys {
			row = append(row, combination.child(key))
		}
		if len(combination.keys) != len(a.keys) || slices.Contains(row, nil) {
			keys := strings.Join(a.keys, ", ")
			return axis{}, combination.blame("sweep: every combination must have the same keys: %s", keys)
		}
		a.rows = append(a.rows, row)
	}
	return a, nil
}

// checkKeys refuses a key that cannot be swept, or that overlaps one that is swept already.
func (a axis) checkKeys(given *node, swept, labels []string) error {
	for _, key := range a.keys {
		steps := stepsOf(key)
		if slices.Contains(unsweepable, steps[0]) {
			return given.blame("sweep: %s cannot be swept", steps[0])
		}
		if choosesPlugin(steps) {
			return given.blame("sweep: %s cannot be swept; list each plugin under learners, and sweep its params", key)
		}
		if steps[0] == "learners" && !slices.Contains(labels, steps[1]) {
			return given.blame("sweep: there is no learner %q%s", steps[1], Suggest(steps[1], labels))
		}
		for _, other := range swept {
			if overlap(key, other) {
				return given.blame("sweep: %s overlaps %s", key, other)
			}
		}
		swept = append(swept, key)
	}
	return nil
}

// choosesPlugin reports whether the steps of a dotted key lead to a learner's plugin, or to all that holds it.
func choosesPlugin(steps []string) bool {
	return steps[0] == "learners" && (len(steps) < 3 || steps[2] == "plugin")
}

// normal returns the axis with each value in its normal form.
func (a axis) normal(s schema) axis {
	rows := make([][]*node, len(a.rows))
	for i, key := range a.keys {
		keySchema := s.at(stepsOf(unscheduled(key)))
		for r, row := range a.rows {
			rows[r] = append(rows[r], row[i].normal(keySchema))
		}
	}
	return axis{keys: a.keys, rows: rows}
}

func (a axis) checkRowsDiffer() error {
	seen := map[string]bool{}
	for _, row := range a.rows {
		text := strings.Join(textsOf(row), ", ")
		if seen[text] {
			return row[0].blame("sweep: %s has %s twice", strings.Join(a.keys, ", "), text)
		}
		seen[text] = true
	}
	return nil
}

// combine yields root with each combination of the axes' rows, and the values as text.
func combine(root *node, axes []axis) iter.Seq2[*node, []string] {
	return func(yield func(*node, []string) bool) {
		if len(axes) == 0 {
			yield(root, nil)
			return
		}
		first := axes[0]
		for _, row := range first.rows {
			changed := root
			for i, value := range row {
				changed = changed.with(changed.pathOf(first.keys[i]), value)
			}
			texts := textsOf(row)
			for point, otherTexts := range combine(changed, axes[1:]) {
				if !yield(point, slices.Concat(texts, otherTexts)) {
					return
				}
			}
		}
	}
}
