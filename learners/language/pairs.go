package language

import (
	"cmp"
	"slices"
	"sort"
)

type span struct{ from, to int32 }

// A goal asks whether a nonterminal yields a stretch of the form with a stretch of the meaning.
type goal struct {
	symbol int32
	spans  [2]span
}

// A pairing searches for one derivation of both sides, among the stretches that each side's own
// chart has found.
type pairing struct {
	grammar *Grammar
	charts  [2]*chart
	// proved is false for a goal that failed or is still being tried.
	proved map[goal]bool
	proofs int
}

func (g *Grammar) derivesPair(charts [2]*chart) bool {
	p := pairing{grammar: g, charts: charts, proved: map[goal]bool{}}
	var whole goal
	for which, c := range charts {
		whole.spans[which].to = c.at
	}
	// In a cycle of rules, a goal may fail only because it met one that was still being tried.
	// So the failures are tried again, until a round proves nothing new.
	for before := -1; p.proofs > before; {
		if before = p.proofs; p.prove(whole) {
			return true
		}
		for tried, proved := range p.proved {
			if !proved {
				delete(p.proved, tried)
			}
		}
	}
	return false
}

func (p *pairing) prove(wanted goal) bool {
	if proved, tried := p.proved[wanted]; tried {
		return proved
	}
	p.proved[wanted] = false
	for _, rules := range p.charts[formSide].candidates(wanted.symbol, wanted.spans[formSide].from) {
		for _, r := range rules {
			var room [4]goal
			children := room[:0]
			for _, child := range p.grammar.rules[r].children {
				children = append(children, goal{symbol: child})
			}
			if p.match(r, wanted, children, formSide, 0, wanted.spans[formSide].from) {
				p.proved[wanted] = true
				p.proofs++
				return true
			}
		}
	}
	return false
}

// match tries each way to lay rule r over the wanted stretches, from its part i at a position on
// one side. It gives the children their stretches of the form, then of the meaning, then proves them.
func (p *pairing) match(r int32, wanted goal, children []goal, which, i int, at int32) bool {
	c, parts, to := p.charts[which], p.grammar.rules[r].sides[which], wanted.spans[which].to
	for ; i < len(parts) && parts[i].token != ""; i, at = i+1, at+1 {
		if at == to || c.input[at] != c.symbols[int(c.first[r])+i] {
			return false
		}
	}
	switch {
	case i < len(parts):
		child := &children[parts[i].child]
		for e := c.lastEnd(child.symbol, at); e >= 0; e = c.ends[e].next {
			end := c.ends[e].value
			if child.spans[which] = (span{at, end}); end <= to && p.match(r, wanted, children, which, i+1, end) {
				return true
			}
		}
		return false
	case at != to:
		return false
	case which == formSide:
		return p.match(r, wanted, children, meaningSide, 0, wanted.spans[meaningSide].from)
	}
	return !slices.ContainsFunc(children, func(child goal) bool { return !p.prove(child) })
}

// lastEnd begins the list of the positions where a nonterminal ends, from a position.
func (c *chart) lastEnd(symbol, from int32) int32 {
	n, _ := sort.Find(len(c.calls), func(n int) int { return cmp.Compare(from, c.calls[n].from) })
	for ; n < len(c.calls) && c.calls[n].from == from; n++ {
		if c.calls[n].symbol == symbol {
			return c.calls[n].end
		}
	}
	return -1
}
