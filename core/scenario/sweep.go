package scenario

import (
	"iter"
	"math"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v4"
	"gonum.org/v1/gonum/floats"

	"patois/learners"
)

// An axis is some keys that change together, with a row of values for each step.
type axis struct {
	keys []string
	rows [][]*node
}

// together is the key of listed combinations.
const together = "together"

// fixed lists the settings that belong to the scenario as a whole.
var fixed = []string{"name", "description", "replicates", "theory", "published", "sweep"}

func readSweep(sweep *node, s shape, labels []string) (axes []axis, faults []error) {
	if sweep == nil || sweep.empty() {
		return nil, nil
	}
	if sweep.kind != yaml.MappingNode {
		return nil, []error{sweep.blame("sweep: give each key its values, as in {population.size: [10, 100]}")}
	}
	var swept []string
	points := 1
	for i, key := range sweep.keys {
		spec := sweep.children[i]
		a, err := readAxis(key, spec, s)
		if err == nil {
			err = a.check(spec, swept, labels)
		}
		if err != nil {
			faults = append(faults, err)
			continue
		}
		if points *= len(a.rows); points > MaxPoints {
			return nil, append(faults, spec.blame("sweep: past the limit of %d combinations", MaxPoints))
		}
		axes, swept = append(axes, a), append(swept, a.keys...)
	}
	return axes, faults
}

func readAxis(key string, spec *node, s shape) (a axis, err error) {
	if key == together {
		return readCombinations(spec)
	}
	values := spec.children
	if spec.kind == yaml.MappingNode {
		target := s.at(strings.Split(key, "."))
		values, err = readRange(key, spec, target.names("integer") && !target.names("number"))
	}
	if err == nil && len(values) == 0 {
		err = spec.blame("sweep: %s needs a list of values, or a range such as {from: 10, to: 50, step: 10}", key)
	}
	return axis{[]string{key}, slices.Collect(slices.Chunk(values, 1))}, err
}

func readCombinations(spec *node) (a axis, _ error) {
	if spec.kind != yaml.SequenceNode || len(spec.children) == 0 || len(spec.children[0].keys) == 0 {
		return a, spec.blame("sweep: together needs a list of combinations, each a mapping from key to value")
	}
	a.keys = spec.children[0].keys
	for _, combination := range spec.children {
		var row []*node
		for _, key := range a.keys {
			row = append(row, combination.child(key))
		}
		if len(combination.keys) != len(a.keys) || slices.Contains(row, nil) {
			return a, combination.blame("sweep: every combination must have the same keys: %s", strings.Join(a.keys, ", "))
		}
		a.rows = append(a.rows, row)
	}
	return a, nil
}

func (a axis) check(spec *node, swept, labels []string) error {
	for _, key := range a.keys {
		steps := strings.Split(key, ".")
		if slices.Contains(fixed, steps[0]) {
			return spec.blame("sweep: %s cannot be swept", steps[0])
		}
		if steps[0] == "learners" && (len(steps) < 3 || steps[2] == "plugin") {
			return spec.blame("sweep: %s cannot be swept; list each plugin under learners, and sweep its params", key)
		}
		if steps[0] == "learners" && !slices.Contains(labels, steps[1]) {
			return spec.blame("sweep: there is no learner %q%s", steps[1], Suggest(steps[1], labels))
		}
		if i := slices.IndexFunc(swept, func(other string) bool { return within(key, other) || within(other, key) }); i >= 0 {
			return spec.blame("sweep: %s overlaps %s", key, swept[i])
		}
		swept = append(swept, key)
	}
	seen := map[string]bool{}
	for _, row := range a.rows {
		text := (&node{children: row}).String()
		if seen[text] {
			return row[0].blame("sweep: %s has %s twice", strings.Join(a.keys, ", "), text[1:len(text)-1])
		}
		seen[text] = true
	}
	return nil
}

// A span is a range of swept values.
type span struct {
	From  float64  `json:"from" jsonschema:"required"`
	To    float64  `json:"to" jsonschema:"required"`
	Step  *float64 `json:"step,omitempty" jsonschema:"exclusiveMinimum=0"`
	Count *int     `json:"count,omitempty" jsonschema:"minimum=2,maximum=100000"`
	Scale string   `json:"scale,omitempty" jsonschema:"enum=linear,enum=log"`
}

// readRange lists a range's values. For a key that takes whole numbers they are rounded, and each
// is kept once.
func readRange(key string, spec *node, whole bool) (values []*node, _ error) {
	var s shape
	if err := decodeJSON(learners.SchemaOf(span{}), &s); err != nil {
		return nil, err
	}
	checker, err := newValidator(s, "sweep", key)
	if err != nil {
		return nil, err
	}
	value, faults := checker.check(spec)
	if len(faults) > 0 {
		return nil, Faults(faults)
	}
	var r span
	if err := convert(value, &r); err != nil {
		return nil, spec.blame("sweep: %s: %v", key, err)
	}
	numbers, reason := r.numbers()
	if reason != "" {
		return nil, spec.blame("sweep: %s: %s", key, reason)
	}
	for _, number := range numbers {
		number, _ = strconv.ParseFloat(strconv.FormatFloat(number, 'g', 12, 64), 64) // 0.1 + 0.2 is 0.3
		if whole {
			number = math.Round(number)
		}
		if text := formatNumber(number); len(values) == 0 || values[len(values)-1].text != text {
			values = append(values, &node{origin: spec.origin, kind: yaml.ScalarNode, text: text})
		}
	}
	return values, nil
}

func (r span) numbers() (numbers []float64, reason string) {
	switch {
	case (r.Step == nil) == (r.Count == nil):
		return nil, "a range needs one of step and count"
	case r.From > r.To:
		return nil, "from is above to"
	case r.Scale == "log" && (r.Step != nil || r.From <= 0):
		return nil, "a logarithmic range needs a count, and from above 0"
	case r.Scale == "log":
		return floats.LogSpan(make([]float64, *r.Count), r.From, r.To), ""
	case r.Count != nil:
		return floats.Span(make([]float64, *r.Count), r.From, r.To), ""
	}
	steps := (r.To - r.From) / *r.Step
	if steps >= MaxPoints {
		return nil, "past the limit of " + strconv.Itoa(MaxPoints) + " values"
	}
	for i := range int(steps+1e-9) + 1 {
		numbers = append(numbers, r.From+float64(i)**r.Step)
	}
	return numbers, ""
}

// combine yields root with each combination of the axes' rows, and the values as text.
func combine(root *node, axes []axis) iter.Seq2[*node, []string] {
	return func(yield func(*node, []string) bool) {
		if len(axes) == 0 {
			yield(root, nil)
			return
		}
		for _, row := range axes[0].rows {
			changed, texts := root, make([]string, len(row))
			for i, value := range row {
				changed, texts[i] = changed.with(strings.Split(axes[0].keys[i], "."), value), value.String()
			}
			for point, rest := range combine(changed, axes[1:]) {
				if !yield(point, slices.Concat(texts, rest)) {
					return
				}
			}
		}
	}
}
