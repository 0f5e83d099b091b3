package grammar

import (
	"hash/maphash"
	"slices"

	"patois/learners/language/hashed"
)

// A Generaliser merges nonterminals. A merger saves symbols only by making two rules the same, so only
// rules of one shape matter: those that differ in nothing but the names of their nonterminals. It may be
// used for one grammar after another.
type Generaliser struct {
	index hashed.Index
	// earlier[i] is the nearest rule before rule i that has its shape, or -1.
	earlier []int32
	// repeats lists the rules that have such an earlier rule.
	repeats []int32
	// tallies[a*width+b] is for merging a with b, and is zero between steps.
	tallies []tally
	width   int
	// tallied lists the mergers whose tally is not zero.
	tallied []Merger
}

// A tally is the symbols that a merger would save, with the last rule that was counted among them.
type tally struct{ gain, lastRule int32 }

// A Merger renames the younger of two nonterminals as the older.
type Merger struct{ Older, Younger Nonterminal }

func (m Merger) rename(n Nonterminal) Nonterminal {
	if n == m.Younger {
		return m.Older
	}
	return n
}

func (m Merger) olderThan(other Merger) bool {
	return m.Older < other.Older || m.Older == other.Older && m.Younger < other.Younger
}

var hashSeed = maphash.MakeSeed()

// Begin prepares to generalise distinct rules.
func (g *Generaliser) Begin(rules []Rule) {
	g.width = int(Youngest(rules)) + 1
	g.tallies = slices.Grow(g.tallies[:0], g.width*g.width)[:g.width*g.width]
	g.earlier = g.earlier[:0]
	g.repeats = g.repeats[:0]
	g.index.Reset(len(rules))
	for i := range rules {
		hash := uint32(maphash.String(hashSeed, string(rules[i].Words)))
		j := g.index.First(hash)
		for j >= 0 && shape(rules[j].Body) != shape(rules[i].Body) {
			j = g.index.Next(j)
		}
		g.index.Add(hash)
		g.earlier = append(g.earlier, int32(j))
		if j >= 0 {
			g.repeats = append(g.repeats, int32(i))
		}
	}
}

// shape returns b with Start in place of each nonterminal.
func shape(b Body) Body {
	b.Left = min(b.Left, Start)
	b.Right = min(b.Right, Start)
	return b
}

// Step makes, in place, the merger that shrinks the grammar most; a tie goes to the oldest pair. It
// returns the merger and the symbols saved. With a gain of 0 it has changed nothing. A rule that has
// become a duplicate stays, with None as its head, until [Generaliser.End].
func (g *Generaliser) Step(rules []Rule) (Merger, int) {
	g.tallyMergers(rules)
	var best Merger
	gain := 0
	for _, m := range g.tallied {
		t := g.tallyOf(m)
		if int(t.gain) > gain || int(t.gain) == gain && m.olderThan(best) {
			best = m
			gain = int(t.gain)
		}
		*t = tally{}
	}
	if gain == 0 {
		return best, 0
	}
	for i := range rules {
		rule := &rules[i]
		rule.Head = best.rename(rule.Head)
		rule.Left = best.rename(rule.Left)
		rule.Right = best.rename(rule.Right)
	}
	g.markDuplicates(rules)
	return best, gain
}

// End returns the rules without the duplicates.
func (g *Generaliser) End(rules []Rule) []Rule {
	return slices.DeleteFunc(rules, func(rule Rule) bool { return rule.Head == None })
}

// tallyMergers adds to each merger's gain, once, each rule that it would make the same as an earlier one.
func (g *Generaliser) tallyMergers(rules []Rule) {
	g.tallied = g.tallied[:0]
	for _, i := range g.repeats {
		for j := g.earlier[i]; j >= 0; j = g.earlier[j] {
			m, ok := mergerOf(&rules[i], &rules[j])
			if !ok {
				continue
			}
			t := g.tallyOf(m)
			if t.gain == 0 {
				g.tallied = append(g.tallied, m)
			}
			if t.lastRule != i {
				t.gain += int32(rules[i].Size())
				t.lastRule = i
			}
		}
	}
}

func (g *Generaliser) tallyOf(m Merger) *tally {
	return &g.tallies[int(m.Older)*g.width+int(m.Younger)]
}

// markDuplicates sets the head of each rule that equals an earlier one to None, and takes the rule
// out of g.repeats and g.earlier.
func (g *Generaliser) markDuplicates(rules []Rule) {
	remaining := g.repeats[:0]
	for _, i := range g.repeats {
		nearest := g.earlier[i]
		if rules[nearest].Head == None {
			g.earlier[i] = g.earlier[nearest]
		}
		if g.equalsEarlier(rules, i) {
			rules[i].Head = None
		} else {
			remaining = append(remaining, i)
		}
	}
	g.repeats = remaining
}

func (g *Generaliser) equalsEarlier(rules []Rule, i int32) bool {
	for j := g.earlier[i]; j >= 0; j = g.earlier[j] {
		a, b := &rules[i], &rules[j]
		if a.Head == b.Head && a.Left == b.Left && a.Right == b.Right {
			return true
		}
	}
	return false
}

// mergerOf returns the one merger that makes two different rules of one shape the same, if there is one.
func mergerOf(a, b *Rule) (Merger, bool) {
	// It can only be that of the first nonterminals in which they differ.
	x, y := a.Head, b.Head
	if x == y {
		x, y = a.Left, b.Left
	}
	if x == y {
		x, y = a.Right, b.Right
	}
	m := Merger{Older: min(x, y), Younger: max(x, y)}
	return m, m.rename(a.Left) == m.rename(b.Left) && m.rename(a.Right) == m.rename(b.Right)
}
