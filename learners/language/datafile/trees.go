package datafile

import (
	"iter"
	"strings"
	"unicode"

	"patois/learners/language"
)

// treeEscapes undoes the Penn Treebank's spelling of brackets, slashes and stars.
var treeEscapes = strings.NewReplacer(
	"-LRB-", "(", "-RRB-", ")", "-LSB-", "[", "-RSB-", "]", "-LCB-", "{", "-RCB-", "}", `\/`, "/", `\*`, "*",
)

// emptyElement is the label of a trace, which was never said.
const emptyElement = "-NONE-"

// A tree gathers the leaves of one tree.
type tree struct {
	line   int
	leaves []string
	// open has the nodes whose brackets are still open, the innermost last.
	open []treeNode
}

type treeNode struct {
	label    string
	children int
}

// readTrees reads the leaves of labelled bracketings, which may take any number of lines.
func (r *reader) readTrees() error {
	r.Header = []string{Form}
	r.Width = len(r.Header)
	var t tree
	for l := range allLines(r.text) {
		text := strings.TrimSpace(l.text)
		isComment := strings.HasPrefix(text, "#") || strings.HasPrefix(text, "*x*") // the Penn Treebank's notice
		if isComment && len(t.open) == 0 {
			r.Skipped["comments"]++
			continue
		}
		for piece := range treePieces(text) {
			if err := r.addPiece(&t, piece, l.number); err != nil {
				return err
			}
		}
	}
	if len(t.open) > 0 {
		return r.Blame(t.line, "the tree that starts here lacks a closing bracket")
	}
	return nil
}

// treePieces yields each opening bracket with its label, each closing bracket and each leaf.
func treePieces(text string) iter.Seq[string] {
	endsPiece := func(c rune) bool { return c == '(' || c == ')' || unicode.IsSpace(c) }
	return func(yield func(string) bool) {
		for text != "" {
			end := 1
			if text[0] != ')' {
				end += len(text[1:])
				found := strings.IndexFunc(text[1:], endsPiece)
				if found >= 0 {
					end = 1 + found
				}
			}
			if !yield(text[:end]) {
				return
			}
			text = strings.TrimSpace(text[end:])
		}
	}
}

func (r *reader) addPiece(t *tree, piece string, line int) error {
	label, opens := strings.CutPrefix(piece, "(")
	if len(t.open) == 0 {
		if !opens {
			return r.Blame(line, "%s stands outside any tree", language.Excerpt(piece))
		}
		*t = tree{line: line, leaves: t.leaves[:0], open: append(t.open, treeNode{label: label})}
		return nil
	}
	node := &t.open[len(t.open)-1]
	switch {
	case piece == ")":
		return r.closeNode(t, line)
	case opens && label == "":
		return r.Blame(line, "a bracket has no label, or the tree of line %d lacks a closing bracket", t.line)
	case opens:
		node.children++
		t.open = append(t.open, treeNode{label: label})
	case node.label == "":
		return r.Blame(line,
			"%s is in a bracket without a label; write one straight after it, as in (NP", language.Excerpt(piece))
	default:
		node.children++
		if node.label != emptyElement {
			t.leaves = append(t.leaves, treeEscapes.Replace(piece))
		}
	}
	return nil
}

func (r *reader) closeNode(t *tree, line int) error {
	node := t.open[len(t.open)-1]
	if node.children == 0 {
		return r.Blame(line, "%s needs both a label and something under it", language.Excerpt("("+node.label+")"))
	}
	t.open = t.open[:len(t.open)-1]
	switch {
	case len(t.open) > 0:
	case len(t.leaves) == 0:
		r.Skipped["no words"]++
	default:
		r.Rows = append(r.Rows, Row{t.line, []string{strings.Join(t.leaves, " ")}})
	}
	return nil
}
