package agents

import (
	"context"

	"patois/learners"
	"patois/learners/language"
)

// A delivery hands one pool its passages.
type delivery func(ctx context.Context, p part, speech learners.Speech) error

// deliver gives each passage to the pool of its listener: by name if its speaker lives there too,
// and else as sentences.
func (r *router) deliver(ctx context.Context, speech learners.Speech, listeners []learners.Slot, do delivery) error {
	whole := indexSpeech(speech)
	return r.scatter(ctx, listeners, func(ctx context.Context, p part) error {
		near, nearSpeakers, far := r.divideBySpeaker(p, speech.Speakers)
		if len(near.items) > 0 {
			named := whole.pick(near.items)
			named.Speakers = nearSpeakers
			if err := do(ctx, near, named); err != nil {
				return err
			}
		}
		if len(far.items) == 0 {
			return nil
		}
		foreign := whole.pick(far.items)
		said, err := r.Speak(ctx, foreign)
		if err != nil {
			return err
		}
		return do(ctx, far, learners.Speech{Counts: foreign.Counts, Given: said})
	})
}

// divideBySpeaker returns the passages of a part whose speakers live in its pool, those speakers' slots
// there, and the other passages.
func (r *router) divideBySpeaker(p part, speakers []learners.Slot) (near part, nearSpeakers []learners.Slot, far part) {
	if len(speakers) == 0 {
		return near, nil, p
	}
	near.Pool = p.Pool
	far.Pool = p.Pool
	for k, item := range p.items {
		pool, local := r.locate(speakers[item])
		if pool == p.number {
			near.add(item, p.slots[k])
			nearSpeakers = append(nearSpeakers, local)
		} else {
			far.add(item, p.slots[k])
		}
	}
	return near, nearSpeakers, far
}

func (r *router) Learn(ctx context.Context, lessons learners.Lessons) error {
	return r.deliver(ctx, lessons.Heard, lessons.Into, func(ctx context.Context, p part, heard learners.Speech) error {
		seeds := learners.AppendPicked(nil, lessons.Seeds, p.items)
		return p.Learn(ctx, learners.Lessons{Into: p.slots, Seeds: seeds, Heard: heard})
	})
}

func (r *router) Speak(ctx context.Context, speech learners.Speech) ([]*language.Utterance, error) {
	if len(speech.Speakers) == 0 {
		return speech.Given, nil
	}
	whole := indexSpeech(speech)
	said := make([]*language.Utterance, speech.Len())
	err := r.scatter(ctx, speech.Speakers, func(ctx context.Context, p part) error {
		own := whole.pick(p.items)
		own.Speakers = p.slots
		saidThere, err := p.Speak(ctx, own)
		learners.Spread(said, whole.utterances(p.items), saidThere)
		return err
	})
	return said, err
}

func (r *router) Judge(ctx context.Context, hearing learners.Hearing) (learners.Verdicts, error) {
	verdicts := hearing.NewVerdicts()
	judge := func(ctx context.Context, p part, speech learners.Speech, utterances []uint32) error {
		own := hearing
		own.Speech = speech
		own.Hearers = p.slots
		judged, err := p.Judge(ctx, own)
		learners.Spread(verdicts.Accepted, utterances, judged.Accepted)
		learners.Spread(verdicts.LogProbs, utterances, judged.LogProbs)
		return err
	}
	if !hearing.Scattered {
		whole := indexSpeech(hearing.Speech)
		judgePassages := func(ctx context.Context, p part, speech learners.Speech) error {
			return judge(ctx, p, speech, whole.utterances(p.items))
		}
		return verdicts, r.deliver(ctx, hearing.Speech, hearing.Hearers, judgePassages)
	}
	said, err := r.Speak(ctx, hearing.Speech)
	if err != nil {
		return verdicts, err
	}
	return verdicts, r.scatter(ctx, hearing.Hearers, func(ctx context.Context, p part) error {
		return judge(ctx, p, learners.Given(learners.AppendPicked(nil, said, p.items)), p.items)
	})
}
