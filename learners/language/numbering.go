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
		n.index.Add(hashOf(u))
	}
	return n
}

// find returns the number of u, or -1.
func (n *numbering) find(u *Utterance, hash uint32) int {
	i := n.index.First(hash)
	for i >= 0 && !Equal(n.distinct[i], u) {
		i = n.index.Next(i)
	}
	return i
}

var hashSeed = maphash.MakeSeed()

func hashOf(u *Utterance) uint32 {
	hash := maphash.String(hashSeed, string(u.Form))
	if u.Meaning != "" {
		hash = 3*hash + maphash.String(hashSeed, string(u.Meaning))
	}
	return uint32(hash)
}
