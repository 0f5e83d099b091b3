package agents

import (
	"context"

	"patois/learners"
	"patois/learners/random"
	"patois/learners/teaching"
)

// Reproduce makes the next generation, from the payoffs of the last Converse.
func (b *Block) Reproduce(ctx context.Context) error {
	if err := b.beginGeneration(ctx); err != nil {
		return err
	}
	return b.teach(ctx)
}

// beginGeneration makes the agents elders, picks the places to fill, and gives each newborn a parent,
// its genes and a slot.
func (b *Block) beginGeneration(ctx context.Context) error {
	b.Generation++
	b.enterPeriod()
	for _, run := range b.Runs {
		run.age()
		b.resize(run)
		b.chooseNewborn(run)
		if len(run.Newborn) == 0 {
			continue
		}
		b.weighFitness(run)
		if b.FixedKinds {
			b.dealKinds(run)
		}
	}
	newborn := len(b.Runs[0].Newborn)
	return b.splitRuns(ctx, newborn, teaching.CallSize, func(_ context.Context, spans []span, _ int) error {
		for _, s := range spans {
			b.drawParents(s)
			b.inheritGenes(s)
			if !b.FixedKinds {
				b.inheritKinds(s)
			}
		}
		return nil
	})
}

// age keeps what is needed of the present generation as that of the elders.
func (r *Run) age() {
	r.Elders = append(r.Elders[:0], r.Agents...)
	r.eldersBeforeTalk = append(r.eldersBeforeTalk[:0], r.beforeTalk...)
	r.eldersTranscript = r.transcript
	for gene, positions := range r.Positions {
		r.eldersPositions[gene] = append(r.eldersPositions[gene][:0], positions...)
	}
}

// weighFitness weights the elders of each group. Where none of a group has earned anything, only the
// costs of their genes tell them apart.
func (b *Block) weighFitness(run *Run) {
	for group := range run.fitness {
		first := b.eldersDivision.starts[group]
		tallies := run.tallies[first:b.eldersDivision.starts[group+1]]
		selects := b.Selection && (b.BackgroundFitness > 0 || anySuccess(tallies))
		run.fitness[group].first = uint32(first)
		run.fitness[group].reset(len(tallies), func(number int) float64 {
			fitness := 1.0
			if selects {
				fitness = b.BackgroundFitness + tallies[number].payoff()
			}
			return fitness * b.leftAfterCosts(run, first+number)
		})
	}
}

// drawParents gives each newborn of a span a parent.
func (b *Block) drawParents(s span) {
	seeds := s.Seeds(b.Generation, forParents)
	for i := s.from; i < s.to; i++ {
		place := int(s.Newborn[i])
		s.Parents[i] = b.drawElder(s.Run, place, random.New(seeds.Of(place)))
	}
}

// inheritKinds gives each newborn of a span a slot of its parent's kind.
func (b *Block) inheritKinds(s span) {
	for i := s.from; i < s.to; i++ {
		place := s.Newborn[i]
		kind := b.KindOf(s.Elders[s.Parents[i]])
		s.Agents[place] = b.layout.nextSlot(s.Agents[place], kind)
	}
}

// drawElder draws, in proportion to fitness, from all whom a child in that place can learn from. With the
// chance Contact, those are another group, drawn in proportion to its size.
func (b *Block) drawElder(run *Run, place int, rng *random.Stream) uint32 {
	group := b.GroupOf(place)
	if b.Contact > 0 && rng.Float64() < b.Contact {
		outsider := b.eldersDivision.drawOutsider(group, rng)
		return run.fitness[b.eldersDivision.groupOf(outsider)].draw(rng)
	}
	if run.neighbours == nil {
		return run.fitness[group].draw(rng)
	}
	return run.fitness[group].drawAmong(uint32(place), run.neighbours[place], run.tiesOf(place), rng)
}

// teach has each newborn learn.
func (b *Block) teach(ctx context.Context) error {
	if err := b.assignLearners(ctx, func(run *Run) []uint32 { return run.Newborn }); err != nil {
		return err
	}
	newborn := len(b.Runs[0].Newborn)
	perCall := b.lessonsPerCall()
	return b.splitRuns(ctx, newborn, perCall, func(ctx context.Context, spans []span, children int) error {
		lessons := learners.Lessons{Into: make([]learners.Slot, 0, children), Seeds: make([]uint64, 0, children)}
		for _, s := range spans {
			seeds := s.Seeds(b.Generation, forLearning)
			for _, place := range s.Newborn[s.from:s.to] {
				lessons.Into = append(lessons.Into, s.Agents[place])
				lessons.Seeds = append(lessons.Seeds, seeds.Of(int(place)))
			}
		}
		heard, err := b.input(ctx, spans, children)
		if err != nil {
			return err
		}
		lessons.Heard = heard
		return b.Pool.Learn(ctx, lessons)
	})
}

// MostHeard bounds the sentences that a newborn of this generation learns from before it talks.
func (b *Block) MostHeard() int {
	if b.Generation > 0 {
		return b.mostSentences
	}
	most := 0
	for group := range b.groups() {
		for kind := range b.Kinds {
			most = max(most, b.FoundersOf(group).SentencesFor(kind))
		}
	}
	return most
}
