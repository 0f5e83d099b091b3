package agents

import (
	"context"

	"patois/learners"
	"patois/learners/language"
	"patois/learners/random"
)

// NewSpeech returns empty speech with room for that many passages.
func NewSpeech(passages int) learners.Speech {
	return learners.Speech{
		Counts:   make([]uint32, 0, passages),
		Speakers: make([]learners.Slot, 0, passages),
		Seeds:    make([]uint64, 0, passages),
	}
}

// Say adds to speech a passage by one of the run's speakers. Where agents speak for meanings, it
// draws them: uniformly from the space if there is one, and else as the founders' source has them.
func (b *Block) Say(speech *learners.Speech, run *Run, speaker learners.Slot, count int, seed uint64) error {
	speech.Counts = append(speech.Counts, uint32(count))
	speech.Speakers = append(speech.Speakers, speaker)
	speech.Seeds = append(speech.Seeds, seed)
	if !b.prompted {
		return nil
	}
	return b.prompt(speech, run, count, random.Derive(seed, uint64(prompting)))
}

func (b *Block) prompt(speech *learners.Speech, run *Run, count int, seed uint64) error {
	if len(b.Space) > 0 {
		rng := random.New(seed)
		for range count {
			speech.Meanings = append(speech.Meanings, b.Space[rng.IntN(len(b.Space))])
		}
		return nil
	}
	drawn, err := Draw(run.Source, count, seed)
	if err != nil {
		return err
	}
	for _, u := range drawn {
		speech.Meanings = append(speech.Meanings, u.Meaning)
	}
	return nil
}

// Passages returns the utterances of each passage of speech.
func (b *Block) Passages(ctx context.Context, speech learners.Speech) ([][]*language.Utterance, error) {
	said, err := b.Pool.Speak(ctx, speech)
	if err != nil {
		return nil, err
	}
	return Cut(said, speech.Counts), nil
}

// Cut divides items into consecutive parts of the given lengths.
func Cut[T any](items []T, counts []uint32) [][]T {
	parts := make([][]T, len(counts))
	for i, count := range counts {
		parts[i], items = items[:count:count], items[count:]
	}
	return parts
}
