package finiteug

import "patois/learners/language"

// A sentence is an utterance with the set of grammars that accept it. The zero value is accepted by none.
type sentence struct {
	language.Utterance
	family *family

	// first is block 0 of the set, which is all of it in a small family.
	first uint64
	// listed[k] is block from+k.
	from   uint64
	listed []uint64
	// Any other block i is pattern if i&mask == match, and otherwise empty. That describes the
	// grammars which agree on some parameters, however many grammars there are.
	pattern, mask, match uint64
}

// setForm makes s an utterance of family f, whose Memo points back to s.
func (s *sentence) setForm(f *family, form language.Phrase) {
	s.Form = form
	s.Memo = s
	s.family = f
}

// block returns block i of the set of grammars that accept s.
func (s *sentence) block(i uint64) uint64 {
	switch {
	case i == 0:
		return s.first
	case i-s.from < uint64(len(s.listed)): // false for i < from, as the difference wraps round
		return s.listed[i-s.from]
	case i&s.mask == s.match:
		return s.pattern
	}
	return 0
}

// fits reports whether g accepts s.
func (s *sentence) fits(g grammar) bool { return s.block(g/blockSize)&(1<<(g%blockSize)) != 0 }

// fitBit is fits as 1 or 0, for loops that avoid a branch.
func (s *sentence) fitBit(g grammar) uint64 { return s.block(g/blockSize) >> (g % blockSize) & 1 }

// add records that g accepts s. Grammars must be added in rising order.
func (s *sentence) add(g grammar) {
	block := g / blockSize
	bit := uint64(1) << (g % blockSize)
	if block == 0 {
		s.first |= bit
		return
	}
	if s.listed == nil {
		s.from = block
	}
	for s.from+uint64(len(s.listed)) <= block {
		s.listed = append(s.listed, 0)
	}
	s.listed[block-s.from] |= bit
}
