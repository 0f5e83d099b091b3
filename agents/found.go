package agents

import (
	"cmp"
	"context"

	"patois/learners"
	"patois/learners/language"
	"patois/learners/random"
	"patois/learners/teaching"
)

// Found makes generation 0.
func (b *Block) Found(ctx context.Context) error {
	b.placeFounders()
	if b.Founders.Restored() {
		return b.restore(ctx, func(int) string { return b.Founders.State })
	}
	return b.teach(ctx)
}

// placeFounders deals the kinds out to the places of each run.
func (b *Block) placeFounders() {
	var kinds []int
	for kind, count := range b.Kinds {
		for range count {
			kinds = append(kinds, kind)
		}
	}
	for _, run := range b.Runs {
		rng := random.New(run.Seeds(0, forPlaces).Of(0))
		for place, founder := range rng.Rand().Perm(b.Size) {
			run.Agents[place] = b.layout.slot(run.firstPlace+place, kinds[founder])
		}
		run.Newborn = everyPlace(b.Size)
	}
}

// restore makes every agent from the text of its place.
func (b *Block) restore(ctx context.Context, text func(place int) string) error {
	var into []learners.Slot
	var texts []string
	var seeds []uint64
	for _, run := range b.Runs {
		into = append(into, run.Agents...)
		for place := range run.Agents {
			texts = append(texts, text(place))
			seeds = append(seeds, run.LearningSeed(0, place))
		}
	}
	return b.Restore(ctx, into, texts, seeds)
}

// FounderInput returns what the founder in a place hears.
func (b *Block) FounderInput(run *Run, place int) teaching.Passage {
	count := b.Founders.Sentences
	seed := run.Seeds(0, forInput).Of(place)
	switch {
	case b.Founders.Blank:
		return teaching.Given(nil)
	case b.Founders.Whole:
		return teaching.Given(b.Founders.corpus())
	case b.Founders.Draw == InOrder:
		return teaching.Given(b.Founders.corpus()[:count:count])
	case b.Founders.Draw == WithoutReplacement:
		return teaching.Given(drawWithoutReplacement(b.Founders.corpus(), count, seed))
	}
	return teaching.Speaker{Source: run.Source}.Says(count, seed)
}

// drawWithoutReplacement returns the first count lines of a shuffle that depends on the seed alone. It is
// Fisher and Yates's, and keeps only the positions that it has moved.
func drawWithoutReplacement(lines []*language.Utterance, count int, seed uint64) []*language.Utterance {
	rng := random.New(seed)
	moved := make(map[int]*language.Utterance, count)
	at := func(position int) *language.Utterance { return cmp.Or(moved[position], lines[position]) }
	drawn := make([]*language.Utterance, count)
	for i := range drawn {
		pick := i + rng.IntN(len(lines)-i)
		drawn[i] = at(pick)
		moved[pick] = at(i)
	}
	return drawn
}

func everyPlace(size int) []uint32 {
	places := make([]uint32, size)
	for i := range places {
		places[i] = uint32(i)
	}
	return places
}
