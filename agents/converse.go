package agents

import (
	"context"
	"math"
	"slices"
	"sync"

	"patois/learners"
	"patois/learners/random"
	"patois/learners/teaching"
)

// Converse has each agent speak to others, and sets payoffs and coherence.
func (b *Block) Converse(ctx context.Context) error {
	for _, run := range b.Runs {
		run.tallies = slices.Grow(run.tallies[:0], b.Size)[:b.Size]
		clear(run.tallies)
		run.Coherence = math.NaN()
		b.chooseWhatToKeep(run)
		if b.layout.keepsBeforeTalk() {
			run.beforeTalk = append(run.beforeTalk[:0], run.Agents...)
		}
	}
	if !b.Converses() {
		return nil
	}
	converse := b.converseAtOnce
	if b.LearnsWhileTalking() {
		converse = b.talk
	}
	err := converse(ctx)
	for _, run := range b.Runs {
		run.Coherence = coherence(run.tallies)
	}
	return err
}

// converseAtOnce is Converse for agents that do not change, so that the order of exchanges does not matter.
func (b *Block) converseAtOnce(ctx context.Context) error {
	var tallying sync.Mutex
	perCall := b.speakersPerCall()
	return b.splitRuns(ctx, b.Size, perCall, func(ctx context.Context, spans []span, speakers int) error {
		talk := spareConversations.Get().(*conversation)
		if err := b.arrange(talk, spans, speakers); err != nil {
			return err
		}
		successes, err := b.Successes(ctx, talk.Hearing)
		if err == nil && b.keepsTranscript() {
			err = b.transcribe(ctx, spans, talk.Speech)
		}
		if err != nil {
			return err
		}
		tallying.Lock()
		defer tallying.Unlock()
		talk.tally(spans, successes)
		spareConversations.Put(talk)
		return nil
	})
}

// A conversation is the interactions of some speakers, with the place of each hearer.
type conversation struct {
	learners.Hearing
	hearerPlaces []uint32
}

var spareConversations = sync.Pool{New: func() any { return new(conversation) }}

// arrange fills a conversation with the speakers in spans, and draws their hearers.
func (b *Block) arrange(c *conversation, spans []span, speakers int) error {
	c.Hearing = learners.Hearing{Speech: newSpeech(speakers), Hearers: c.Hearers[:0], Scattered: true}
	c.hearerPlaces = slices.Grow(c.hearerPlaces[:0], speakers*b.Interactions)
	for _, s := range spans {
		speechSeeds := s.Seeds(b.Generation, forSpeech)
		hearerSeeds := s.Seeds(b.Generation, forHearers)
		spanStart := len(c.hearerPlaces)
		for place := s.from; place < s.to; place++ {
			before := len(c.hearerPlaces)
			c.hearerPlaces = s.appendHearers(c.hearerPlaces, place, b.Interactions, hearerSeeds.Of(place))
			count := len(c.hearerPlaces) - before
			if err := s.say(&c.Speech, s.Agents[place], count, speechSeeds.Of(place)); err != nil {
				return err
			}
		}
		c.Hearers = learners.AppendPicked(c.Hearers, s.Agents, c.hearerPlaces[spanStart:])
	}
	return nil
}

// tally credits each interaction to its speaker and its hearer.
func (c *conversation) tally(spans []span, successes []uint8) {
	counts, hearers := c.Speech.Counts, c.hearerPlaces
	for _, s := range spans {
		speakers := s.to - s.from
		interactions := creditSpeakers(s.tallies[s.from:s.to], counts[:speakers], successes)
		credit(s.tallies, hearers[:interactions], successes)
		counts = counts[speakers:]
		hearers = hearers[interactions:]
		successes = successes[interactions:]
	}
}

// Successes returns 1 for each utterance that its hearer accepts or, in a meaning space, understands.
// Silence is neither. The hearing names its speakers, and is scattered.
func (b *Block) Successes(ctx context.Context, hearing learners.Hearing) ([]uint8, error) {
	if len(b.Space) == 0 {
		verdicts, err := b.Pool.Judge(ctx, hearing)
		return verdicts.Accepted, err
	}
	said, err := b.Pool.Speak(ctx, hearing.Speech)
	if err != nil {
		return nil, err
	}
	answers, err := b.Pool.Ask(ctx, learners.Interpret, hearing.Hearers, teaching.WithoutMeanings(said))
	if err != nil {
		return nil, err
	}
	successes := make([]uint8, len(said))
	next := 0
	for passage, readings := range teaching.Cut(answers, hearing.Speech.Counts) {
		rng := random.New(random.Derive(hearing.Speech.Seeds[passage], uint64(forTies)))
		for _, reading := range readings {
			u, best := said[next], reading.Phrases
			if !u.Silent() && len(best) > 0 && best[rng.IntN(len(best))] == u.Meaning {
				successes[next] = 1
			}
			next++
		}
	}
	return successes, nil
}
