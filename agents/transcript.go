package agents

import (
	"context"
	"errors"

	"patois/learners"
	"patois/learners/language"
	"patois/learners/random"
)

// This file keeps what is said in a generation: all of it for children who learn from the transcript,
// and a few agents' parts for the measures that ask what an agent has heard.

// A transcript has, for each place, what its agent said in each round. One that is alone says nothing.
type transcript [][]*language.Utterance

func (b *Block) newTranscript(run *Run) transcript {
	t := make(transcript, b.Size)
	all := make([]*language.Utterance, b.Size*b.Interactions)
	for place := range t {
		if !run.isAlone(place) {
			t[place] = all[place*b.Interactions:][:b.Interactions]
		}
	}
	return t
}

// draw returns any one of the utterances of the agent in a place.
func (t transcript) draw(place uint32, rng *random.Stream) *language.Utterance {
	if len(t[place]) == 0 {
		return &language.Utterance{}
	}
	return t[place][rng.IntN(len(t[place]))]
}

// keepsTranscript reports whether the next generation will learn from this one's.
func (b *Block) keepsTranscript() bool { return b.PeriodOf(b.Generation + 1).FromTranscript }

// chooseWhatToKeep prepares a run to keep what is needed of the coming conversation.
func (b *Block) chooseWhatToKeep(run *Run) {
	run.transcript = nil
	if b.keepsTranscript() {
		run.transcript = b.newTranscript(run)
	}
	run.told = nil
	if b.Watch == nil || !b.LearnsWhileTalking() {
		return
	}
	run.told = map[uint32][]*language.Utterance{}
	for _, place := range b.Watch(run) {
		run.told[place] = nil
	}
}

func (r *Run) keepsUtterances() bool { return r.transcript != nil || len(r.told) > 0 }

// keep gives a run the utterances that it needs of one of its rounds.
func (q *exchangeQueue) keep(part roundPart, said []*language.Utterance) {
	for i := part.from; i < part.to; i++ {
		if part.transcript != nil {
			part.transcript[q.speakerPlaces[i]][part.round] = said[i]
		}
		if len(part.told) > 0 && !said[i].Silent() {
			part.noteTold(q.speakerPlaces[i], said[i])
			part.noteTold(q.hearerPlaces[i], q.Noise.Heard(said[i], q.Seeds[i]))
		}
	}
}

func (r *Run) noteTold(place uint32, u *language.Utterance) {
	told, watched := r.told[place]
	if watched {
		r.told[place] = append(told, u)
	}
}

// transcribe keeps the speech of a conversation from which nobody learns.
func (b *Block) transcribe(ctx context.Context, spans []span, speech learners.Speech) error {
	said, err := b.Pool.Speak(ctx, speech)
	if err != nil {
		return err
	}
	for _, s := range spans {
		for _, own := range s.transcript[s.from:s.to] {
			copy(own, said)
			said = said[len(own):]
		}
	}
	return nil
}

var errUnwatched = errors.New("the agent's exchanges were not kept")

// Told returns the utterances, its own too, that the agent in a place has learned from in this generation's
// talk. If it can learn so, [Block.Watch] must have chosen it.
func (b *Block) Told(run *Run, place int) ([]*language.Utterance, error) {
	if !b.LearnsWhileTalking() || !b.updates(run.Agents[place]) {
		return nil, nil
	}
	told, watched := run.told[uint32(place)]
	if !watched {
		return nil, errUnwatched
	}
	return told, nil
}

// fromTranscript gives each child utterances of the last generation. Each is by an elder that is drawn
// as a parent is.
func (b *Block) fromTranscript(spans []span, children int) learners.Speech {
	heard := learners.Speech{Counts: make([]uint32, 0, children)}
	for _, s := range spans {
		seeds := s.Seeds(b.Generation, forInput)
		for _, place := range s.Newborn[s.from:s.to] {
			rng := random.New(seeds.Of(int(place)))
			start := len(heard.Given)
			sentences := b.sentencesOf(s.Run, int(place))
			heard.Counts = append(heard.Counts, uint32(sentences))
			for range sentences {
				elder := b.drawElder(s.Run, int(place), rng)
				heard.Given = append(heard.Given, s.eldersTranscript.draw(elder, rng))
			}
			b.ChildNoise().Apply(heard.Given[start:], rng)
		}
	}
	return heard
}
