package agents

import (
	"context"
	"slices"

	"patois/learners"
	"patois/learners/language"
	"patois/learners/random"
)

// Reproduce makes the next generation, from the payoffs of the last Converse.
func (b *Block) Reproduce(ctx context.Context) error {
	b.Generation++
	for _, run := range b.Runs {
		copy(run.Elders, run.Agents)
		run.breeding.reset(b.Size, func(place int) float64 {
			if !b.Selection {
				return 1
			}
			return b.BackgroundFitness + run.tally[place].payoff()
		})
		if b.Replace < b.Size {
			run.Newborn = Choose(b.Replace, b.Size, run.Seeds(b.Generation, dying).Of(0))
		} else if run.Newborn == nil {
			run.Newborn = everyPlace(b.Size)
		}
		run.Parents = slices.Grow(run.Parents[:0], b.Replace)[:b.Replace]
	}
	return b.teach(ctx)
}

// Choose returns k numbers below n, drawn uniformly without replacement, in order.
func Choose(k, n int, seed uint64) []uint32 {
	if k >= n {
		return everyPlace(n)
	}
	rng, chosen, taken := random.New(seed), make([]uint32, 0, k), make(map[int]bool, k)
	for top := n - k; top < n; top++ { // Floyd's algorithm
		pick := rng.IntN(top + 1)
		if taken[pick] {
			pick = top
		}
		taken[pick], chosen = true, append(chosen, uint32(pick))
	}
	slices.Sort(chosen)
	return chosen
}

// teach gives each newborn a parent, unless it is a founder, and has it learn.
func (b *Block) teach(ctx context.Context) error {
	weight := b.Sentences
	if b.Generation == 0 {
		weight = b.Founders.Sentences
	} else if b.hearsParentDirectly() && !b.prompted && b.layout.kindBits == 0 {
		weight = ceilDiv(weight, 64) // sentences need not travel, unless between processes
	}
	return b.splitRuns(ctx, len(b.Runs[0].Newborn), weight, func(ctx context.Context, spans []span, children int) (err error) {
		lessons := learners.Lessons{Into: make([]learners.Slot, 0, children), Seeds: make([]uint64, 0, children)}
		for _, s := range spans {
			if b.Generation > 0 {
				b.beget(s)
			}
			seeds := s.Seeds(b.Generation, learning)
			for _, place := range s.Newborn[s.from:s.to] {
				lessons.Into, lessons.Seeds = append(lessons.Into, s.Agents[place]), append(lessons.Seeds, seeds.Of(int(place)))
			}
		}
		if lessons.Heard, err = b.input(ctx, spans, children); err != nil {
			return err
		}
		return b.Pool.Learn(ctx, lessons)
	})
}

func (b *Block) beget(s span) {
	seeds := s.Seeds(b.Generation, parenting)
	for i := s.from; i < s.to; i++ {
		place := int(s.Newborn[i])
		s.Parents[i] = s.drawElder(place, random.New(seeds.Of(place)))
		s.Agents[place] = b.layout.heir(s.Elders[place], s.Elders[s.Parents[i]])
	}
}

// drawElder draws, in proportion to fitness, from all whom a child in that place can learn from.
func (r *Run) drawElder(place int, rng *random.Stream) uint32 {
	if r.neighbours == nil {
		return r.breeding.draw(rng)
	}
	return r.breeding.drawAmong(uint32(place), r.neighbours[place], rng)
}

// LearningSeed returns the seed with which the newborn in a place learned, or a founder was restored.
func (r *Run) LearningSeed(generation, place int) uint64 {
	return r.Seeds(generation, learning).Of(place)
}

// Heard returns what the run's ith newborn learned from: nothing, if it was restored.
func (b *Block) Heard(ctx context.Context, run *Run, i int) ([]*language.Utterance, error) {
	if b.Generation == 0 && run.Source == nil {
		return nil, nil
	}
	speech, err := b.input(ctx, []span{{run, i, i + 1}}, 1)
	if err != nil || len(speech.Speakers) == 0 {
		return speech.Given, err
	}
	return b.Pool.Speak(ctx, speech)
}
