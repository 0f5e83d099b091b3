package finiteug

import (
	"math"
	"math/bits"
	"slices"

	"patois/learners"
	"patois/learners/language"
	"patois/learners/random"
)

// maxWeighed is the most grammars that an algorithm which weighs them all will take.
const maxWeighed = 1 << 16

func needFew(f *family, algorithm string) error {
	if f.size > maxWeighed {
		return learners.BadParam("algorithm", "%s weighs every grammar against the data, and %d are over its limit of %d: "+
			"use fewer parameters, or trigger, variational or memoryless", algorithm, f.size, maxWeighed)
	}
	return nil
}

// batch chooses uniformly among the grammars that accept most of what it heard.
type batch struct{ *family }

func newBatch(f *family, _ Params) (algorithm, error) { return batch{f}, needFew(f, "batch") }

func (b batch) learn(heard []*language.Utterance, rng *random.Stream) learners.Speaker {
	var room [16]uint64
	best := b.bestFits(heard, room[:0])
	return b.speaker(best.nth(rng.IntN(best.count())))
}

// enumerate takes the first grammar that accepts all that it heard (Gold 1967) or, if none does,
// the first that accepts most of it.
type enumerate struct{ *family }

func newEnumerate(f *family, _ Params) (algorithm, error) {
	return enumerate{f}, needFew(f, "enumerate")
}

func (e enumerate) learn(heard []*language.Utterance, _ *random.Stream) learners.Speaker {
	var room [16]uint64
	return e.speaker(e.bestFits(heard, room[:0]).nth(0))
}

// bestFits appends to an empty set the grammars that accept most of what was heard.
func (f *family) bestFits(heard []*language.Utterance, best grammarSet) grammarSet {
	for left := f.size; left > 0; left -= min(left, 64) {
		best = append(best, math.MaxUint64>>(64-min(left, 64)))
	}
	for _, utterance := range heard {
		if s := f.read(utterance); s != &foreign {
			for i := range best {
				best[i] &= s.block(uint64(i))
			}
		}
	}
	if best.count() > 0 {
		return best
	}
	accepted := make([]int32, f.size)
	for _, utterance := range heard {
		for g := range members(f.blocks(), f.read(utterance).block) {
			accepted[g]++
		}
	}
	most := slices.Max(accepted)
	for g, count := range accepted {
		if count == most {
			best[g/64] |= 1 << (g % 64)
		}
	}
	return best
}

// A grammarSet has a bit for each grammar.
type grammarSet []uint64

func (s grammarSet) count() (n int) {
	for _, block := range s {
		n += bits.OnesCount64(block)
	}
	return n
}

// nth returns member n, from 0.
func (s grammarSet) nth(n int) grammar {
	i := 0
	for ; n >= bits.OnesCount64(s[i]); i++ {
		n -= bits.OnesCount64(s[i])
	}
	block := s[i]
	for range n {
		block &= block - 1
	}
	return grammar(i*64 + bits.TrailingZeros64(block))
}
