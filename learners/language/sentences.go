package language

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"
)

// A draft is the text of each side, with a space after every token. A child that is still to be
// filled in stands as its hole.
type draft [2]string

func hole(child int) string { return "\t" + strconv.Itoa(child) + "\n" }

// Sentences returns the whole language, sorted by form and then meaning. It returns false if the
// language is infinite, has more than limit utterances, or has one that passes [MaxLength].
func (g *Grammar) Sentences(limit int) ([]*Utterance, bool) {
	// Every nonterminal is of use, so none has a larger language than the start symbol.
	languages := make([][]draft, len(g.nonterminals))
	for _, group := range g.groups {
		if !g.list(group, languages, limit) {
			return nil, false
		}
	}
	sentences := make([]*Utterance, len(languages[0]))
	for i, d := range languages[0] {
		sentences[i] = &Utterance{
			Form:    Phrase(strings.TrimSuffix(d[formSide], " ")),
			Meaning: Phrase(strings.TrimSuffix(d[meaningSide], " ")),
		}
	}
	slices.SortFunc(sentences, func(a, b *Utterance) int {
		return cmp.Or(cmp.Compare(a.Form, b.Form), cmp.Compare(a.Meaning, b.Meaning))
	})
	return sentences, true
}

// list sets the language of a recursive group. That is finite only if recursion adds no token, and
// then all members share what the other rules yield.
func (g *Grammar) list(group []int32, languages [][]draft, limit int) bool {
	inside := func(n int32) bool { _, found := slices.BinarySearch(group, n); return found }
	found := map[draft]bool{}
	var recursive []*production
	for _, member := range group {
		for _, r := range g.nonterminals[member].rules {
			if rule := &g.rules[r]; slices.ContainsFunc(rule.children, inside) {
				recursive = append(recursive, rule)
			} else if !g.expand(rule, languages, found, limit) {
				return false
			}
		}
	}
	language := slices.Collect(maps.Keys(found))
	for _, member := range group {
		languages[member] = language
	}
	for _, rule := range recursive {
		if len(rule.sides[formSide]) > len(rule.children) || len(rule.sides[meaningSide]) > len(rule.children) {
			return false
		}
		itself := slices.IndexFunc(rule.children, inside)
		for i, child := range rule.children {
			if i != itself && !slices.Equal(languages[child], []draft{{}}) {
				return false
			}
		}
	}
	return true
}

// expand adds to found all that a rule yields, unless that passes a limit.
func (g *Grammar) expand(rule *production, languages [][]draft, found map[draft]bool, limit int) bool {
	var blank draft
	for side := range g.sides {
		var text strings.Builder
		for _, part := range rule.sides[side] {
			if part.token == "" {
				text.WriteString(hole(part.child))
			} else {
				text.WriteString(part.token + " ")
			}
		}
		blank[side] = text.String()
	}
	seen := map[draft]bool{} // an ambiguous rule reaches one draft in many ways
	var fill func(d draft, child int) bool
	fill = func(d draft, child int) bool {
		if max(strings.Count(d[formSide], " "), strings.Count(d[meaningSide], " ")) > MaxLength {
			return false
		}
		if child == len(rule.children) {
			found[d] = true
			return len(found) <= limit
		}
		if seen[d] {
			return true
		}
		seen[d] = true
		gap := hole(child)
		for _, filler := range languages[rule.children[child]] {
			if !fill(draft{strings.Replace(d[0], gap, filler[0], 1), strings.Replace(d[1], gap, filler[1], 1)}, child+1) {
				return false
			}
		}
		return true
	}
	return fill(blank, 0)
}
