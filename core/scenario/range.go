package scenario

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v4"
	"gonum.org/v1/gonum/floats"
)

// A valueRange is a range of swept values, as a scenario gives it.
type valueRange struct {
	From  float64  `json:"from" jsonschema:"required"`
	To    float64  `json:"to" jsonschema:"required"`
	Step  *float64 `json:"step,omitempty" jsonschema:"exclusiveMinimum=0"`
	Count *int     `json:"count,omitempty" jsonschema:"minimum=2,maximum=100000"`
	Scale string   `json:"scale,omitempty" jsonschema:"enum=linear,enum=log"`
}

// readList returns the values of the list or the range that is given at a path, for a key with some schema.
// A range has each value once.
func readList(path []string, given *node, keySchema schema) ([]*node, error) {
	if given.kind == yaml.MappingNode {
		values, err := readRange(path, given, keySchema)
		return slices.CompactFunc(values, func(a, b *node) bool { return a.text == b.text }), err
	}
	if len(given.children) == 0 {
		const example = "{from: 10, to: 50, step: 10}"
		return nil, given.blame("%s needs a list of values, or a range such as %s", titleOf(path), example)
	}
	return given.children, nil
}

// titleOf names a path in a message, as in "sweep: population.size".
func titleOf(path []string) string { return path[0] + ": " + strings.Join(path[1:], ".") }

// readRange lists the values of a range. If the key's schema takes only
// whole numbers they are rounded.
func readRange(path []string, given *node, keySchema schema) ([]*node, error) {
	rangeSchema, err := schemaOf(valueRange{})
	if err != nil {
		return nil, err
	}
	checker, err := newValidator(rangeSchema, path...)
	if err != nil {
		return nil, err
	}
	data, faults := checker.check(given)
	if len(faults) > 0 {
		return nil, Faults(faults...)
	}
	numbers, err := rangeNumbers(data)
	if err != nil {
		return nil, given.blame("%s: %v", titleOf(path), err)
	}

	whole := keySchema.takesWholeNumbers()
	var values []*node
	for _, number := range numbers {
		number = roundTo12Digits(number)
		if whole {
			number = math.Round(number)
		}
		values = append(values, &node{origin: given.origin, kind: yaml.ScalarNode, text: formatNumber(number)})
	}
	return values, nil
}

// roundTo12Digits removes the error of floating-point sums, so that 0.1 + 0.2 is 0.3.
func roundTo12Digits(number float64) float64 {
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(number, 'g', 12, 64), 64)
	return rounded
}

// rangeNumbers lists those of a range, given as JSON data that fits its schema.
func rangeNumbers(data any) ([]float64, error) {
	var r valueRange
	if err := copyJSON(data, &r); err != nil {
		return nil, err
	}
	switch {
	case (r.Step == nil) == (r.Count == nil):
		return nil, errors.New("a range needs one of step and count")
	case r.From > r.To:
		return nil, errors.New("from is above to")
	case r.Scale == "log" && (r.Step != nil || r.From <= 0):
		return nil, errors.New("a logarithmic range needs a count, and from above 0")
	case r.Scale == "log":
		return floats.LogSpan(make([]float64, *r.Count), r.From, r.To), nil
	case r.Count != nil:
		return floats.Span(make([]float64, *r.Count), r.From, r.To), nil
	}
	step := *r.Step
	steps := (r.To - r.From) / step
	if steps >= MaxPoints {
		return nil, fmt.Errorf("past the limit of %d values", MaxPoints)
	}
	const roundingError = 1e-9
	var numbers []float64
	for i := range int(steps+roundingError) + 1 {
		numbers = append(numbers, r.From+float64(i)*step)
	}
	return numbers, nil
}
