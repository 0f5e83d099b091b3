package language

import (
	"hash/maphash"
	"slices"
	"sync"

	"patois/learners/language/hashed"
)

// Distinct lists each utterance once, in order of appearance, so that utterances[i] has the form and the
// meaning of distinct[numbers[i]].
func Distinct(utterances []*Utterance) (distinct []*Utterance, numbers []uint32) {
	n := borrowNumbering(len(utterances))
	defer n.giveBack()
	numbers = make([]uint32, len(utterances))
	for i, u := range utterances {
		numbers[i] = uint32(n.number(u))
	}
	return slices.Clone(n.distinct), numbers
}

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

var numberings = sync.Pool{New: func() any { return new(numbering) }}

// borrowNumbering returns an empty one for so many utterances, in memory that is used again once it is given back.
func borrowNumbering(utterances int) *numbering {
	const mostRoom = 1 << 14
	n := numberings.Get().(*numbering)
	n.index.Reset(min(utterances, mostRoom))
	return n
}

func (n *numbering) giveBack() {
	clear(n.distinct)
	n.distinct = n.distinct[:0]
	numberings.Put(n)
}

// number returns that of u, which is the next if u is new.
func (n *numbering) number(u *Utterance) int {
	hash := hashOf(u)
	i := n.find(u, hash)
	if i >= 0 {
		return i
	}
	n.distinct = append(n.distinct, u)
	n.index.Add(hash)
	return len(n.distinct) - 1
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

// Equal reports whether two utterances have one form and one meaning.
func Equal(a, b *Utterance) bool { return a == b || a.Form == b.Form && a.Meaning == b.Meaning }
