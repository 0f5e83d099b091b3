// Package language holds what learners hear and say: utterances, and the corpus and grammar files
// that they come from.
package language

import (
	"iter"
	"slices"
	"strings"
	"unicode/utf8"
)

// MaxLength is the most tokens that a form or a meaning may have.
const MaxLength = 10_000

// A Phrase is a sequence of tokens, written with one space between them. A token is any non-empty
// text without a space, a tab or a line break. The empty phrase has no tokens.
type Phrase string

// Join returns the phrase made of words.
func Join(words ...string) Phrase { return Phrase(strings.Join(words, " ")) }

// Words returns the tokens of p in a new slice.
func (p Phrase) Words() []string {
	if p == "" {
		return nil
	}
	return strings.Split(string(p), " ")
}

// All yields the tokens of p.
func (p Phrase) All() iter.Seq[string] {
	return func(yield func(string) bool) {
		for start := 0; start < len(p); {
			end := p.endOfToken(start)
			if !yield(string(p[start:end])) {
				return
			}
			start = end + 1
		}
	}
}

// endOfToken returns the offset just past the token at an offset. Tokens are too short to gain by [strings.Index].
func (p Phrase) endOfToken(offset int) int {
	for offset < len(p) && p[offset] != ' ' {
		offset++
	}
	return offset
}

// Spaced returns p with a space after every token. So written, one phrase starts another if its text does.
func (p Phrase) Spaced() string { return strings.TrimPrefix(string(p)+" ", " ") }

// Len returns the number of tokens in p.
func (p Phrase) Len() int {
	if p == "" {
		return 0
	}
	return strings.Count(string(p), " ") + 1
}

// Valid reports whether p is well formed and has at most MaxLength tokens.
func (p Phrase) Valid() bool {
	if p == "" {
		return true
	}
	tokenIsDue := true
	for _, b := range []byte(p) {
		isBreak := b == '\t' || b == '\r' || b == '\n'
		isExtraSpace := b == ' ' && tokenIsDue
		if isBreak || isExtraSpace {
			return false
		}
		tokenIsDue = b == ' '
	}
	return !tokenIsDue && utf8.ValidString(string(p)) && p.Len() <= MaxLength
}

// An Utterance is a form with an optional meaning. It is passed by pointer and never changed, so
// anyone may keep one and say it again.
type Utterance struct {
	Form    Phrase
	Meaning Phrase

	// Memo lets the learner that made the utterance, or an Analyser that receives it, attach its own analysis,
	// to save reading the text again. Only the learners of its pool see it, and it is lost when the utterance
	// crosses between processes, so a result must never depend on it.
	Memo any
}

// Union returns the tokens that are in any of the lists, sorted and without repeats.
func Union(lists ...[]string) []string {
	tokens := slices.Concat(lists...)
	slices.Sort(tokens)
	return slices.Compact(tokens)
}
