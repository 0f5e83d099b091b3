package grammar

import (
	"cmp"
	"strings"

	"patois/learners/inducer/hashed"
	"patois/learners/language"
)

// A Compressor replaces repeated substrings by new nonterminals. A rule stays legal only if the
// substring begins or ends it, so the compressor keeps a count of those ends, and after each step
// counts again only the rules that changed. It may be used for one grammar after another.
type Compressor struct {
	suffixes bool
	index    hashed.Index
	chunks   []chunk
	// repeated lists the chunks that have had two uses, as no other can gain.
	repeated []int32
}

// A chunk is a substring, with the number of places where it could be replaced.
type chunk struct {
	Body
	uses     int32
	repeated bool
}

// Begin prepares to compress distinct rules. With suffixes, A → t B is legal.
func (c *Compressor) Begin(rules []Rule, suffixes bool) {
	c.suffixes, c.chunks, c.repeated = suffixes, c.chunks[:0], c.repeated[:0]
	c.index.Reset(Size(rules))
	for i := range rules {
		c.count(rules[i].Body, +1)
	}
}

// Step makes the replacement that shrinks the grammar most, in place, and appends the rule for
// fresh. With a gain of 0 it has changed nothing.
func (c *Compressor) Step(rules []Rule, fresh Nonterminal) (_ []Rule, gain int) {
	var best Body
	for _, i := range c.repeated {
		z := &c.chunks[i]
		symbols := z.Symbols()
		saved := int(z.uses)*(symbols-1) - (1 + symbols)
		if saved > gain || saved == gain && gain > 0 && precedes(z.Body, best) {
			best, gain = z.Body, saved
		}
	}
	if gain == 0 {
		return rules, 0
	}
	for i := range rules {
		if body, ok := c.replace(&rules[i].Body, &best, fresh); ok {
			c.count(rules[i].Body, -1)
			c.count(body, +1)
			rules[i].Body = body
		}
	}
	c.count(best, +1)
	return append(rules, Rule{fresh, best}), gain
}

// replace returns b with z replaced by fresh, if that is legal.
func (c *Compressor) replace(b, z *Body, fresh Nonterminal) (Body, bool) {
	rest := b.Len - z.Len
	switch {
	case rest < 0:
	case rest == 0:
		if z.Terminal() && !b.Terminal() && b.Words == z.Words {
			return Body{Left: cmp.Or(b.Left, fresh), Right: cmp.Or(b.Right, fresh)}, true
		}
	case b.Left != z.Left || b.Right != z.Right:
	case b.Right == None && begins(b.Words, z.Words):
		after := b.Words[len(z.Words)+1:]
		if b.Left == None && after == z.Words {
			return Body{Left: fresh, Right: fresh}, true
		}
		return Body{Words: after, Len: rest, Left: fresh}, true
	case b.Left == None && c.suffixes && ends(b.Words, z.Words):
		return Body{Words: b.Words[:len(b.Words)-len(z.Words)-1], Len: rest, Right: fresh}, true
	}
	return Body{}, false
}

// base makes a polynomial hash, which can grow at either end.
const base = 0x100000001b3

// count adds change to the uses of each chunk that replace would find in b.
func (c *Compressor) count(b Body, change int32) {
	words := b.Words
	if b.Symbols() < 3 {
		return
	}
	var hash uint64
	var n int32
	for i := range len(words) {
		if words[i] == ' ' && b.Right == None {
			if n++; n > 1 || b.Left != None {
				uses := change
				if 2*n == b.Len && b.Left == None && words[:i] == words[i+1:] {
					uses *= 2
				}
				c.add(Body{Words: words[:i], Len: n, Left: b.Left}, hash, uses)
			}
		}
		hash = hash*base + uint64(words[i])
	}
	if !b.Terminal() {
		c.add(Body{Words: words, Len: b.Len}, hash, change)
	}
	if b.Left != None || !c.suffixes {
		return
	}
	hash, n = 0, 0
	for i, power := len(words)-1, uint64(1); i > 0; i, power = i-1, power*base {
		if words[i] == ' ' {
			// A suffix that is also a prefix has been counted.
			if n++; b.Right != None || n > 1 && !begins(words, words[i+1:]) {
				c.add(Body{Words: words[i+1:], Len: n, Right: b.Right}, hash, change)
			}
		}
		hash += power * uint64(words[i])
	}
}

func (c *Compressor) add(z Body, wordsHash uint64, uses int32) {
	hash := hashed.Fold(wordsHash + uint64(z.Left)<<32 + uint64(z.Right)<<48)
	i := c.index.First(hash)
	for i >= 0 && c.chunks[i].Body != z {
		i = c.index.Next(i)
	}
	if i < 0 {
		i, c.chunks = len(c.chunks), append(c.chunks, chunk{Body: z})
		c.index.Add(hash)
	}
	found := &c.chunks[i]
	if found.uses += uses; found.uses > 1 && !found.repeated {
		found.repeated, c.repeated = true, append(c.repeated, int32(i))
	}
}

// begins and ends report whether part is the first or the last words of a longer whole.
func begins(whole, part language.Phrase) bool {
	return len(whole) > len(part) && whole[len(part)] == ' ' && whole[0] == part[0] && whole[:len(part)] == part
}

func ends(whole, part language.Phrase) bool {
	cut := len(whole) - len(part)
	return cut > 0 && whole[cut-1] == ' ' && whole[cut:] == part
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
