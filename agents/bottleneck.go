package agents

import (
	"cmp"
	"context"
	"slices"

	"patois/learners"
	"patois/learners/language"
	"patois/learners/random"
	"patois/learners/teaching"
)

// This file takes a produced set to the child who hears it.

// fromSets gives each newborn its part of the previous set. Children hear it through the noise.
func (b *Block) fromSets(ctx context.Context, spans []span) (learners.Speech, error) {
	var births []Birth
	for _, s := range spans {
		for i := s.from; i < s.to; i++ {
			births = append(births, Birth{s.Run, i})
		}
	}
	sets, err := b.PreviousSets(ctx, births...)
	if err != nil {
		return learners.Speech{}, err
	}
	heard := make([][]*language.Utterance, len(births))
	for i, birth := range births {
		rng := birth.Run.stream(b.Generation, forInput, birth.place())
		heard[i] = b.HeardOf(sets[i], rng.Uint64())
		if b.Generation > 0 {
			b.ChildNoise().Apply(heard[i], rng)
		}
	}
	return learners.Given(heard...), nil
}

// PreviousSets returns the set that comes before each of some newborn: its parent's or, for a founder and
// for a child who hears the source, the source's. A corpus is its own set.
func (b *Block) PreviousSets(ctx context.Context, births ...Birth) ([][]*language.Utterance, error) {
	producers := make([]Producer, len(births))
	corpora := make([][]*language.Utterance, 0, len(births))
	for i, birth := range births {
		group := b.GroupOf(birth.place())
		corpus, isCorpus := b.FoundersOf(group).Source.(*language.Corpus)
		switch {
		case !b.HearsSource():
			producers[i] = b.parentProducer(birth)
		case isCorpus:
			corpora = append(corpora, corpus.Utterances)
		default:
			seed := birth.Run.Seeds(b.Generation, forSourceSet).Of(birth.place())
			producers[i] = Producer{teaching.Speaker{Source: birth.Run.Sources[group]}, seed}
		}
	}
	if len(corpora) > 0 { // all groups have one sort of source
		return corpora, nil
	}
	return b.Produce(ctx, producers...)
}

// HearsSource reports whether this generation's newborn have the founders' source in place of a teacher.
func (b *Block) HearsSource() bool { return b.Generation == 0 || b.FromSource }

// HeardOf returns, in a new slice and a random order, what a child hears of a set: the items that pass the
// bottleneck and then the filter, less silence.
func (b *Block) HeardOf(set []*language.Utterance, seed uint64) []*language.Utterance {
	seed = random.Derive(seed, uint64(forBottleneck))
	count := min(len(set), cmp.Or(b.Bottleneck, len(set)))
	if b.EveryMeaning && b.Frequencies != nil && count < len(set) {
		set = b.drawByFrequency(set, count, random.Derive(seed, 0))
	}
	heard := drawWithoutReplacement(set, count, seed)
	heard = slices.DeleteFunc(heard, (*language.Utterance).Silent)
	if b.DropsHomonyms {
		return dropHomonyms(heard)
	}
	return heard
}

// drawByFrequency draws count items without replacement, each in proportion to its meaning's frequency.
func (b *Block) drawByFrequency(set []*language.Utterance, count int, seed uint64) []*language.Utterance {
	weights := make([]float64, len(set))
	for i, u := range set {
		weights[i] = b.frequencyOf[u.Meaning]
	}
	order := weightedOrder(weights, random.New(seed))
	return learners.AppendPicked(nil, set, order[:count])
}

// dropHomonyms leaves each form only the first meaning that it comes with.
func dropHomonyms(heard []*language.Utterance) []*language.Utterance {
	meaningOf := map[language.Phrase]language.Phrase{}
	for _, u := range slices.Backward(heard) {
		meaningOf[u.Form] = u.Meaning
	}
	return slices.DeleteFunc(heard, func(u *language.Utterance) bool { return u.Meaning != meaningOf[u.Form] })
}
