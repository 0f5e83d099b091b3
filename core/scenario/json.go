package scenario

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v4"
)

// decodeJSON keeps numbers as json.Number, so that a large seed loses no digits.
func decodeJSON(text []byte, into any) error {
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.UseNumber()
	return decoder.Decode(into)
}

// copyJSON copies JSON data into a struct.
func copyJSON(data, into any) error {
	text, err := json.Marshal(data)
	if err != nil {
		return err
	}
	return decodeJSON(text, into)
}

// nodeOf returns a value's JSON as a node.
func nodeOf(value any) (*node, error) {
	text, err := json.Marshal(value)
	if err != nil {
		return nil, err
	}
	return parse("", string(text), false)
}

// data returns n as JSON data, with each scalar of the type that s asks for, if it can be.
func (n *node) data(s schema) any {
	emptyObject := n.empty() && s.hasType("object") && !s.hasType("null")
	switch {
	case n.kind == yaml.SequenceNode:
		list := make([]any, len(n.children))
		for i, child := range n.children {
			list[i] = child.data(s.child(anyStep))
		}
		return list
	case n.kind == yaml.MappingNode || emptyObject:
		object := make(map[string]any, len(n.keys))
		for i, key := range n.keys {
			object[key] = n.children[i].data(s.child(key))
		}
		return object
	}
	return n.scalarData(s)
}

// normal returns a copy of n in which each number and each boolean, as s reads them, is written in one
// way: .050 as 0.05, 1_000 as 1000 and yes as true.
func (n *node) normal(s schema) *node {
	copied := *n
	copied.children = make([]*node, len(n.children))
	for i, child := range n.children {
		step := anyStep
		if n.kind == yaml.MappingNode {
			step = n.keys[i]
		}
		copied.children[i] = child.normal(s.child(step))
	}
	switch data := n.scalarData(s).(type) {
	case json.Number, bool:
		copied.text = fmt.Sprint(data)
	}
	return &copied
}

// NormalValue writes a typed number or boolean as a swept one is written, and leaves other text as it is.
func NormalValue(text string) string {
	typed := &node{kind: yaml.ScalarNode, text: text}
	return typed.normal(schema{"type": []any{"number", "boolean"}}).text
}

var booleans = map[string]bool{"true": true, "yes": true, "on": true, "false": false, "no": false, "off": false}

// scalarData is data for a scalar. Where s names no type, only true, false, null, ~ and numbers as
// JSON writes them are other than text.
func (n *node) scalarData(s schema) any {
	numeric := s.hasType("integer") || s.hasType("number")
	untyped := !numeric && !s.hasType("string") && !s.hasType("boolean")
	if n.quoted && (untyped || s.hasType("string")) {
		return n.text
	}
	lower := strings.ToLower(n.text)
	isNull := lower == "null" || lower == "~"
	if n.empty() || isNull && (untyped || s.hasType("null")) {
		return nil
	}
	boolean, isBoolean := booleans[lower]
	if isBoolean && (s.hasType("boolean") || untyped && lower == strconv.FormatBool(boolean)) {
		return boolean
	}
	number, isNumber := readNumber(n.text)
	if isNumber && (numeric || untyped && json.Valid([]byte(n.text))) {
		return number
	}
	return n.text
}

// readNumber reads a finite decimal number into its normal form: 010 is 10, and 1e3 is 1000.
func readNumber(text string) (json.Number, bool) {
	text = strings.ReplaceAll(text, "_", "")
	whole, err := strconv.ParseUint(text, 10, 64)
	if err == nil {
		return json.Number(strconv.FormatUint(whole, 10)), true
	}
	signed, err := strconv.ParseInt(text, 10, 64)
	if err == nil {
		return json.Number(strconv.FormatInt(signed, 10)), true
	}
	number, err := strconv.ParseFloat(text, 64)
	if err != nil || math.IsInf(number, 0) || math.IsNaN(number) {
		return "", false
	}
	return json.Number(formatNumber(number)), true
}

// formatNumber writes the fewest digits that read back the same, with an exponent only at extremes.
func formatNumber(number float64) string {
	size := math.Abs(number)
	if size != 0 && (size < 1e-6 || size >= 1e21) {
		return strconv.FormatFloat(number, 'g', -1, 64)
	}
	return strconv.FormatFloat(number, 'f', -1, 64)
}

// mapScalars returns a copy of JSON data in which change has replaced all that is no list or object.
func mapScalars(data any, change func(any) any) any {
	switch data := data.(type) {
	case []any:
		list := make([]any, len(data))
		for i, item := range data {
			list[i] = mapScalars(item, change)
		}
		return list
	case map[string]any:
		object := make(map[string]any, len(data))
		for key, item := range data {
			object[key] = mapScalars(item, change)
		}
		return object
	}
	return change(data)
}

// normalNumber writes a number as readNumber does, and leaves any other scalar as it is.
func normalNumber(scalar any) any {
	typed, _ := scalar.(json.Number)
	number, isNumber := readNumber(string(typed))
	if !isNumber {
		return scalar
	}
	return number
}
