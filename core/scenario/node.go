package scenario

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v4"

	"patois/learners/language"
)

// A node is a YAML value as typed, with the place that it came from. Its type is settled only
// against a schema, so that a token such as no or 007 stays text. A finished node is never changed.
type node struct {
	origin
	kind   yaml.Kind
	text   string
	quoted bool
	// keys go with children in a mapping. A list has none.
	keys     []string
	children []*node
}

// An origin is a line of a file or, with line 0, an argument of the command.
type origin struct {
	file string
	line int
}

// blame returns an error that names the origin.
func (o origin) blame(format string, args ...any) error {
	return &language.FileError{File: o.file, Line: o.line, Reason: fmt.Sprintf(format, args...)}
}

func (o origin) scalar(text string) *node {
	return &node{origin: o, kind: yaml.ScalarNode, text: text, quoted: true}
}

// empty reports whether nothing was typed, not even quotes.
func (n *node) empty() bool { return n.kind == yaml.ScalarNode && n.text == "" && !n.quoted }

// child returns the value of a key or an index, or nil.
func (n *node) child(step string) *node {
	if n == nil {
		return nil
	}
	i := slices.Index(n.keys, step)
	index, err := strconv.Atoi(step)
	if err == nil && n.kind == yaml.SequenceNode {
		i = index
	}
	if i < 0 || i >= len(n.children) {
		return nil
	}
	return n.children[i]
}

// at returns the node at path, or an empty one.
func (n *node) at(path []string) *node {
	for _, step := range path {
		n = n.child(step)
	}
	return cmp.Or(n, &node{kind: yaml.ScalarNode})
}

// pathOf returns the steps of a dotted key below n. A step holds dots where n has such a key, as a schedule may.
func (n *node) pathOf(key string) []string {
	step, _, _ := strings.Cut(key, ".")
	if n != nil {
		for _, own := range n.keys {
			if Within(key, own) && len(own) > len(step) {
				step = own
			}
		}
	}
	if step == key {
		return []string{step}
	}
	return append([]string{step}, n.child(step).pathOf(key[len(step)+1:])...)
}

// findOverride returns a value below n that came from the command line, if there is one.
func (n *node) findOverride() *node {
	for _, child := range n.children {
		if child.line == 0 && child.kind == yaml.ScalarNode {
			return child
		}
		found := child.findOverride()
		if found != nil {
			return found
		}
	}
	return nil
}

// nearest returns the node at path or, if there is none, the deepest on the way to it.
func (n *node) nearest(path []string) *node {
	for _, step := range path {
		next := n.child(step)
		if next == nil {
			break
		}
		n = next
	}
	return n
}

// add appends a key and its value to a mapping that is being built.
func (n *node) add(key string, value *node) {
	n.keys = append(n.keys, key)
	n.children = append(n.children, value)
}

// with returns a copy of n that has value at path. Whatever on the way is not a mapping becomes one.
func (n *node) with(path []string, value *node) *node {
	if len(path) == 0 {
		return value
	}
	copied := &node{origin: value.origin, kind: yaml.MappingNode}
	if n != nil && n.kind == yaml.MappingNode {
		copied.origin = n.origin
		copied.keys = slices.Clone(n.keys)
		copied.children = slices.Clone(n.children)
	}
	if !slices.Contains(copied.keys, path[0]) {
		copied.add(path[0], nil)
	}
	i := slices.Index(copied.keys, path[0])
	copied.children[i] = copied.children[i].with(path[1:], value)
	return copied
}

// set is with, but an empty value removes the key at path.
func (n *node) set(path []string, value *node) *node {
	if !value.empty() {
		return n.with(path, value)
	}
	parent, last := path[:len(path)-1], path[len(path)-1]
	holder := n.at(parent)
	if holder.kind != yaml.MappingNode {
		return n
	}
	return n.with(parent, holder.without(func(key string) bool { return key == last }))
}

// without returns a copy of a mapping that lacks the keys for which drop is true.
func (n *node) without(drop func(key string) bool) *node {
	copied := &node{origin: n.origin, kind: n.kind}
	for i, key := range n.keys {
		if !drop(key) {
			copied.add(key, n.children[i])
		}
	}
	return copied
}

// filled returns n with the keys of defaults that it lacks.
func (n *node) filled(defaults *node) *node {
	if len(defaults.keys) == 0 {
		return n
	}
	given := map[string]bool{}
	whole := &node{origin: n.origin, kind: yaml.MappingNode}
	for _, mapping := range []*node{n, defaults} {
		for i, key := range mapping.keys {
			if !given[key] {
				whole.add(key, mapping.children[i])
			}
			given[key] = true
		}
	}
	return whole
}

// deeplyFilled is filled, for n and for every mapping within it.
func (n *node) deeplyFilled(defaults *node) *node {
	n = n.filled(defaults)
	for i, key := range defaults.keys {
		n = n.with([]string{key}, n.child(key).deeplyFilled(defaults.children[i]))
	}
	return n
}

// String writes n on one line, for a message or a table.
func (n *node) String() string {
	if n.kind == yaml.ScalarNode {
		return n.text
	}
	parts := textsOf(n.children)
	if n.kind != yaml.MappingNode {
		return "[" + strings.Join(parts, ", ") + "]"
	}
	for i, key := range n.keys {
		parts[i] = key + ": " + parts[i]
	}
	return "{" + strings.Join(parts, ", ") + "}"
}

// textsOf writes each value as fmt.Sprint does.
func textsOf[T any](values []T) []string {
	texts := make([]string, len(values))
	for i, value := range values {
		texts[i] = fmt.Sprint(value)
	}
	return texts
}
