package agents

import (
	"patois/learners"
	"patois/learners/language"
	"patois/learners/random"
	"patois/learners/teaching"
)

// Speaker returns the speaker in a slot, as it speaks in this run.
func (r *Run) Speaker(slot learners.Slot) teaching.Speaker {
	return teaching.Speaker{Slot: slot, Topics: r.topics}
}

// weighMeanings prepares to draw meanings by the rules' Frequencies, if they have any.
func (b *Block) weighMeanings() {
	if b.Frequencies == nil {
		return
	}
	b.byFrequency = &weightedPlaces{}
	b.byFrequency.reset(len(b.Space), func(i int) float64 { return b.Frequencies[i] })
	b.frequencyOf = map[language.Phrase]float64{}
	for i, meaning := range b.Space {
		b.frequencyOf[meaning] = b.Frequencies[i]
	}
}

// drawMeaning draws one of the space: by its frequency if it has one, and else uniformly.
func (b *Block) drawMeaning(rng *random.Stream) language.Phrase {
	if b.byFrequency != nil {
		return b.Space[b.byFrequency.draw(rng)]
	}
	return b.Space[rng.IntN(len(b.Space))]
}

// Topics returns how speakers whose language began with a source draw their meanings: from
// the space if there is one, and else as the source has them. It is nil if they speak freely.
func (b *Block) Topics(source language.Source) teaching.Topics {
	if !b.hasMeanings {
		return nil
	}
	return func(count int, seed uint64) ([]language.Phrase, error) {
		rng := random.New(random.Derive(seed, uint64(forTopics)))
		meanings := make([]language.Phrase, count)
		for i := range meanings {
			if len(b.Space) > 0 {
				meanings[i] = b.drawMeaning(rng)
				continue
			}
			u, err := source.Sample(rng)
			if err != nil {
				return nil, err
			}
			meanings[i] = u.Meaning
		}
		return meanings, nil
	}
}

// newSpeech returns empty speech with room for that many passages.
func newSpeech(passages int) learners.Speech {
	return learners.Speech{
		Counts:   make([]uint32, 0, passages),
		Speakers: make([]learners.Slot, 0, passages),
		Seeds:    make([]uint64, 0, passages),
	}
}

// say adds to speech a passage by the speaker in a slot.
func (r *Run) say(speech *learners.Speech, slot learners.Slot, count int, seed uint64) error {
	speaker := r.Speaker(slot)
	return speaker.AddPassage(speech, count, seed)
}
