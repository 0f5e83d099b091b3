package scenario

import (
	"bytes"
	"encoding/json"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v4"
)

// A shape is a JSON Schema, read to tell what type a value should have. Nil allows anything.
type shape map[string]any

func decodeJSON(data []byte, into any) error {
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.UseNumber()
	return decoder.Decode(into)
}

func asShape(value any) shape {
	object, _ := value.(map[string]any)
	return object
}

// alternatives returns s and the branches of its unions.
func (s shape) alternatives() []shape {
	all := []shape{s}
	for _, union := range []string{"anyOf", "oneOf"} {
		branches, _ := s[union].([]any)
		for _, branch := range branches {
			all = append(all, asShape(branch).alternatives()...)
		}
	}
	return all
}

// child returns the shape of the value at a key or an index.
func (s shape) child(step string) shape {
	for _, option := range s.alternatives() {
		for _, found := range []any{asShape(option["properties"])[step], option["additionalProperties"], option["items"]} {
			if child := asShape(found); child != nil {
				return child
			}
		}
	}
	return nil
}

func (s shape) at(path []string) shape {
	for _, step := range path {
		s = s.child(step)
	}
	return s
}

func (s shape) keys() []string { return slices.Sorted(maps.Keys(asShape(s["properties"]))) }

// names reports whether s names a type among those that it allows.
func (s shape) names(kind string) bool {
	return slices.ContainsFunc(s.alternatives(), func(option shape) bool {
		kinds, _ := option["type"].([]any)
		return option["type"] == kind || slices.Contains(kinds, any(kind))
	})
}

var truths = map[string]bool{"true": true, "yes": true, "on": true, "false": false, "no": false, "off": false}

// value returns n as JSON data, with each scalar of the type that s asks for, if it can be.
func (n *node) value(s shape) any {
	switch {
	case n.kind == yaml.SequenceNode:
		list := make([]any, len(n.children))
		for i, child := range n.children {
			list[i] = child.value(s.child(""))
		}
		return list
	case n.kind == yaml.MappingNode || n.empty() && s.names("object") && !s.names("null"):
		object := make(map[string]any, len(n.keys))
		for i, key := range n.keys {
			object[key] = n.children[i].value(s.child(key))
		}
		return object
	}
	numeric, lower := s.names("integer") || s.names("number"), strings.ToLower(n.text)
	open := !numeric && !s.names("string") && !s.names("boolean")
	if n.quoted && (open || s.names("string")) {
		return n.text
	}
	if n.empty() || (lower == "null" || lower == "~") && (open || s.names("null")) {
		return nil
	}
	if truth, ok := truths[lower]; ok && (s.names("boolean") || open && lower == strconv.FormatBool(truth)) {
		return truth
	}
	if number, ok := readNumber(n.text); ok && (numeric || open && json.Valid([]byte(n.text))) {
		return number
	}
	return n.text
}

// readNumber reads a finite decimal number. 010 is ten, and 1e3 is a whole number.
func readNumber(text string) (json.Number, bool) {
	text = strings.ReplaceAll(text, "_", "")
	if whole, err := strconv.ParseUint(text, 10, 64); err == nil {
		return json.Number(strconv.FormatUint(whole, 10)), true
	}
	number, err := strconv.ParseFloat(text, 64)
	if err != nil || math.IsInf(number, 0) || math.IsNaN(number) {
		return "", false
	}
	return json.Number(formatNumber(number)), true
}

func formatNumber(number float64) string {
	if size := math.Abs(number); size != 0 && (size < 1e-6 || size >= 1e21) {
		return strconv.FormatFloat(number, 'g', -1, 64)
	}
	return strconv.FormatFloat(number, 'f', -1, 64)
}
