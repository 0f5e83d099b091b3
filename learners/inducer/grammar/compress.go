package grammar

import (
	"cmp"
	"strings"

	"patois/learners/inducer/hashed"
	"patois/learners/language"
)

// A Compressor replaces repeated substrings by new nonterminals. A rule stays legal only if the
// substring begins or ends it, so the compressor keeps an index of those ends, and a step touches
// only the rules that it changes. It may be used for one grammar after another.
type Compressor struct {
	suffixes bool
	index    hashed.Index
	chunks   []chunk
	// repeated lists the chunks that have had two uses, as no other can gain.
	repeated []repeat
	// sites only grows. Those of rule i, as it now is, are sites[spans[i].from:spans[i].to].
	sites []site
	spans []span
}

// A chunk is a substring, with the number of places where it could be replaced, and the latest.
type chunk struct {
	Body
	uses, latest int32
}

type repeat struct{ chunk, symbols int32 }

// A site is a place where a chunk could be replaced. It is linked to the chunk's earlier site, or -1.
type site struct{ chunk, rule, earlier int32 }

type span struct{ from, to int32 }

// Begin prepares to compress distinct rules. With suffixes, A → t B is legal.
func (c *Compressor) Begin(rules []Rule, suffixes bool) {
	c.suffixes, c.chunks, c.repeated, c.sites, c.spans = suffixes, c.chunks[:0], c.repeated[:0], c.sites[:0], c.spans[:0]
	c.index.Reset(Size(rules))
	for i := range rules {
		c.spans = append(c.spans, c.enter(&rules[i].Body, int32(i)))
	}
}

// Step makes the replacement that shrinks the grammar most, in place, and appends the rule for
// fresh. With a gain of 0 it has changed nothing.
func (c *Compressor) Step(rules []Rule, fresh Nonterminal) (_ []Rule, gain int) {
	var best *chunk
	for _, r := range c.repeated {
		z := &c.chunks[r.chunk]
		saved := int(z.uses)*int(r.symbols-1) - int(1+r.symbols)
		if saved >= max(gain, 1) && (saved > gain || precedes(z.Body, best.Body)) {
			best, gain = z, saved
		}
	}
	if gain == 0 {
		return rules, 0
	}
	z := best.Body
	for at := best.latest; at >= 0; at = c.sites[at].earlier {
		i := c.sites[at].rule
		if old := c.spans[i]; at >= old.from {
			for _, s := range c.sites[old.from:old.to] {
				c.chunks[s.chunk].uses--
			}
			rules[i].Body = replace(rules[i].Body, z, fresh)
			c.spans[i] = c.enter(&rules[i].Body, i)
		}
	}
	c.spans = append(c.spans, c.enter(&z, int32(len(rules))))
	return append(rules, Rule{fresh, z}), gain
}

// replace returns b, which has a site of z, with fresh in its place.
func replace(b, z Body, fresh Nonterminal) Body {
	rest := b.Len - z.Len
	switch {
	case rest == 0:
		return Body{Left: cmp.Or(b.Left, fresh), Right: cmp.Or(b.Right, fresh)}
	case b.Right != None || !begins(b.Words, z.Words):
		return Body{Words: b.Words[:len(b.Words)-len(z.Words)-1], Len: rest, Right: fresh}
	case b.Left == None && b.Words[len(z.Words)+1:] == z.Words:
		return Body{Left: fresh, Right: fresh}
	default:
		return Body{Words: b.Words[len(z.Words)+1:], Len: rest, Left: fresh}
	}
}

// base makes a polynomial hash, which can grow at either end.
const base = 0x100000001b3

// enter records the sites of a rule: each substring of two or more symbols that could be replaced.
func (c *Compressor) enter(b *Body, rule int32) span {
	from := int32(len(c.sites))
	if b.Symbols() > 2 {
		c.enterPrefixes(b, rule)
		if c.suffixes && b.Left == None {
			c.enterSuffixes(b, rule)
		}
	}
	return span{from, int32(len(c.sites))}
}

// enterPrefixes also enters the whole of t in B t or t B, and both halves of z z.
func (c *Compressor) enterPrefixes(b *Body, rule int32) {
	words, hash, n := b.Words, uint64(0), int32(0)
	for i := range len(words) {
		if words[i] == ' ' && b.Right == None {
			if n++; n > 1 || b.Left != None {
				z := Body{Words: words[:i], Len: n, Left: b.Left}
				c.add(z, hash, rule)
				if 2*i+1 == len(words) && b.Left == None && z.Words == words[i+1:] {
					c.add(z, hash, rule)
				}
			}
		}
		hash = hash*base + uint64(words[i])
	}
	if !b.Terminal() {
		c.add(Body{Words: words, Len: b.Len}, hash, rule)
	}
}

// enterSuffixes leaves out a suffix that is also a prefix, as only one of them can be replaced.
func (c *Compressor) enterSuffixes(b *Body, rule int32) {
	words, hash, n := b.Words, uint64(0), int32(0)
	for i, power := len(words)-1, uint64(1); i > 0; i, power = i-1, power*base {
		if words[i] == ' ' {
			if n++; b.Right != None || n > 1 && !begins(words, words[i+1:]) {
				c.add(Body{Words: words[i+1:], Len: n, Right: b.Right}, hash, rule)
			}
		}
		hash += power * uint64(words[i])
	}
}

func (c *Compressor) add(z Body, wordsHash uint64, rule int32) {
	hash, at := hashed.Fold(wordsHash+uint64(z.Left)<<32+uint64(z.Right)<<48), int32(len(c.sites))
	for i := c.index.First(hash); i >= 0; i = c.index.Next(i) {
		if found := &c.chunks[i]; found.Body == z {
			if c.sites[found.latest].earlier < 0 {
				c.repeated = append(c.repeated, repeat{int32(i), int32(z.Symbols())})
			}
			c.sites = append(c.sites, site{int32(i), rule, found.latest})
			found.uses, found.latest = found.uses+1, at
			return
		}
	}
	c.index.Add(hash)
	c.sites = append(c.sites, site{int32(len(c.chunks)), rule, -1})
	c.chunks = append(c.chunks, chunk{z, 1, at})
}

// begins reports whether part is the first words of a longer whole.
func begins(whole, part language.Phrase) bool {
	return len(whole) > len(part) && whole[len(part)] == ' ' && whole[:len(part)] == part
}

// precedes breaks a tie: the longer chunk wins, and then the first in symbol order, where words
// are sorted and come before nonterminals, which go by age.
func precedes(a, b Body) bool {
	if order := cmp.Or(b.Symbols()-a.Symbols(), int(a.Left-b.Left)); order != 0 {
		return order < 0
	}
	for x, y := string(a.Words), string(b.Words); x != "" && y != ""; {
		var first, second string
		first, x, _ = strings.Cut(x, " ")
		second, y, _ = strings.Cut(y, " ")
		if first != second {
			return first < second
		}
	}
	return a.Right < b.Right
}
