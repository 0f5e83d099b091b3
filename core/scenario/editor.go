package scenario

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"patois/learners"
)

// An object is JSON data with keys.
type object = map[string]any

// SchemaWith returns the JSON Schema of scenario files for an editor, which also knows the names
// and parameters of some plugins.
func SchemaWith(plugins []learners.Definition) (map[string]any, error) {
	s, err := schemaOf(Defaults())
	if err != nil {
		return nil, err
	}
	ranges, err := schemaOf(valueRange{})
	if err != nil {
		return nil, err
	}
	delete(ranges, "$schema")
	ranges.allowAsTyped(false)

	cases, err := pluginCases(plugins)
	if err != nil {
		return nil, err
	}
	var names []any
	for _, plugin := range plugins {
		names = append(names, plugin.Name)
	}
	listed := s.child("learners")
	listed["minProperties"] = 1
	listed["propertyNames"] = object{"pattern": "^[^.]+$"}
	listed.child(anyStep).child("plugin")["examples"] = names
	if len(cases) > 0 {
		listed.child(anyStep)["allOf"] = cases
	}

	s.allowAsTyped(false)
	// A sweep may supply a key that is required, so only a file without one must have them all.
	s["if"] = object{"required": []any{"sweep"}}
	s["else"] = s.takeRequired()
	s["$defs"] = object{"range": object(ranges)}
	maps.Copy(s.child("sweep"), s.sweepSchema())
	maps.Copy(s.child("schedule").child(anyStep), s.entrySchema())
	return s, nil
}

// pluginCases returns, for each plugin, the rule that gives its learners' params their schema.
func pluginCases(plugins []learners.Definition) ([]any, error) {
	var cases []any
	for _, plugin := range plugins {
		var params object
		if err := decodeJSON(plugin.Schema(), &params); err != nil {
			return nil, err
		}
		delete(params, "$schema")
		schema(params).allowAsTyped(false)
		cases = append(cases, object{
			"if":   object{"properties": object{"plugin": object{"const": plugin.Name}}, "required": []any{"plugin"}},
			"then": object{"properties": object{"params": params}},
		})
	}
	return cases, nil
}

// These match the texts that [node.scalarData] reads as numbers and booleans.
const (
	numberPattern  = `^[-+]?[0-9_]*\.?[0-9_]*[0-9][0-9_]*\.?([eE][-+]?[0-9]+)?$`
	booleanPattern = `^([Tt][Rr][Uu][Ee]|[Ff][Aa][Ll][Ss][Ee]|[Yy][Ee][Ss]|[Nn][Oo]|[Oo][Nn]|[Oo][Ff][Ff])$`
)

// allowAsTyped widens every type in s. An editor types a value by its look, and Patois by its key: to
// an editor the token 0 is a number, 1_000 is text, and an empty mapping is null. So is the token ~, in a list.
func (s schema) allowAsTyped(inList bool) {
	switch s["type"] {
	case "string":
		types := []any{"string", "number", "boolean"}
		if inList {
			types = append(types, "null")
		}
		s["type"] = types
	case "integer", "number":
		s["type"] = []any{s["type"], "string"}
		s["pattern"] = numberPattern
	case "boolean":
		s["type"] = []any{"boolean", "string"}
		s["pattern"] = booleanPattern
	case "object":
		s["type"] = []any{"object", "null"}
	}
	for _, branch := range s.branches() {
		branch.allowAsTyped(inList)
	}
	if branches, exclusive := s["oneOf"]; exclusive { // widened branches may overlap
		s["anyOf"] = branches
		delete(s, "oneOf")
	}
	for _, child := range s.children() {
		child.allowAsTyped(false)
	}
	items := asSchema(s["items"])
	if items != nil {
		items.allowAsTyped(true)
	}
}

// children returns the schema of each key of a mapping, with that of any other under [anyStep].
func (s schema) children() map[string]schema {
	children := map[string]schema{}
	for _, key := range s.keys() {
		children[key] = asSchema(asSchema(s["properties"])[key])
	}
	children[anyStep] = asSchema(s["additionalProperties"])
	maps.DeleteFunc(children, func(_ string, child schema) bool { return child == nil })
	return children
}

// takeRequired removes from s, and from the mappings within it, the rules that some keys be given. It
// returns a schema of those rules alone.
func (s schema) takeRequired() object {
	rules := object{}
	for _, rule := range []string{"required", "minProperties"} {
		if s[rule] != nil {
			rules[rule] = s[rule]
			rules["type"] = "object"
			delete(s, rule)
		}
	}
	properties := object{}
	for key, child := range s.children() {
		below := child.takeRequired()
		switch {
		case len(below) == 0:
		case key == anyStep:
			rules["additionalProperties"] = below
		default:
			properties[key] = below
			rules["properties"] = properties
		}
	}
	return rules
}

// sweepSchema returns the rules of a sweep over the keys of s.
func (s schema) sweepSchema() object {
	lists := object{}
	values := object{}
	for pattern, value := range s.dottedKeys("", "#") {
		list := object{"type": "array", "minItems": 1, "items": value}
		lists["^"+pattern+"$"] = object{"anyOf": []any{list, object{"$ref": "#/$defs/range", "type": "object"}}}
		values["^"+pattern+"$"] = value
	}
	combination := object{
		"type": "object", "minProperties": 1, "patternProperties": values, "additionalProperties": false,
	}
	return object{
		"properties":           object{together: object{"type": "array", "minItems": 1, "items": combination}},
		"patternProperties":    lists,
		"additionalProperties": false,
	}
}

// entrySchema returns the rules of an entry of a schedule. A key without a value goes back to its default.
func (s schema) entrySchema() object {
	values := object{"^(population|transmission|learners)$": object{"type": "object"}, `^learners\.`: true}
	for _, section := range []string{"population", "transmission"} {
		for pattern, value := range s.child(section).dottedKeys(section+`\.`, "#/properties/"+section) {
			values["^"+pattern+"$"] = object{"anyOf": []any{value, object{"type": "null"}}}
		}
	}
	return object{"patternProperties": values, "additionalProperties": false}
}

// dottedKeys returns a pattern for each key below s that can be swept, with the schema of its value.
// prefix is the pattern of the way to s, and pointer is where s lies in the whole schema.
func (s schema) dottedKeys(prefix, pointer string) object {
	keys := object{}
	children := s.children()
	if len(children) == 0 && s.hasType("object") {
		keys[prefix+".+"] = true // it may have any keys
	}
	for key, child := range children {
		if prefix == "" && slices.Contains(unsweepable, key) {
			continue
		}
		pattern := prefix + regexp.QuoteMeta(key)
		below := pointer + "/properties/" + key
		if key == anyStep {
			pattern = prefix + "[^.]+"
			below = pointer + "/additionalProperties"
		}
		maps.Copy(keys, child.dottedKeys(pattern+`\.`, below))
		if !choosesPlugin(strings.Split(pattern, `\.`)) {
			keys[pattern] = object{"$ref": below}
		}
	}
	return keys
}
