package grammar

import (
	"hash/maphash"
	"slices"

	"patois/learners/inducer/hashed"
)

// A Generaliser equates nonterminals. That gains only by making rules the same, which can happen
// only to twins: rules that differ in nothing but the names of their nonterminals. It may be used
// for one grammar after another.
type Generaliser struct {
	index hashed.Index
	// twins lists each rule that has an earlier twin, and earlier[i] is rule i's nearest, or -1.
	twins, earlier []int32
	// tallies[a*width+b] is for equating a with b, and is zero between steps.
	tallies []tally
	width   int
	tallied []Merger
}

type tally struct{ gain, lastRule int32 }

// A Merger renames the younger of two nonterminals as the older.
type Merger struct{ Older, Younger Nonterminal }

var seed = maphash.MakeSeed()

// Begin prepares to generalise distinct rules.
func (g *Generaliser) Begin(rules []Rule) {
	g.width = int(Youngest(rules)) + 1
	g.tallies = slices.Grow(g.tallies[:0], g.width*g.width)[:g.width*g.width]
	g.twins, g.earlier = g.twins[:0], g.earlier[:0]
	g.index.Reset(len(rules))
	for i := range rules {
		hash := uint32(maphash.String(seed, string(rules[i].Words)))
		twin := g.index.First(hash)
		for twin >= 0 && shape(rules[twin].Body) != shape(rules[i].Body) {
			twin = g.index.Next(twin)
		}
		g.index.Add(hash)
		if g.earlier = append(g.earlier, int32(twin)); twin >= 0 {
			g.twins = append(g.twins, int32(i))
		}
	}
}

func shape(b Body) Body {
	b.Left, b.Right = min(b.Left, Start), min(b.Right, Start)
	return b
}

// Step makes the merger that shrinks the grammar most, in place; a tie goes to the oldest pair.
// With a gain of 0 it has changed nothing. Duplicates keep their places until [Generaliser.End].
func (g *Generaliser) Step(rules []Rule) (best Merger, gain int) {
	g.tally(rules)
	for _, m := range g.tallied {
		t := g.tallyOf(m)
		older := m.Older < best.Older || m.Older == best.Older && m.Younger < best.Younger
		if int(t.gain) > gain || int(t.gain) == gain && older {
			best, gain = m, int(t.gain)
		}
		*t = tally{}
	}
	if gain == 0 {
		return best, 0
	}
	for i := range rules {
		rule := &rules[i]
		rule.Head, rule.Left, rule.Right = best.rename(rule.Head), best.rename(rule.Left), best.rename(rule.Right)
	}
	g.dropDuplicates(rules)
	return best, gain
}

// End returns the rules that remain.
func (g *Generaliser) End(rules []Rule) []Rule {
	return slices.DeleteFunc(rules, func(rule Rule) bool { return rule.Head == None })
}

// tally credits each merger, once, with each rule that it would make the same as an earlier one.
func (g *Generaliser) tally(rules []Rule) {
	g.tallied = g.tallied[:0]
	for _, i := range g.twins {
		for j := g.earlier[i]; j >= 0; j = g.earlier[j] {
			m, ok := uniting(&rules[i], &rules[j])
			if !ok {
				continue
			}
			t := g.tallyOf(m)
			if t.gain == 0 {
				g.tallied = append(g.tallied, m)
			}
			if t.lastRule != i {
				*t = tally{t.gain + int32(1+rules[i].Symbols()), i}
			}
		}
	}
}

func (g *Generaliser) tallyOf(m Merger) *tally {
	return &g.tallies[int(m.Older)*g.width+int(m.Younger)]
}

// dropDuplicates takes the head from each rule that repeats an earlier one, and forgets the rule.
func (g *Generaliser) dropDuplicates(rules []Rule) {
	g.twins = slices.DeleteFunc(g.twins, func(i int32) bool {
		if j := g.earlier[i]; rules[j].Head == None {
			g.earlier[i] = g.earlier[j]
		}
		for j := g.earlier[i]; j >= 0; j = g.earlier[j] {
			if a, b := &rules[i], &rules[j]; a.Head == b.Head && a.Left == b.Left && a.Right == b.Right {
				rules[i].Head = None
				return true
			}
		}
		return false
	})
}

// uniting returns the one merger that makes twins the same, if there is one.
func uniting(a, b *Rule) (m Merger, ok bool) {
	x, y := a.Head, b.Head
	if x == y {
		x, y = a.Left, b.Left
	}
	if x == y {
		x, y = a.Right, b.Right
	}
	m = Merger{min(x, y), max(x, y)}
	return m, m.rename(a.Left) == m.rename(b.Left) && m.rename(a.Right) == m.rename(b.Right)
}

func (m Merger) rename(n Nonterminal) Nonterminal {
	if n == m.Younger {
		return m.Older
	}
	return n
}
