package language

import (
	"hash/maphash"

	"patois/learners/language/hashed"
)

// A numbering numbers utterances from 0 as they come. Those with one form and meaning share a number.
// Measures count every sample, and with a map that would be most of their time.
type numbering struct {
	distinct []*Utterance
	index    hashed.Index
}

// numberingOf returns that of utterances which are known to be distinct.
func numberingOf(distinct []*Utterance) numbering {
	n := numbering{distinct: distinct}
	n.index.Reset(len(distinct))
	for _, u := range distinct {
		n.index.Add(hashOf(u.Form, u.Meaning))
	}
	return n
}

// find returns the number of the utterance with a form and a meaning, or -1.
func (n *numbering) find(form, meaning Phrase, hash uint32) int {
	for i := n.index.First(hash); i >= 0; i = n.index.Next(i) {
		if n.distinct[i].Form == form && n.distinct[i].Meaning == meaning {
			return i
		}
	}
	return -1
}

var hashSeed = maphash.MakeSeed()

func hashOf(form, meaning Phrase) uint32 {
	hash := maphash.String(hashSeed, string(form))
	if meaning != "" {
		hash = 3*hash + maphash.String(hashSeed, string(meaning))
	}
	return uint32(hash)
}
