package check

import (
	"encoding/json"
	"maps"
	"reflect"
	"slices"

	"patois/learners"
)

// A param is the part of a parameter's JSON Schema from which another value can be invented.
type param struct {
	Type    any      `json:"type"`
	Default any      `json:"default"`
	Enum    []any    `json:"enum"`
	Minimum *float64 `json:"minimum"`
	Maximum *float64 `json:"maximum"`
}

// inventMutants returns, for each parameter that is a choice, a truth value or a number, a setup in which it
// has another value. It invents none from a schema that it cannot read.
func inventMutants(schema json.RawMessage, setup learners.Setup) []learners.Setup {
	var declared struct {
		Properties map[string]param `json:"properties"`
	}
	_ = json.Unmarshal(schema, &declared)
	given := map[string]any{}
	_ = json.Unmarshal(setup.Params, &given) // there may be none

	var mutants []learners.Setup
	for _, name := range slices.Sorted(maps.Keys(declared.Properties)) {
		other := declared.Properties[name].otherThan(given[name])
		if other == nil {
			continue
		}
		params := map[string]any{}
		maps.Copy(params, given)
		params[name] = other
		text, _ := json.Marshal(params) // they were read from JSON
		mutants = append(mutants, learners.Setup{Params: text, Files: setup.Files})
	}
	return mutants
}

// otherThan returns a value near the given one, or near the default if that is nil. It may find none.
func (p param) otherThan(value any) any {
	if value == nil {
		value = p.Default
	}
	if len(p.Enum) > 0 {
		isValue := func(choice any) bool { return reflect.DeepEqual(choice, value) }
		next := slices.IndexFunc(p.Enum, isValue) + 1
		return p.Enum[next%len(p.Enum)]
	}
	switch value := value.(type) {
	case bool:
		return !value
	case float64:
		return p.nextNumber(value)
	}
	return nil
}

func (p param) nextNumber(number float64) any {
	next := number / 2
	if p.Type == "integer" {
		next = number + 1
	}
	if next == number || next < learners.ValueOr(p.Minimum, next) || next > learners.ValueOr(p.Maximum, next) {
		return nil
	}
	return next
}
