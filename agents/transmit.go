package agents

import (
	"context"
	"slices"

	"patois/learners"
	"patois/learners/language"
	"patois/learners/random"
)

func (b *Block) hearsParentDirectly() bool { return b.Teachers == 1 && b.Noise == 0 }

// input returns one passage for each newborn in spans: all that it hears.
func (b *Block) input(ctx context.Context, spans []span, children int) (learners.Speech, error) {
	switch {
	case b.Generation == 0:
		return b.fromSource(spans)
	case b.hearsParentDirectly():
		return b.fromParents(spans, children)
	default:
		return b.fromTeachers(ctx, spans)
	}
}

func (b *Block) fromSource(spans []span) (learners.Speech, error) {
	var passages [][]*language.Utterance
	for _, s := range spans {
		for place := s.from; place < s.to; place++ {
			heard, err := b.FounderInput(s.Run, place)
			if err != nil {
				return learners.Speech{}, err
			}
			passages = append(passages, heard)
		}
	}
	return learners.Given(passages...), nil
}

func (b *Block) fromParents(spans []span, children int) (learners.Speech, error) {
	speech := NewSpeech(children)
	for _, s := range spans {
		seeds := s.Seeds(b.Generation, teaching)
		for i := s.from; i < s.to; i++ {
			if err := b.Say(&speech, s.Run, s.Elders[s.Parents[i]], b.Sentences, seeds.Of(int(s.Newborn[i]))); err != nil {
				return speech, err
			}
		}
	}
	return speech, nil
}

// fromTeachers fetches what each child's teachers say, shuffles it and adds noise.
func (b *Block) fromTeachers(ctx context.Context, spans []span) (learners.Speech, error) {
	var speech learners.Speech
	var rngs []*random.Stream
	for _, s := range spans {
		seeds := s.Seeds(b.Generation, teaching)
		for i := s.from; i < s.to; i++ {
			rng := random.New(seeds.Of(int(s.Newborn[i])))
			rngs = append(rngs, rng)
			if err := b.consult(&speech, s.Run, i, rng); err != nil {
				return speech, err
			}
		}
	}
	said, err := b.Pool.Speak(ctx, speech)
	if err != nil {
		return speech, err
	}
	heard := learners.Speech{Counts: slices.Repeat([]uint32{uint32(b.Sentences)}, len(rngs)), Given: said}
	for child, passage := range Cut(said, heard.Counts) {
		rng := rngs[child]
		rng.Rand().Shuffle(len(passage), func(i, j int) { passage[i], passage[j] = passage[j], passage[i] })
		b.AddNoise(passage, rng)
	}
	return heard, nil
}

// AddNoise replaces each utterance of a passage, with the chance Noise, by an edit of it.
func (r *Rules) AddNoise(passage []*language.Utterance, rng *random.Stream) {
	for i, u := range passage {
		if rng.Float64() < r.Noise {
			passage[i] = Edit(u, r.Tokens, rng)
		}
	}
}

// consult adds to speech the passages of the teachers of the run's ith newborn. Its parent is the
// first, the others are drawn as a parent is, and each sentence comes from any of them.
func (b *Block) consult(speech *learners.Speech, run *Run, i int, rng *random.Stream) error {
	place := int(run.Newborn[i])
	if b.Teachers == Everyone {
		for range b.Sentences {
			if err := b.Say(speech, run, run.Elders[run.drawElder(place, rng)], 1, rng.Uint64()); err != nil {
				return err
			}
		}
		return nil
	}
	counts := make([]int, b.Teachers)
	for range b.Sentences {
		counts[rng.IntN(b.Teachers)]++
	}
	teacher := run.Parents[i]
	for _, count := range counts {
		if count > 0 {
			if err := b.Say(speech, run, run.Elders[teacher], count, rng.Uint64()); err != nil {
				return err
			}
		}
		teacher = run.drawElder(place, rng)
	}
	return nil
}
