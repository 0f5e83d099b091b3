package agents

import (
	"context"
	"slices"

	"patois/learners"
	"patois/learners/random"
)

// Reproduce makes the next generation, from the payoffs of the last Converse.
func (b *Block) Reproduce(ctx context.Context) error {
	b.beginGeneration()
	return b.teach(ctx)
}

// beginGeneration makes the agents elders, weighs their fitness, and picks the places to fill.
func (b *Block) beginGeneration() {
	b.Generation++
	for _, run := range b.Runs {
		copy(run.Elders, run.Agents)
		copy(run.eldersBeforeTalk, run.beforeTalk)
		run.eldersTranscript = run.transcript
		if !b.Closed() {
			b.weighFitness(run)
		}
		if b.Replace < b.Size {
			run.Newborn = Choose(b.Replace, b.Size, run.Seeds(b.Generation, forDeaths).Of(0))
		} else if run.Newborn == nil {
			run.Newborn = everyPlace(b.Size)
		}
		run.Parents = slices.Grow(run.Parents[:0], b.Replace)[:b.Replace]
	}
}

func (b *Block) weighFitness(run *Run) {
	run.fitness.reset(b.Size, func(place int) float64 {
		if !b.Selection {
			return 1
		}
		return b.BackgroundFitness + run.tallies[place].payoff()
	})
}

// Choose returns k numbers below n, drawn uniformly without replacement, in order.
func Choose(k, n int, seed uint64) []uint32 {
	if k >= n {
		return everyPlace(n)
	}
	rng := random.New(seed)
	chosen := make([]uint32, 0, k)
	taken := make(map[int]bool, k)
	for top := n - k; top < n; top++ { // Floyd's algorithm
		pick := rng.IntN(top + 1)
		if taken[pick] {
			pick = top
		}
		taken[pick] = true
		chosen = append(chosen, uint32(pick))
	}
	slices.Sort(chosen)
	return chosen
}

// teach gives each newborn a parent, unless it is a founder, and has it learn.
func (b *Block) teach(ctx context.Context) error {
	newborn := len(b.Runs[0].Newborn)
	return b.splitRuns(ctx, newborn, b.lessonWeight(), func(ctx context.Context, spans []span, children int) error {
		lessons := learners.Lessons{Into: make([]learners.Slot, 0, children), Seeds: make([]uint64, 0, children)}
		for _, s := range spans {
			if b.Generation > 0 {
				b.drawParents(s)
			}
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

// lessonWeight is about how many utterances one newborn brings to a call.
func (b *Block) lessonWeight() int {
	const namedPerGiven = 64 // speech that stays inside the plugin's process costs a call little
	switch {
	case b.Generation == 0:
		return b.Founders.Sentences
	case b.hearsParentDirectly() && !b.hasMeanings && len(b.Kinds) == 1:
		return ceilDiv(b.Sentences, namedPerGiven)
	}
	return b.Sentences
}

// drawParents gives each newborn of a span a parent, and a slot of that parent's kind.
func (b *Block) drawParents(s span) {
	seeds := s.Seeds(b.Generation, forParents)
	for i := s.from; i < s.to; i++ {
		place := int(s.Newborn[i])
		s.Parents[i] = s.drawElder(place, random.New(seeds.Of(place)))
		s.Agents[place] = b.layout.nextSlot(s.Elders[place], b.KindOf(s.Elders[s.Parents[i]]))
	}
}

// drawElder draws, in proportion to fitness, from all whom a child in that place can learn from.
func (r *Run) drawElder(place int, rng *random.Stream) uint32 {
	if r.neighbours == nil {
		return r.fitness.draw(rng)
	}
	return r.fitness.drawAmong(uint32(place), r.neighbours[place], r.tiesOf(place), rng)
}
