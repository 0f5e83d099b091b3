package naming

import (
	"bytes"
	"slices"
	"sync/atomic"

	"patois/learners/language"
)

// An inventory is a list of distinct words. Once a speaker has it, its words never change.
//
// Most exchanges search one inventory and add to it, so neither step reads or copies all its words.
type inventory struct {
	words []*word
	// hashes has the hash of each word.
	hashes []byte
	// extended says that a longer inventory has taken the spare room in both arrays. Any other must copy them.
	extended atomic.Bool
	// digest depends on the words, and not on their order.
	digest uint64
}

// index returns the first position, from start on, of a word with the same form as w, or -1.
func (v *inventory) index(w *word, start int) int {
	for {
		skipped := bytes.Index(v.hashes[2*start:], w.hash[:])
		if skipped < 0 {
			return -1
		}
		at := start + skipped/2
		if v.words[at].Form == w.Form {
			return at
		}
		start = at + 1
	}
}

// holds reports whether a word has the form and the meaning of w. If w has no meaning, any will do.
func (v *inventory) holds(w *word) bool {
	for i := v.index(w, 0); i >= 0; i = v.index(w, i+1) {
		if isFor(v.words[i], w.Meaning) {
			return true
		}
	}
	return false
}

// wordsFor returns the words for a meaning, in order. The caller must not change them.
func (v *inventory) wordsFor(meaning language.Phrase) []*word {
	if meaning == "" {
		return v.words
	}
	var words []*word
	for _, w := range v.words {
		if w.Meaning == meaning {
			words = append(words, w)
		}
	}
	return words
}

// startFrom gives a new inventory the words of another, and shares their memory.
func (v *inventory) startFrom(other *inventory) {
	v.words = other.words
	v.hashes = other.hashes
	v.digest = other.digest
	roomIsTaken := other.extended.Swap(true)
	if roomIsTaken {
		v.words = slices.Clip(v.words)
		v.hashes = slices.Clip(v.hashes)
	}
}

// add gives a new inventory a word that it lacks.
func (v *inventory) add(w *word) {
	v.words = append(v.words, w)
	v.hashes = append(v.hashes, w.hash[0], w.hash[1])
	v.digest += w.digest
}
