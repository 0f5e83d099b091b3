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
// against a schema, so that a token such as no or 007 stays text. Nodes are never changed.
type node struct {
	origin
	kind   yaml.Kind
	text   string
	quoted bool
	// keys is empty in a list.
	keys     []string
	children []*node
}

// An origin is a line of a file or, with line 0, an argument of the command.
type origin struct {
	file string
	line int
}

func (o origin) blame(format string, args ...any) error {
	return &language.FileError{File: o.file, Line: o.line, Reason: fmt.Sprintf(format, args...)}
}

func (n *node) empty() bool { return n.kind == yaml.ScalarNode && n.text == "" && !n.quoted }

// child returns the value of a key or an index, or nil.
func (n *node) child(step string) *node {
	if n == nil {
		return nil
	}
	i := slices.Index(n.keys, step)
	if index, err := strconv.Atoi(step); err == nil && n.kind == yaml.SequenceNode {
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

// overridden returns a value below n that came from the command line, if there is one.
func (n *node) overridden() *node {
	for _, child := range n.children {
		if child.line == 0 && child.kind == yaml.ScalarNode {
			return child
		}
		if found := child.overridden(); found != nil {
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

// with returns a copy of n that has value at path. Whatever on the way is not a mapping becomes one.
func (n *node) with(path []string, value *node) *node {
	if len(path) == 0 {
		return value
	}
	copied := &node{origin: value.origin, kind: yaml.MappingNode}
	if n != nil && n.kind == yaml.MappingNode {
		copied.origin, copied.keys, copied.children = n.origin, slices.Clone(n.keys), slices.Clone(n.children)
	}
	i := slices.Index(copied.keys, path[0])
	if i < 0 {
		i, copied.keys, copied.children = len(copied.keys), append(copied.keys, path[0]), append(copied.children, nil)
	}
	copied.children[i] = copied.children[i].with(path[1:], value)
	return copied
}

// without returns a copy of a mapping that lacks the keys for which drop is true.
func (n *node) without(drop func(key string) bool) *node {
	copied := &node{origin: n.origin, kind: n.kind}
	for i, key := range n.keys {
		if !drop(key) {
			copied.keys, copied.children = append(copied.keys, key), append(copied.children, n.children[i])
		}
	}
	return copied
}

// filled returns n with the keys of defaults that it lacks and, if deep, theirs in turn.
func (n *node) filled(defaults *node, deep bool) *node {
	for i, key := range defaults.keys {
		if own := n.child(key); own == nil {
			n = n.with([]string{key}, defaults.children[i])
		} else if deep && len(defaults.children[i].keys) > 0 {
			n = n.with([]string{key}, own.filled(defaults.children[i], true))
		}
	}
	return n
}

// String writes n on one line, for a message or a table.
func (n *node) String() string {
	if n.kind == yaml.ScalarNode {
		return n.text
	}
	parts := make([]string, len(n.children))
	for i, child := range n.children {
		if parts[i] = child.String(); n.kind == yaml.MappingNode {
			parts[i] = n.keys[i] + ": " + parts[i]
		}
	}
	if n.kind == yaml.MappingNode {
		return "{" + strings.Join(parts, ", ") + "}"
	}
	return "[" + strings.Join(parts, ", ") + "]"
}

// yaml returns n ready to be written so that it reads back the same.
func (n *node) yaml() *yaml.Node {
	y := &yaml.Node{Kind: n.kind, Value: n.text}
	if n.quoted {
		y.Tag = "!!str"
	}
	flat := n.kind == yaml.SequenceNode
	for i, child := range n.children {
		if n.kind == yaml.MappingNode {
			y.Content = append(y.Content, &yaml.Node{Kind: yaml.ScalarNode, Value: n.keys[i]})
		}
		y.Content, flat = append(y.Content, child.yaml()), flat && child.kind == yaml.ScalarNode
	}
	if flat {
		y.Style = yaml.FlowStyle
	}
	return y
}
