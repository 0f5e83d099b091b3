package language

import (
	"maps"
	"slices"
)

// A span is the tokens of a phrase from one position up to, but not including, another.
type span struct{ from, to int32 }

// A goal asks whether a nonterminal yields a span of the form together with a span of the meaning.
type goal struct {
	symbol int32
	spans  [2]span
}

// A pairSearch looks for one derivation of both a form and a meaning. It tries only the spans that
// each side's own chart has found.
type pairSearch struct {
	grammar *Grammar
	charts  [2]*chart
	// proved has each goal that was tried. It is false for one that failed or is still being tried.
	proved map[goal]bool
	// proofs counts the goals that are true in proved.
	proofs int
}

// derivesPair reports whether one derivation yields both phrases, given charts that have recognised each.
func (g *Grammar) derivesPair(charts [2]*chart) bool {
	search := pairSearch{grammar: g, charts: charts, proved: map[goal]bool{}}
	whole := goal{symbol: startSymbol}
	for which, c := range charts {
		whole.spans[which].to = c.position
	}
	// In a cycle of rules, a goal may fail only because it met one that was still being tried.
	// So the failures are tried again, until a round proves nothing new.
	for {
		before := search.proofs
		found := search.prove(whole)
		if found || search.proofs == before {
			return found
		}
		maps.DeleteFunc(search.proved, func(_ goal, proved bool) bool { return !proved })
	}
}

// prove reports whether some rule meets a goal.
func (s *pairSearch) prove(wanted goal) bool {
	proved, tried := s.proved[wanted]
	if tried {
		return proved
	}
	s.proved[wanted] = false
	from := wanted.spans[formSide].from
	for _, rules := range s.charts[formSide].candidates(wanted.symbol, from) {
		for _, r := range rules {
			children := make([]goal, 0, 4) // a constant size stays on the stack
			for _, child := range s.grammar.rules[r].children {
				children = append(children, goal{symbol: child})
			}
			if s.match(r, wanted, children, formSide, 0, from) {
				s.proved[wanted] = true
				s.proofs++
				return true
			}
		}
	}
	return false
}

// match reports whether the rest of rule r meets a goal, going on from part i of one side, at a position
// of that side's phrase. It tries each way to give the children spans of the form, then each way to give
// them spans of the meaning, and then proves the children.
func (s *pairSearch) match(r int32, wanted goal, children []goal, which, i int, position int32) bool {
	c := s.charts[which]
	parts := s.grammar.rules[r].sides[which]
	to := wanted.spans[which].to
	for i < len(parts) && parts[i].token != "" {
		if position == to || c.input[position] != c.symbols[int(c.first[r])+i] {
			return false
		}
		i++
		position++
	}
	if i < len(parts) {
		child := &children[parts[i].child]
		firstEnd, lastEnd := position, to
		if i == len(parts)-1 {
			firstEnd = to
		}
		if which == meaningSide {
			surplus := s.grammar.surpluses[child.symbol]
			firstEnd, lastEnd = surplus.meaningEnds(child.spans[formSide], position, firstEnd, lastEnd)
		}
		for _, found := range slices.Backward(c.found(child.symbol, firstEnd, lastEnd)) {
			child.spans[which] = span{position, found.end}
			if found.starts.has(position) && s.match(r, wanted, children, which, i+1, found.end) {
				return true
			}
		}
		return false
	}
	if position != to {
		return false
	}
	if which == formSide {
		return s.match(r, wanted, children, meaningSide, 0, wanted.spans[meaningSide].from)
	}
	for _, child := range children {
		if !s.prove(child) {
			return false
		}
	}
	return true
}

// found returns the spans of a nonterminal that end from first to last.
func (c *chart) found(symbol, first, last int32) []spanGroup {
	s := c.searches[symbol]
	if s == nil || s.phrase != c.phrase {
		return nil
	}
	return s.found.endingWithin(first, last)
}
