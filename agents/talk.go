package agents

import (
	"context"
	"slices"

	"patois/learners"
	"patois/learners/random"
	"patois/learners/teaching"
)

// exchangesPerCall is enough to make a round trip cheap, and few enough to stay in the processor's cache.
const exchangesPerCall = 1 << 15

// talk is Converse for agents that learn from each exchange. Runs take each round together, so that they
// share the round trips of exchanges between processes.
func (b *Block) talk(ctx context.Context) error {
	if err := b.keepSpeakersBeforeTalk(ctx); err != nil {
		return err
	}
	return b.Split(ctx, len(b.Runs), b.Size, func(ctx context.Context, from, to int) error {
		queue := b.newExchangeQueue(b.Runs[from:to])
		for round := range b.Interactions {
			for _, run := range b.Runs[from:to] {
				if err := queue.addRound(ctx, run, round); err != nil {
					return err
				}
			}
		}
		return queue.play(ctx)
	})
}

// keepSpeakersBeforeTalk moves each agent that updates to its place's next slot, and leaves a copy behind.
// So an elder stays as its children heard it, and a snapshot can hold a generation as it began.
func (b *Block) keepSpeakersBeforeTalk(ctx context.Context) error {
	return b.splitRuns(ctx, b.Size, teaching.CallSize, func(ctx context.Context, spans []span, agents int) error {
		from := make([]learners.Slot, 0, agents)
		into := make([]learners.Slot, 0, agents)
		for _, s := range spans {
			for place := s.from; place < s.to; place++ {
				slot := s.Agents[place]
				if b.updates(slot) {
					s.Agents[place] = b.layout.nextSlot(slot, b.KindOf(slot))
					from = append(from, slot)
					into = append(into, s.Agents[place])
				}
			}
		}
		return b.Pool.Copy(ctx, from, into)
	})
}

// updates reports whether the speaker in a slot learns while it talks.
func (b *Block) updates(slot learners.Slot) bool { return b.Updates[b.KindOf(slot)] }

// An exchangeQueue holds exchanges that have been drawn, and not yet played.
type exchangeQueue struct {
	block *Block
	teaching.Talk
	// speakerPlaces and hearerPlaces have those of each exchange.
	speakerPlaces, hearerPlaces []uint32
	// rounds divides the exchanges among the rounds that they belong to.
	rounds []roundPart
	// order has the speakers of the latest round.
	order []uint32
}

// A roundPart is the exchanges of one round that stand from one position of a queue up to another.
type roundPart struct {
	span
	round int
}

func (b *Block) newExchangeQueue(runs []*Run) *exchangeQueue {
	q := &exchangeQueue{block: b}
	q.Interpreted = len(b.Space) > 0
	q.Transcribed = slices.ContainsFunc(runs, (*Run).keepsUtterances)
	q.Noise = b.ChildNoise()
	q.Updates = b.updates
	if b.layout.pools() > 1 {
		q.Together = func(speaker, hearer learners.Slot) bool {
			return b.updates(speaker) && b.layout.sharePool(speaker, hearer)
		}
	}
	return q
}

// addRound has every agent with a neighbour speak once, in a random order. It plays the queue whenever that is full.
func (q *exchangeQueue) addRound(ctx context.Context, run *Run, round int) error {
	seed := run.Seeds(q.block.Generation, forRounds).Of(round)
	rng := random.New(seed)
	q.shuffleSpeakers(run, rng)
	for rest := q.order; len(rest) > 0; {
		speakers := rest[:min(len(rest), exchangesPerCall)]
		rest = rest[len(speakers):]
		if q.Len()+len(speakers) > exchangesPerCall {
			if err := q.play(ctx); err != nil {
				return err
			}
		}
		if err := q.add(run, round, speakers, rng); err != nil {
			return err
		}
	}
	return nil
}

// shuffleSpeakers draws the order of a round, by Fisher and Yates's shuffle from the inside out.
func (q *exchangeQueue) shuffleSpeakers(run *Run, rng *random.Stream) {
	order := q.order[:0]
	for place := range run.Agents {
		if run.isAlone(place) {
			continue
		}
		order = append(order, 0)
		position := rng.IntN(len(order))
		order[len(order)-1] = order[position]
		order[position] = uint32(place)
	}
	q.order = order
}

// add draws a hearer, a seed and any meaning for each of some speakers.
func (q *exchangeQueue) add(run *Run, round int, speakers []uint32, rng *random.Stream) error {
	start := q.Len()
	q.rounds = append(q.rounds, roundPart{span{run, start, start + len(speakers)}, round})
	q.speakerPlaces = append(q.speakerPlaces, speakers...)
	for _, speaker := range speakers {
		q.hearerPlaces = run.appendHearers(q.hearerPlaces, int(speaker), 1, rng.Uint64())
		q.Seeds = append(q.Seeds, rng.Uint64())
	}
	q.Speakers = learners.AppendPicked(q.Speakers, run.Agents, speakers)
	q.Hearers = learners.AppendPicked(q.Hearers, run.Agents, q.hearerPlaces[start:])
	if run.topics == nil {
		return nil
	}
	meanings, err := run.topics(len(speakers), rng.Uint64())
	q.Meanings = append(q.Meanings, meanings...)
	return err
}

// play plays the exchanges, tells each run of its own, and empties the queue.
func (q *exchangeQueue) play(ctx context.Context) error {
	outcomes, err := q.block.Play(ctx, q.Talk)
	if err != nil {
		return err
	}
	for _, part := range q.rounds {
		successes := outcomes.Successes[part.from:part.to]
		credit(part.tallies, q.speakerPlaces[part.from:part.to], successes)
		credit(part.tallies, q.hearerPlaces[part.from:part.to], successes)
		if part.keepsUtterances() {
			q.keep(part, outcomes.Said)
		}
	}
	q.Speakers = q.Speakers[:0]
	q.Hearers = q.Hearers[:0]
	q.Seeds = q.Seeds[:0]
	q.Meanings = q.Meanings[:0]
	q.speakerPlaces = q.speakerPlaces[:0]
	q.hearerPlaces = q.hearerPlaces[:0]
	q.rounds = q.rounds[:0]
	return nil
}
