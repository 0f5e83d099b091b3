package agents

import (
	"context"
	"slices"

	"patois/learners"
	"patois/learners/language"
	"patois/learners/random"
	"patois/learners/teaching"
)

// A Birth names one newborn: Run.Newborn[Number] is its place.
type Birth struct {
	Run    *Run
	Number int
}

func (b Birth) place() int { return int(b.Run.Newborn[b.Number]) }

// Heard returns what each of some newborn learned from before they talked: nothing, if they were restored.
// Unless they heard sets, it makes at most one call.
func (b *Block) Heard(ctx context.Context, births ...Birth) ([][]*language.Utterance, error) {
	heard := make([][]*language.Utterance, len(births))
	if b.Generation == 0 && b.Founders.Restored() {
		return heard, nil
	}
	spans := make([]span, len(births))
	for i, birth := range births {
		spans[i] = span{birth.Run, birth.Number, birth.Number + 1}
	}
	speech, err := b.input(ctx, spans, len(spans))
	if err != nil {
		return nil, err
	}
	said := speech.Given
	if len(speech.Speakers) > 0 {
		said, err = b.Pool.Speak(ctx, speech)
		if err != nil {
			return nil, err
		}
	}
	for i, passage := range teaching.Cut(said, speech.Counts) {
		heard[i] = slices.DeleteFunc(passage, (*language.Utterance).Silent)
	}
	return heard, nil
}

func (b *Block) hearsParentDirectly() bool {
	return b.Teachers == 1 && b.Noise == 0 && !b.FromTranscript && !b.FromSource && !b.ProducesSets()
}

// HearsSets reports whether this generation's newborn hear sets, and not running speech.
func (b *Block) HearsSets() bool {
	if b.Generation == 0 {
		return b.Founders.HearSet
	}
	return b.ProducesSets()
}

// input returns one passage for each newborn in spans: all that is said to it.
func (b *Block) input(ctx context.Context, spans []span, children int) (learners.Speech, error) {
	switch {
	case b.HearsSets():
		return b.fromSets(ctx, spans)
	case b.Generation == 0:
		return b.toFounders(ctx, spans)
	case b.FromSource:
		return b.fromSource(spans)
	case b.FromTranscript:
		return b.fromTranscript(spans, children), nil
	case b.hearsParentDirectly():
		return b.fromParents(spans, children)
	default:
		return b.fromTeachers(ctx, spans)
	}
}

func (b *Block) toFounders(ctx context.Context, spans []span) (learners.Speech, error) {
	var passages []teaching.Passage
	for _, s := range spans {
		for place := s.from; place < s.to; place++ {
			passages = append(passages, b.FounderInput(s.Run, place))
		}
	}
	said, err := b.Speak(ctx, passages)
	return learners.Given(said...), err
}

// fromSource gives each child fresh draws from the source of its group's founders, and adds noise.
func (b *Block) fromSource(spans []span) (learners.Speech, error) {
	var heard [][]*language.Utterance
	for _, s := range spans {
		seeds := s.Seeds(b.Generation, forInput)
		for i := s.from; i < s.to; i++ {
			place := int(s.Newborn[i])
			rng := random.New(seeds.Of(place))
			passage, err := language.Draw(s.Sources[b.GroupOf(place)], b.sentencesOf(s.Run, place), rng.Uint64())
			if err != nil {
				return learners.Speech{}, err
			}
			b.ChildNoise().Apply(passage, rng)
			heard = append(heard, passage)
		}
	}
	return learners.Given(heard...), nil
}

func (b *Block) fromParents(spans []span, children int) (learners.Speech, error) {
	speech := newSpeech(children)
	for _, s := range spans {
		seeds := s.Seeds(b.Generation, forInput)
		parents := learners.AppendPicked(nil, s.Elders, s.Parents[s.from:s.to])
		for i, parent := range parents {
			place := int(s.Newborn[s.from+i])
			if err := s.say(&speech, parent, b.sentencesOf(s.Run, place), seeds.Of(place)); err != nil {
				return speech, err
			}
		}
	}
	return speech, nil
}

// fromTeachers fetches what each child's teachers say, shuffles it and adds noise.
func (b *Block) fromTeachers(ctx context.Context, spans []span) (learners.Speech, error) {
	var speech, heard learners.Speech
	var rngs []*random.Stream
	for _, s := range spans {
		seeds := s.Seeds(b.Generation, forInput)
		for i := s.from; i < s.to; i++ {
			rng := random.New(seeds.Of(int(s.Newborn[i])))
			rngs = append(rngs, rng)
			heard.Counts = append(heard.Counts, uint32(b.sentencesOf(s.Run, int(s.Newborn[i]))))
			if err := b.addTeachers(&speech, Birth{s.Run, i}, rng); err != nil {
				return speech, err
			}
		}
	}
	said, err := b.Pool.Speak(ctx, speech)
	if err != nil {
		return speech, err
	}
	heard.Given = said
	for child, passage := range teaching.Cut(said, heard.Counts) {
		rng := rngs[child]
		rng.Rand().Shuffle(len(passage), func(i, j int) { passage[i], passage[j] = passage[j], passage[i] })
		b.ChildNoise().Apply(passage, rng)
	}
	return heard, nil
}

// addTeachers adds to speech the passages of a newborn's teachers. Its parent is the first, the others
// are drawn as a parent is, and each sentence comes from any of them.
func (b *Block) addTeachers(speech *learners.Speech, child Birth, rng *random.Stream) error {
	run := child.Run
	place := child.place()
	sentences := b.sentencesOf(run, place)
	if b.Teachers == Everyone {
		for range sentences {
			teacher := b.drawElder(run, place, rng)
			if err := run.say(speech, run.Elders[teacher], 1, rng.Uint64()); err != nil {
				return err
			}
		}
		return nil
	}
	counts := make([]int, b.Teachers)
	for range sentences {
		counts[rng.IntN(b.Teachers)]++
	}
	teacher := run.Parents[child.Number]
	for _, count := range counts {
		if count > 0 {
			if err := run.say(speech, run.Elders[teacher], count, rng.Uint64()); err != nil {
				return err
			}
		}
		teacher = b.drawElder(run, place, rng)
	}
	return nil
}
