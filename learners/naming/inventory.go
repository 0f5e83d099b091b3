package naming

import (
	"bytes"
	"hash/maphash"
	"sync/atomic"

	"patois/learners/language"
	"patois/learners/random"
)

// An inventory is a list of distinct words, each a form with its meaning if there are meanings. It never changes.
//
// Most exchanges search one inventory and add to it, so neither step reads or copies all its words.
type inventory struct {
	// words shares its array with the inventories that extend this one. The first of them to fill the
	// next element owns it, and any other makes a copy.
	words []atomic.Pointer[language.Utterance]
	// hashes has a byte for the form of each word, and is shared in the same way.
	hashes []byte
	// digest depends on the words, and not on their order.
	digest uint64
}

// hashSeed differs between processes, which changes no result.
var hashSeed = maphash.MakeSeed()

func hashOf(form language.Phrase) byte { return byte(maphash.String(hashSeed, string(form))) }

func (v *inventory) len() int { return len(v.words) }

func (v *inventory) word(i int) *language.Utterance { return v.words[i].Load() }

// index returns the first position, from start on, of a word with that form, or -1.
func (v *inventory) index(form language.Phrase, start int) int {
	hash := hashOf(form)
	for {
		skipped := bytes.IndexByte(v.hashes[start:], hash)
		if skipped < 0 {
			return -1
		}
		at := start + skipped
		if v.word(at).Form == form {
			return at
		}
		start = at + 1
	}
}

// find returns the word with the form and meaning of u, or nil. With no meaning, any will do.
func (v *inventory) find(u *language.Utterance) *language.Utterance {
	for i := v.index(u.Form, 0); i >= 0; i = v.index(u.Form, i+1) {
		if isFor(v.word(i), u.Meaning) {
			return v.word(i)
		}
	}
	return nil
}

// isFor reports whether a word has that meaning. Every word is for the empty meaning.
func isFor(word *language.Utterance, meaning language.Phrase) bool {
	return meaning == "" || word.Meaning == meaning
}

// wordsFor returns the words for a meaning, in order.
func (v *inventory) wordsFor(meaning language.Phrase) []*language.Utterance {
	var words []*language.Utterance
	for i := range v.words {
		if isFor(v.word(i), meaning) {
			words = append(words, v.word(i))
		}
	}
	return words
}

// with returns the inventory with one more word, which it must lack.
func (v inventory) with(word *language.Utterance) inventory {
	n := v.len()
	extended := n < cap(v.words) && v.words[:n+1][n].CompareAndSwap(nil, word)
	if !extended {
		v = v.copied(2*n + 4)
		v.words[:n+1][n].Store(word)
	}
	v.words = v.words[:n+1]
	v.hashes = append(v.hashes, hashOf(word.Form))
	v.digest += random.Derive(random.Label(string(word.Form)), random.Label(string(word.Meaning)))
	return v
}

// copied returns the same inventory in arrays of its own, which have room for so many words.
func (v inventory) copied(room int) inventory {
	words := make([]atomic.Pointer[language.Utterance], v.len(), room)
	for i := range words {
		words[i].Store(v.word(i))
	}
	hashes := append(make([]byte, 0, room), v.hashes...)
	return inventory{words, hashes, v.digest}
}

// without returns the inventory with no word for a meaning.
func (v *inventory) without(meaning language.Phrase) inventory {
	var rest inventory
	for i := range v.words {
		if !isFor(v.word(i), meaning) {
			rest = rest.with(v.word(i))
		}
	}
	return rest
}
