package naming

import (
	"bytes"
	"hash/maphash"
	"slices"
	"sync/atomic"

	"patois/learners/language"
	"patois/learners/random"
)

// An inventory is a list of distinct words, each a form with its meaning if there are meanings. Once a speaker
// has it, its words never change.
//
// Most exchanges search one inventory and add to it, so neither step reads or copies all its words.
type inventory struct {
	words []*language.Utterance
	// hashes has two bytes for the form of each word.
	hashes []byte
	// extended says that a longer inventory has taken the spare room in both arrays. Any other must copy them.
	extended atomic.Bool
	// digest depends on the words, and not on their order.
	digest uint64
}

// hashSeed differs between processes, which changes no result.
var hashSeed = maphash.MakeSeed()

// hashOf sets the high bit of the first byte alone, so that no search matches across two hashes.
func hashOf(form language.Phrase) [2]byte {
	hash := maphash.String(hashSeed, string(form))
	return [2]byte{byte(hash) | 0x80, byte(hash>>8) &^ 0x80}
}

// index returns the first position, from start on, of a word with that form, or -1.
func (v *inventory) index(form language.Phrase, start int) int {
	hash := hashOf(form)
	for {
		skipped := bytes.Index(v.hashes[2*start:], hash[:])
		if skipped < 0 {
			return -1
		}
		at := start + skipped/2
		if v.words[at].Form == form {
			return at
		}
		start = at + 1
	}
}

// holds reports whether a word has the form and the meaning of u. If u has no meaning, any will do.
func (v *inventory) holds(u *language.Utterance) bool {
	for i := v.index(u.Form, 0); i >= 0; i = v.index(u.Form, i+1) {
		if isFor(v.words[i], u.Meaning) {
			return true
		}
	}
	return false
}

// isFor reports whether a word has that meaning. Every word is for the empty meaning.
func isFor(word *language.Utterance, meaning language.Phrase) bool {
	return meaning == "" || word.Meaning == meaning
}

// wordsFor returns the words for a meaning, in order. The caller must not change them.
func (v *inventory) wordsFor(meaning language.Phrase) []*language.Utterance {
	if meaning == "" {
		return v.words
	}
	var words []*language.Utterance
	for _, word := range v.words {
		if word.Meaning == meaning {
			words = append(words, word)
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
func (v *inventory) add(word *language.Utterance) {
	v.words = append(v.words, word)
	hash := hashOf(word.Form)
	v.hashes = append(v.hashes, hash[0], hash[1])
	v.digest += random.Derive(random.Label(string(word.Form)), random.Label(string(word.Meaning)))
}
