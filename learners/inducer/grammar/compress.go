package grammar

import (
	"cmp"
	"strings"

	"patois/learners/language"
	"patois/learners/language/hashed"
)

// A Compressor replaces repeated substrings of rules by new nonterminals. A rule keeps a legal form
// only if the substring begins or ends it. So the compressor indexes the beginnings and ends of all
// rules, and a step touches only the rules that it changes. It may be used for one grammar after another.
type Compressor struct {
	suffixes bool
	// chunks has each distinct substring, and index finds one by its hash.
	chunks []chunk
	index  hashed.Index
	// repeated lists the chunks that have ever had two occurrences, as no other can save anything.
	repeated []repeatedChunk
	// occurrences only grows: when a rule changes, its old occurrences stay, but are out of date.
	// current[i] is the range of those that are up to date for rule i.
	occurrences []occurrence
	current     []span
}

// A chunk is a substring that could be replaced.
type chunk struct {
	Body
	// uses counts its up-to-date occurrences, and latest is the index of its last occurrence.
	uses, latest int32
}

// A repeatedChunk is a chunk's index, with its number of symbols.
type repeatedChunk struct{ chunk, symbols int32 }

// An occurrence is a chunk in a rule, where it could be replaced. earlier is the index of the
// chunk's previous occurrence, or -1.
type occurrence struct{ chunk, rule, earlier int32 }

// A span is a range of indices, from one up to but not including another.
type span struct{ from, to int32 }

// Begin prepares to compress distinct rules. With suffixes, A → t B is legal.
func (c *Compressor) Begin(rules []Rule, suffixes bool) {
	c.suffixes = suffixes
	c.chunks = c.chunks[:0]
	c.index.Reset(Size(rules))
	c.repeated = c.repeated[:0]
	c.occurrences = c.occurrences[:0]
	c.current = c.current[:0]
	for i := range rules {
		c.current = append(c.current, c.indexRule(&rules[i].Body, int32(i)))
	}
}

// Step replaces, in place, the substring that shrinks the grammar most, and appends the rule that
// rewrites fresh as that substring. It returns the rules and the gain, which is the number of symbols
// saved. With a gain of 0 it has changed nothing.
func (c *Compressor) Step(rules []Rule, fresh Nonterminal) ([]Rule, int) {
	best, gain := c.bestChunk()
	if gain == 0 {
		return rules, 0
	}
	z := best.Body
	for at := best.latest; at >= 0; at = c.occurrences[at].earlier {
		i := c.occurrences[at].rule
		old := c.current[i]
		if at < old.from { // the rule has changed since
			continue
		}
		for _, o := range c.occurrences[old.from:old.to] {
			c.chunks[o.chunk].uses--
		}
		rules[i].Body = replace(rules[i].Body, z, fresh)
		c.current[i] = c.indexRule(&rules[i].Body, i)
	}
	c.current = append(c.current, c.indexRule(&z, int32(len(rules))))
	return append(rules, Rule{fresh, z}), gain
}

// bestChunk returns the chunk that saves most, and how much; or nil and 0 if none saves anything.
func (c *Compressor) bestChunk() (*chunk, int) {
	var best *chunk
	gain := 0
	for _, r := range c.repeated {
		z := &c.chunks[r.chunk]
		// Each use becomes one symbol, and the new rule costs a head and a body.
		saved := int(z.uses)*int(r.symbols-1) - int(1+r.symbols)
		if saved < max(gain, 1) {
			continue
		}
		if saved > gain || winsTie(z.Body, best.Body) {
			best, gain = z, saved
		}
	}
	return best, gain
}

// replace returns b, in which z occurs, with fresh in z's place.
func replace(b, z Body, fresh Nonterminal) Body {
	rest := b.Len - z.Len
	switch {
	case rest == 0: // B z or z B
		return Body{Left: cmp.Or(b.Left, fresh), Right: cmp.Or(b.Right, fresh)}
	case b.Right != None || !begins(b.Words, z.Words): // t z
		return Body{Words: b.Words[:len(b.Words)-len(z.Words)-1], Len: rest, Right: fresh}
	case b.Left == None && b.Words[len(z.Words)+1:] == z.Words: // z z
		return Body{Left: fresh, Right: fresh}
	default: // z t
		return Body{Words: b.Words[len(z.Words)+1:], Len: rest, Left: fresh}
	}
}

// hashBase is the base of a polynomial hash of bytes, which can be extended at either end.
const hashBase = 0x100000001b3

// indexRule adds an occurrence for each substring of two or more symbols that could be replaced in a
// rule's body, and returns their range.
func (c *Compressor) indexRule(b *Body, rule int32) span {
	from := int32(len(c.occurrences))
	if b.Symbols() > 2 {
		c.indexPrefixes(b, rule)
		if c.suffixes && b.Left == None {
			c.indexSuffixes(b, rule)
		}
	}
	return span{from, int32(len(c.occurrences))}
}

// indexPrefixes adds the proper prefixes of t or B t, and the whole of t in B t or t B.
// In a body z z, it adds z twice.
func (c *Compressor) indexPrefixes(b *Body, rule int32) {
	words := b.Words
	var hash uint64 // of words[:i]
	var length int32
	for i := range len(words) {
		if words[i] == ' ' && b.Right == None {
			length++
			if length > 1 || b.Left != None {
				z := Body{Words: words[:i], Len: length, Left: b.Left}
				c.add(z, hash, rule)
				halfway := 2*i+1 == len(words)
				if halfway && b.Left == None && z.Words == words[i+1:] {
					c.add(z, hash, rule)
				}
			}
		}
		hash = hash*hashBase + uint64(words[i])
	}
	if !b.Terminal() {
		c.add(Body{Words: words, Len: b.Len}, hash, rule)
	}
}

// indexSuffixes adds the proper suffixes of t or t B. It leaves out one that is also a prefix, as only
// one of the two can be replaced.
func (c *Compressor) indexSuffixes(b *Body, rule int32) {
	words := b.Words
	var hash uint64 // of words[i+1:]
	var length int32
	power := uint64(1)
	for i := len(words) - 1; i > 0; i-- {
		if words[i] == ' ' {
			length++
			suffix := words[i+1:]
			if b.Right != None || length > 1 && !begins(words, suffix) {
				c.add(Body{Words: suffix, Len: length, Right: b.Right}, hash, rule)
			}
		}
		hash += power * uint64(words[i])
		power *= hashBase
	}
}

// add records an occurrence of z in a rule. wordsHash is the polynomial hash of z.Words.
func (c *Compressor) add(z Body, wordsHash uint64, rule int32) {
	hash := hashed.Fold(wordsHash + uint64(z.Left)<<32 + uint64(z.Right)<<48)
	at := int32(len(c.occurrences))
	for i := c.index.First(hash); i >= 0; i = c.index.Next(i) {
		known := &c.chunks[i]
		if known.Body != z {
			continue
		}
		isSecond := c.occurrences[known.latest].earlier < 0
		if isSecond {
			c.repeated = append(c.repeated, repeatedChunk{int32(i), int32(z.Symbols())})
		}
		c.occurrences = append(c.occurrences, occurrence{chunk: int32(i), rule: rule, earlier: known.latest})
		known.uses++
		known.latest = at
		return
	}
	c.index.Add(hash)
	c.occurrences = append(c.occurrences, occurrence{chunk: int32(len(c.chunks)), rule: rule, earlier: -1})
	c.chunks = append(c.chunks, chunk{Body: z, uses: 1, latest: at})
}

// begins reports whether part is the first words of a longer whole.
func begins(whole, part language.Phrase) bool {
	return len(whole) > len(part) && whole[len(part)] == ' ' && whole[:len(part)] == part
}

// winsTie reports whether a is chosen before b when both save as much. The longer wins, and then the
// first in symbol order, where words are sorted and come before nonterminals, which go by age.
func winsTie(a, b Body) bool {
	if a.Symbols() != b.Symbols() {
		return a.Symbols() > b.Symbols()
	}
	if a.Left != b.Left {
		return a.Left < b.Left
	}
	restOfA := string(a.Words)
	restOfB := string(b.Words)
	for restOfA != "" && restOfB != "" {
		var wordOfA, wordOfB string
		wordOfA, restOfA, _ = strings.Cut(restOfA, " ")
		wordOfB, restOfB, _ = strings.Cut(restOfB, " ")
		if wordOfA != wordOfB {
			return wordOfA < wordOfB
		}
	}
	return a.Right < b.Right
}
