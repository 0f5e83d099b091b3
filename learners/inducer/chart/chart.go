// Package chart lists a grammar's language, so long as it is not much larger than the grammar.
package chart

import (
	"hash/maphash"
	"slices"

	"patois/learners/inducer/grammar"
	"patois/learners/language"
)

// Work is counted in bytes written, plus 1 for each derivation considered and costPerString for
// each one made. Past about this allowance, an automaton is the quicker form.
const (
	costPerString    = 32
	allowance        = 64 << 10
	allowancePerRule = 256
)

// A Chart derives, from the bottom up, the strings of each nonterminal. Their order, and whether
// the chart gives up, depend only on the order of the rules and on what Begin is given. It may be
// used for one grammar after another, and starts with Hear.
type Chart struct {
	limits grammar.Limits
	heard  Set
	cells  []cell
	// agenda holds the strings that have yet to be used in other rules.
	agenda    []entry
	allowance int
	form      []byte
}

// A cell holds what one nonterminal derives, with the fewest steps known for each string.
type cell struct {
	Set
	steps    []int
	shortest int32
	// uses are the rules whose bodies have this nonterminal.
	uses []grammar.Rule
}

type entry struct {
	of    grammar.Nonterminal
	place int
}

// Hear returns the distinct forms in heard but the empty one, valid until it is called again. The
// chart will use those sentences rather than make them again.
func (c *Chart) Hear(heard []*language.Utterance) []*Sentence {
	c.heard.reset(len(heard))
	for _, u := range heard {
		sentence, hash := recognise(u)
		if u.Form == "" || find(&c.heard, u.Form, hash) >= 0 {
			continue
		}
		if sentence == nil {
			sentence = newSentence([]byte(u.Form), int32(u.Form.Len()), hash)
		}
		c.heard.add(sentence)
	}
	return c.heard.sentences
}

// Begin derives the language of rules, with room for it to reach the expected size.
func (c *Chart) Begin(rules []grammar.Rule, limits grammar.Limits, expected int) {
	c.limits, c.allowance = limits, allowance+allowancePerRule*expected
	cells := int(grammar.Youngest(rules)) + 1
	c.cells = slices.Grow(c.cells[:0], cells)[:cells]
	for i := range c.cells {
		cell := &c.cells[i]
		cell.reset(0)
		cell.steps, cell.shortest, cell.uses = cell.steps[:0], language.MaxLength, cell.uses[:0]
	}
	c.cells[grammar.Start].reset(expected)
	for _, rule := range rules {
		if rule.Left != grammar.None {
			c.use(rule.Left, rule)
		}
		if rule.Right != grammar.None && rule.Right != rule.Left {
			c.use(rule.Right, rule)
		}
	}
	for i := range rules {
		if rule := &rules[i]; rule.Terminal() && c.Complete() {
			c.form = append(c.form[:0], rule.Words...)
			c.Add(rule.Head, c.form, rule.Len)
		}
	}
}

func (c *Chart) use(n grammar.Nonterminal, rule grammar.Rule) {
	c.cells[n].uses = append(c.cells[n].uses, rule)
	c.allowance += allowancePerRule
}

// Complete reports whether the chart has the whole language. Once it is false, the chart is of no use.
func (c *Chart) Complete() bool { return c.allowance >= 0 }

// Len returns the number of sentences in the language.
func (c *Chart) Len() int { return len(c.cells[grammar.Start].sentences) }

// Has reports whether form is in the language.
func (c *Chart) Has(form []byte) bool {
	return find(&c.cells[grammar.Start].Set, form, uint32(maphash.Bytes(seed, form))) >= 0
}

// Language returns the language in memory of its own.
func (c *Chart) Language() *Set { return c.cells[grammar.Start].clone() }

// Add extends a complete chart as if head → form, of that many words, had been Begin's last rule.
// It returns the form as a phrase, which is empty if the limits exclude it.
func (c *Chart) Add(head grammar.Nonterminal, form []byte, length int32) language.Phrase {
	if int(length) > c.limits.Length {
		return ""
	}
	c.allowance += allowancePerRule
	c.agenda = c.agenda[:0]
	added := c.enter(head, form, length, 1)
	for i := 0; i < len(c.agenda) && c.Complete(); i++ {
		c.extend(c.agenda[i])
	}
	return added.Form
}

// enter records that head derives form in that many steps.
func (c *Chart) enter(head grammar.Nonterminal, form []byte, length int32, steps int) *Sentence {
	cell, hash := &c.cells[head], uint32(maphash.Bytes(seed, form))
	place := find(&cell.Set, form, hash)
	switch {
	case place < 0:
		place, cell.steps, cell.shortest = len(cell.steps), append(cell.steps, steps), min(cell.shortest, length)
		if i := find(&c.heard, form, hash); i >= 0 {
			cell.add(c.heard.sentences[i])
		} else {
			cell.add(newSentence(form, length, hash))
		}
	case steps < cell.steps[place]:
		cell.steps[place] = steps
	default:
		return cell.sentences[place]
	}
	if len(cell.uses) > 0 && steps < c.limits.Steps && int(length) < c.limits.Length {
		c.agenda = append(c.agenda, entry{head, place})
	}
	return cell.sentences[place]
}

// extend puts a string into each rule that uses its nonterminal, where it fits.
func (c *Chart) extend(e entry) {
	cell := &c.cells[e.of]
	s, steps := cell.sentences[e.place], cell.steps[e.place]+1
	room := int32(c.limits.Length) - s.Len
	c.allowance -= len(cell.uses)
	for i := range cell.uses {
		switch rule := &cell.uses[i]; {
		case rule.Len > room:
		case rule.Right == grammar.None:
			c.join(rule.Head, s.Form, rule.Words, s.Len+rule.Len, steps)
		case rule.Left == grammar.None:
			c.join(rule.Head, rule.Words, s.Form, s.Len+rule.Len, steps)
		default:
			if rule.Left == e.of {
				c.pair(rule.Head, s, steps, &c.cells[rule.Right], false)
			}
			if rule.Right == e.of {
				c.pair(rule.Head, s, steps, &c.cells[rule.Left], true)
			}
		}
	}
}

// pair puts s before, or after, each string of the other nonterminal of A → B C.
func (c *Chart) pair(head grammar.Nonterminal, s *Sentence, steps int, others *cell, after bool) {
	room := int32(c.limits.Length) - s.Len
	if others.shortest > room || !c.Complete() {
		return
	}
	c.allowance -= len(others.sentences)
	for i, other := range others.sentences {
		switch steps := steps + others.steps[i]; {
		case other.Len > room || steps > c.limits.Steps:
		case after:
			c.join(head, other.Form, s.Form, s.Len+other.Len, steps)
		default:
			c.join(head, s.Form, other.Form, s.Len+other.Len, steps)
		}
	}
}

func (c *Chart) join(head grammar.Nonterminal, first, second language.Phrase, length int32, steps int) {
	if c.allowance -= costPerString + len(first) + len(second); c.Complete() {
		c.form = append(append(append(c.form[:0], first...), ' '), second...)
		c.enter(head, c.form, length, steps)
	}
}
