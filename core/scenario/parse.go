package scenario

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"go.yaml.in/yaml/v4"
	"golang.org/x/text/unicode/norm"
)

// maxNodes and maxDepth bound a file once its aliases are expanded.
const (
	maxNodes = 1_000_000
	maxDepth = 32
)

// mergeKey, unless it is quoted, gives a mapping the keys of others.
const mergeKey = "<<"

// parse reads one YAML document. Unless its lines are numbered, every origin has line 0.
func parse(file, text string, numbered bool) (*node, error) {
	p := &parser{file: file, numbered: numbered}
	var documents []yaml.Node
	if err := yaml.Load([]byte(text), &documents, yaml.WithAllDocuments()); err != nil {
		bad, ok := errors.AsType[*yaml.LoadError](err)
		if ok {
			return nil, p.at(bad.Mark.Line).blame("not valid YAML: %s", explainSyntax(text, bad))
		}
		return nil, p.at(0).blame("not valid YAML: %v", err)
	}
	if len(documents) > 1 {
		return nil, p.at(documents[1].Line).blame("a second YAML document starts here; a file holds one scenario")
	}
	if len(documents) == 0 || len(documents[0].Content) == 0 {
		return &node{origin: p.at(1), kind: yaml.ScalarNode}, nil
	}
	return p.convert(documents[0].Content[0], 0)
}

// explainSyntax quotes the line at fault, or says that it is indented with something other than spaces.
func explainSyntax(text string, bad *yaml.LoadError) string {
	lines := strings.Split(text, "\n")
	if bad.Mark.Line < 1 || bad.Mark.Line > len(lines) {
		return bad.Message
	}
	line := strings.TrimLeft(lines[bad.Mark.Line-1], " ")
	if line != strings.TrimLeftFunc(line, unicode.IsSpace) {
		return "indent with plain spaces, not with tabs or other white space"
	}
	return fmt.Sprintf("%s, at %.60q", bad.Message, line)
}

type parser struct {
	file     string
	numbered bool
	nodes    int
}

func (p *parser) at(line int) origin {
	if !p.numbered {
		line = 0
	}
	return origin{p.file, line}
}

// convert turns the library's node into ours, with its aliases expanded.
func (p *parser) convert(y *yaml.Node, depth int) (*node, error) {
	n := &node{origin: p.at(y.Line), kind: y.Kind}
	n.text = norm.NFC.String(y.Value) // as the file's text is, though an escape may spell an accent apart
	n.quoted = y.Style&(yaml.SingleQuotedStyle|yaml.DoubleQuotedStyle|yaml.LiteralStyle|yaml.FoldedStyle) != 0
	if err := n.applyTag(y); err != nil {
		return nil, err
	}
	p.nodes++
	if p.nodes > maxNodes || depth > maxDepth {
		return nil, n.blame("past the limit of %d values, nested %d deep", maxNodes, maxDepth)
	}
	if y.Kind == yaml.AliasNode {
		return p.convert(y.Alias, depth+1)
	}
	for _, content := range y.Content {
		child, err := p.convert(content, depth+1)
		if err != nil {
			return nil, err
		}
		n.children = append(n.children, child)
	}
	if y.Kind == yaml.MappingNode {
		return n.pairUp()
	}
	return n, nil
}

// applyTag makes a scalar that is tagged !!str count as quoted, and one tagged with another type as plain.
func (n *node) applyTag(y *yaml.Node) error {
	if y.Style&yaml.TaggedStyle == 0 {
		return nil
	}
	switch y.ShortTag() {
	case "!!str":
		n.quoted = n.kind == yaml.ScalarNode
	case "!!int", "!!float":
		n.quoted = false
		n.text = n.normal(schema{"type": "number"}).text
	case "!!bool":
		n.quoted = false
		n.text = n.normal(schema{"type": "boolean"}).text
	case "!!null", "!!seq", "!!map", "!!merge":
		n.quoted = false
	default:
		return n.blame("%s is a YAML tag, which Patois does not know; put text that starts with ! in quotes", y.Tag)
	}
	return nil
}

// pairUp turns alternating keys and values into a mapping. A value takes the line of its key, and
// [mergeKey] merges other mappings in.
func (n *node) pairUp() (*node, error) {
	mapping := &node{origin: n.origin, kind: n.kind}
	lines := map[string]int{}
	var merged []*node
	for pair := range slices.Chunk(n.children, 2) {
		key, value := pair[0], pair[1]
		if line, twice := lines[key.text]; twice {
			return nil, key.blame("%q is given twice, first on line %d", key.text, line)
		}
		lines[key.text] = key.line
		value.origin = key.origin
		switch {
		case key.kind != yaml.ScalarNode:
			return nil, key.blame("a key must be plain text")
		case key.text != mergeKey || key.quoted:
			mapping.add(key.text, value)
		case value.kind == yaml.SequenceNode:
			merged = value.children
		default:
			merged = []*node{value}
		}
	}
	for _, other := range merged {
		if other.kind != yaml.MappingNode {
			return nil, other.blame("<< merges mappings only")
		}
		mapping = mapping.filled(other)
	}
	return mapping, nil
}
