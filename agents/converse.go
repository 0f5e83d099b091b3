package agents

import (
	"context"
	"math"
	"slices"
	"sync"

	"patois/learners"
	"patois/learners/random"
)

// A tally counts the interactions that an agent took part in, and those that succeeded.
type tally struct{ turns, wins uint32 }

func (t tally) payoff() float64 { return float64(t.wins) / float64(max(1, t.turns)) }

// Converse has each agent speak to others, and sets payoffs and coherence.
func (b *Block) Converse(ctx context.Context) error {
	for _, run := range b.Runs {
		run.tally = slices.Grow(run.tally[:0], b.Size)[:b.Size]
		clear(run.tally)
		run.Coherence = math.NaN()
	}
	if !b.Converses() {
		return nil
	}
	var scoring sync.Mutex
	err := b.splitRuns(ctx, b.Size, b.Interactions, func(ctx context.Context, spans []span, speakers int) error {
		talk := talks.Get().(*talk)
		if err := b.arrange(talk, spans, speakers); err != nil {
			return err
		}
		successes, err := b.succeed(ctx, talk.Hearing)
		if err != nil {
			return err
		}
		scoring.Lock()
		defer scoring.Unlock()
		talk.score(spans, successes)
		talks.Put(talk)
		return nil
	})
	for _, run := range b.Runs {
		var turns, wins uint64
		for _, t := range run.tally {
			turns, wins = turns+uint64(t.turns), wins+uint64(t.wins)
		}
		run.Coherence = float64(wins) / float64(turns)
	}
	return err
}

// A talk is the interactions of some speakers, with the place of each hearer.
type talk struct {
	learners.Hearing
	places []uint32
}

var talks = sync.Pool{New: func() any { return new(talk) }}

// arrange draws the hearers of each speaker in spans.
func (b *Block) arrange(t *talk, spans []span, speakers int) error {
	t.Hearing = learners.Hearing{Speech: NewSpeech(speakers), Hearers: t.Hearers[:0], Scattered: true}
	t.places = slices.Grow(t.places[:0], speakers*b.Interactions)
	for _, s := range spans {
		speech, meetings, start := s.Seeds(b.Generation, speaking), s.Seeds(b.Generation, meeting), len(t.places)
		for place := s.from; place < s.to; place++ {
			before := len(t.places)
			t.places = s.meet(t.places, place, b.Interactions, meetings.Of(place))
			if err := b.Say(&t.Speech, s.Run, s.Agents[place], len(t.places)-before, speech.Of(place)); err != nil {
				return err
			}
		}
		t.Hearers = appendPicked(t.Hearers, s.Agents, t.places[start:])
	}
	return nil
}

// meet appends the places of an agent's hearers. One without neighbours has none.
func (r *Run) meet(places []uint32, speaker, count int, seed uint64) []uint32 {
	rng := random.New(seed)
	if r.neighbours != nil {
		for near := r.neighbours[speaker]; count > 0 && len(near) > 0; count-- {
			places = append(places, near[rng.IntN(len(near))])
		}
		return places
	}
	others := len(r.Agents) - 1
	for range count {
		hearer := rng.IntN(others)
		if hearer == speaker {
			hearer = others
		}
		places = append(places, uint32(hearer))
	}
	return places
}

func (t *talk) score(spans []span, successes []uint8) {
	counts, places := t.Speech.Counts, t.places
	for _, s := range spans {
		tallies := s.tally
		for place := s.from; place < s.to; place++ {
			count, wins := counts[place-s.from], uint32(0)
			for k, hearer := range places[:count] {
				success := uint32(successes[k])
				tallies[hearer].turns++
				tallies[hearer].wins += success
				wins += success
			}
			tallies[place].turns += count
			tallies[place].wins += wins
			places, successes = places[count:], successes[count:]
		}
		counts = counts[s.to-s.from:]
	}
}

// succeed returns 1 for each utterance that its hearer accepts or, in a meaning space, understands.
func (b *Block) succeed(ctx context.Context, hearing learners.Hearing) ([]uint8, error) {
	if len(b.Space) == 0 {
		verdicts, err := b.Pool.Judge(ctx, hearing)
		return verdicts.Accepted, err
	}
	said, err := b.Pool.Speak(ctx, hearing.Speech)
	if err != nil {
		return nil, err
	}
	answers, err := b.Pool.Ask(ctx, learners.Interpret, hearing.Hearers, withoutMeanings(said))
	if err != nil {
		return nil, err
	}
	successes := make([]uint8, 0, len(said))
	for passage, readings := range Cut(answers, hearing.Speech.Counts) {
		rng := random.New(random.Derive(hearing.Speech.Seeds[passage], uint64(guessing)))
		for _, reading := range readings {
			var success uint8
			if tied := reading.Phrases; len(tied) > 0 && tied[rng.IntN(len(tied))] == said[len(successes)].Meaning {
				success = 1
			}
			successes = append(successes, success)
		}
	}
	return successes, nil
}
