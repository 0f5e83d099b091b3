package agents

import (
	"context"
	"slices"

	"patois/learners"
	"patois/learners/teaching"
)

// Found makes generation 0.
func (b *Block) Found(ctx context.Context) error {
	b.placeFounders()
	if b.Founders.Restored() {
		return b.restoreFounders(ctx)
	}
	return b.teach(ctx)
}

// placeFounders deals each group's kinds out to its places, in each run.
func (b *Block) placeFounders() {
	for _, run := range b.Runs {
		run.Agents = make([]learners.Slot, b.Size)
		run.Newborn = numbersBelow(b.Size)
		b.foundGenes(run)
	}
	for number, group := range b.groups() {
		var kinds []int
		for kind, count := range group.Kinds {
			kinds = append(kinds, slices.Repeat([]int{kind}, count)...)
		}
		first, _ := b.PlacesOf(number)
		for _, run := range b.Runs {
			for i, founder := range run.stream(0, forPlaces, number).Rand().Perm(group.Size) {
				run.Agents[first+i] = b.firstSlot(run, first+i, kinds[founder])
			}
		}
	}
}

// restoreFounders makes every agent from the state of its group.
func (b *Block) restoreFounders(ctx context.Context) error {
	var into []learners.Slot
	var texts []string
	var seeds []uint64
	for _, run := range b.Runs {
		into = append(into, run.Agents...)
		for number, group := range b.groups() {
			texts = append(texts, slices.Repeat([]string{b.FoundersOf(number).State}, group.Size)...)
		}
		for place := range run.Agents {
			seeds = append(seeds, run.LearningSeed(0, place))
		}
	}
	return b.Restore(ctx, into, texts, seeds)
}

// FounderInput returns what the founder in a place hears, unless that is a set.
func (b *Block) FounderInput(run *Run, place int) teaching.Passage {
	group := b.GroupOf(place)
	founders := b.FoundersOf(group)
	count := founders.SentencesFor(b.KindOf(run.Agents[place]))
	seed := run.Seeds(0, forInput).Of(place)
	switch {
	case founders.Blank:
		return teaching.Given(nil)
	case founders.Whole:
		return teaching.Given(founders.corpus())
	case founders.Draw == InOrder:
		return teaching.Given(founders.corpus()[:count:count])
	case founders.Draw == WithoutReplacement:
		return teaching.Given(drawWithoutReplacement(founders.corpus(), count, seed))
	}
	return teaching.Speaker{Source: run.Sources[group]}.Says(count, seed)
}
