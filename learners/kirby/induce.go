package kirby

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// incorporate stores a pair as a rule, and then generalises until no step applies. Every step
// keeps all the pairs that the grammar derived, and removes a rule, a category or letters of a
// sentence rule, so the steps end.
func (g *grammar) incorporate(source string, values, form []string) {
	r := holistic(values, form)
	g.rules = append(g.rules, r)
	g.note(source, r)
	for {
		i := slices.IndexFunc(g.rules, func(r *rule) bool { return !r.settled })
		if i < 0 {
			return
		}
		// A step unsettles each rule that it affects, and r may have further steps.
		if r := g.rules[i]; !g.generalise(r) {
			r.settled = true
		}
	}
}

// generalise takes the first step that applies to r, with the oldest other rule that allows it.
func (g *grammar) generalise(r *rule) bool {
	for _, step := range []func(older, newer *rule) bool{g.drop, g.merge, g.chunk} {
		older := true
		for _, other := range g.rules {
			if other == r {
				older = false
			} else if older && step(other, r) || !older && step(r, other) {
				return true
			}
		}
	}
	return g.substitute(r)
}

// drop removes a rule that the other subsumes.
func (g *grammar) drop(older, newer *rule) bool {
	switch {
	case older.subsumes(newer):
		g.remove(newer)
	case newer.subsumes(older):
		g.remove(older)
	default:
		return false
	}
	return true
}

func (g *grammar) remove(r *rule) {
	g.note("  drop", r)
	g.rules = slices.DeleteFunc(g.rules, func(other *rule) bool { return other == r })
}

// merge unites the categories of two rules that differ in nothing else.
func (g *grammar) merge(older, newer *rule) bool {
	if !slices.EqualFunc(older.slots, newer.slots, func(a, b slot) bool { return a.value == b.value }) ||
		!slices.Equal(older.body, newer.body) {
		return false
	}
	for f := range older.slots {
		if a, b := older.slots[f].category, newer.slots[f].category; a != b {
			g.unite(a, b)
		}
	}
	return true
}

// chunk takes two rules that differ in one feature and in one stretch of the form, between a
// shared start and end that are not both empty. Each stretch that is letters becomes a word.
func (g *grammar) chunk(older, newer *rule) bool {
	f := -1
	for i := range older.slots {
		if older.slots[i] != newer.slots[i] {
			if f >= 0 {
				return false
			}
			f = i
		}
	}
	if f < 0 {
		return false
	}
	a, b := older.body, newer.body
	start, end := commonPrefix(a, b), 0
	for start+end < min(len(a), len(b)) && a[len(a)-1-end] == b[len(b)-1-end] {
		end++
	}
	if start+end == 0 {
		return false
	}
	var c *category
	for _, r := range []*rule{older, newer} {
		switch stretch := r.body[start : len(r.body)-end]; {
		case len(stretch) == 1 && stretch[0] == gap(f):
			c = r.slots[f].category
		case len(stretch) == 0 || r.slots[f].category != nil || slices.ContainsFunc(stretch, isGap):
			return false
		}
	}
	if c == nil {
		c = g.newCategory(f)
	}
	var words []word
	for _, r := range []*rule{older, newer} {
		if r.slots[f].category == nil {
			words = append(words, word{r.slots[f].value, r.body[start : len(r.body)-end]})
			r.open(c, start, len(r.body)-end)
		}
	}
	g.note("  chunk", older)
	g.rules = slices.DeleteFunc(g.rules, func(r *rule) bool { return r == newer }) // it now equals older
	g.addWords(c, words)
	return true
}

// substitute opens a gap where a rule spells out, as part of its form, a word for one of its values.
func (g *grammar) substitute(r *rule) bool {
	for _, c := range g.categories {
		for _, w := range c.words {
			if w.value != r.slots[c.feature].value || len(w.letters) >= len(r.body) {
				continue
			}
			for at := range r.body {
				if commonPrefix(w.letters, r.body[at:]) == len(w.letters) {
					r.open(c, at, at+len(w.letters))
					g.note("  use a word", r)
					return true
				}
			}
		}
	}
	return false
}

// open replaces a stretch of r's body with a gap for a category.
func (r *rule) open(c *category, from, to int) {
	r.body = slices.Concat(r.body[:from], []string{gap(c.feature)}, r.body[to:])
	r.slots[c.feature], r.settled = slot{category: c}, false
}

func (g *grammar) newCategory(feature int) *category {
	g.named++
	c := &category{name: "C" + strconv.Itoa(g.named), feature: feature}
	g.categories = append(g.categories, c)
	return c
}

// addWords gives c the words that it lacks, and unites it with any category that has one of them.
func (g *grammar) addWords(c *category, words []word) {
	for _, w := range words {
		if !c.has(w) {
			c.words = append(c.words, w)
			g.note("    word", entry{c, w})
		}
	}
	for _, r := range g.rules {
		s := r.slots[c.feature]
		if s.category == c || slices.ContainsFunc(words, func(w word) bool { return w.value == s.value }) {
			r.settled = false
		}
	}
	for _, other := range g.categories {
		if other != c && other.feature == c.feature && slices.ContainsFunc(c.words, other.has) {
			g.unite(c, other)
			return
		}
	}
}

// unite makes one category of two, under the older name.
func (g *grammar) unite(kept, absorbed *category) {
	if slices.Index(g.categories, kept) > slices.Index(g.categories, absorbed) {
		kept, absorbed = absorbed, kept
	}
	g.note("  merge", text(absorbed.name+" into "+kept.name))
	g.categories = slices.DeleteFunc(g.categories, func(c *category) bool { return c == absorbed })
	for _, r := range g.rules {
		if s := &r.slots[kept.feature]; s.category == absorbed {
			s.category = kept
		}
	}
	g.addWords(kept, absorbed.words)
}

type text string

func (t text) String() string { return string(t) }

func (g *grammar) note(step string, subject fmt.Stringer) {
	if g.log != nil {
		g.log.WriteString(step + ":" + strings.Repeat(" ", 14-len(step)) + subject.String() + "\n")
	}
}
