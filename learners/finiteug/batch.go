package finiteug

import (
	"slices"

	"patois/learners"
	"patois/learners/language"
	"patois/learners/random"
)

// stackBlocks is the size of a set that needs no allocation: 1,024 grammars.
const stackBlocks = 16

// batch chooses uniformly among the grammars that accept most of what it heard.
type batch struct{ *family }

func newBatch(f *family, _ Params) (algorithm, error) { return batch{f}, needFewGrammars(f, "batch") }

func (b batch) learn(heard []*language.Utterance, rng *random.Stream) learners.Speaker {
	best := b.bestFits(heard, make(grammarSet, 0, stackBlocks))
	choice := rng.IntN(best.count())
	return b.speaker(best.nth(choice))
}

// enumerate takes the first grammar that accepts all that it heard (Gold 1967) or, if none does,
// the first that accepts most of it.
type enumerate struct{ *family }

func newEnumerate(f *family, _ Params) (algorithm, error) {
	return enumerate{f}, needFewGrammars(f, "enumerate")
}

func (e enumerate) learn(heard []*language.Utterance, _ *random.Stream) learners.Speaker {
	best := e.bestFits(heard, make(grammarSet, 0, stackBlocks))
	return e.speaker(best.nth(0))
}

// bestFits returns the grammars that accept most of what was heard. It builds them in buffer, which is empty.
func (f *family) bestFits(heard []*language.Utterance, buffer grammarSet) grammarSet {
	// Usually some grammar accepts every sentence that any does, and an intersection finds them all.
	best := buffer.appendAll(f.size)
	for _, utterance := range heard {
		s := f.sentenceOf(utterance)
		if s != &f.ungrammatical {
			best.keepAccepting(s)
		}
	}
	if best.count() > 0 {
		return best
	}

	accepted := make([]int32, f.size)
	for _, utterance := range heard {
		s := f.sentenceOf(utterance)
		for g := range members(f.blocks(), s.block) {
			accepted[g]++
		}
	}
	most := slices.Max(accepted)
	for g, count := range accepted {
		if count == most {
			best.add(grammar(g))
		}
	}
	return best
}
