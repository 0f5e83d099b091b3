package scenario

import (
	"maps"
	"slices"

	"patois/learners"
)

// A schema is a JSON Schema, read to tell what type a value should have. Nil allows anything.
type schema map[string]any

// anyStep stands for any index of a list, or any key that a schema does not name.
const anyStep = ""

// schemaOf returns the schema of a struct, with its fields' values as the defaults.
func schemaOf(defaults any) (schema, error) {
	var s schema
	err := decodeJSON(learners.SchemaOf(defaults), &s)
	return s, err
}

// asSchema returns JSON data as a schema, or nil if it is no object.
func asSchema(data any) schema {
	object, _ := data.(map[string]any)
	return object
}

// alternatives returns s and the branches of its unions.
func (s schema) alternatives() []schema {
	all := []schema{s}
	for _, branch := range s.branches() {
		all = append(all, branch.alternatives()...)
	}
	return all
}

// branches returns the schemas of which s is a union.
func (s schema) branches() []schema {
	var all []schema
	for _, union := range []string{"anyOf", "oneOf"} {
		branches, _ := s[union].([]any)
		for _, branch := range branches {
			all = append(all, asSchema(branch))
		}
	}
	return all
}

// child returns the schema of the value at a key or an index.
func (s schema) child(step string) schema {
	for _, option := range s.alternatives() {
		named := asSchema(option["properties"])[step]
		for _, candidate := range []any{named, option["additionalProperties"], option["items"]} {
			child := asSchema(candidate)
			if child != nil {
				return child
			}
		}
	}
	return nil
}

func (s schema) at(path []string) schema {
	for _, step := range path {
		s = s.child(step)
	}
	return s
}

func (s schema) keys() []string { return slices.Sorted(maps.Keys(asSchema(s["properties"]))) }

// hasType reports whether s lists a JSON type, such as "string", among those that it allows.
func (s schema) hasType(name string) bool {
	return slices.ContainsFunc(s.alternatives(), func(option schema) bool {
		types, _ := option["type"].([]any)
		return option["type"] == name || slices.Contains(types, any(name))
	})
}

func (s schema) takesWholeNumbers() bool { return s.hasType("integer") && !s.hasType("number") }

func (s schema) isFile() bool { return s["format"] == "file" }

// defaults returns the default of each property that has one.
func (s schema) defaults() map[string]any {
	defaults := map[string]any{}
	for _, key := range s.keys() {
		value, ok := s.child(key)["default"]
		if ok {
			defaults[key] = value
		}
	}
	return defaults
}

// withProperty returns a copy of s, as JSON data, in which one property has another schema.
func (s schema) withProperty(key string, property map[string]any) map[string]any {
	properties := maps.Clone(asSchema(s["properties"]))
	properties[key] = property
	copied := maps.Clone(s)
	copied["properties"] = map[string]any(properties)
	return copied
}
