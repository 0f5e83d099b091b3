package agents

import (
	"context"
	"errors"

	"golang.org/x/sync/errgroup"

	"patois/learners"
	"patois/learners/language"
)

// join returns several pools as one. They are listed by kind and then by process. Sentences travel
// only where a speaker and its hearer live in different pools.
func (l *Layout) join(pools []learners.Pool) learners.Pool {
	if len(pools) == 1 {
		return pools[0]
	}
	return &router{pools: pools, locate: l.locate}
}

// A router divides each call among its pools.
type router struct {
	pools []learners.Pool
	// locate returns the number of a slot's pool, and its slot there.
	locate func(learners.Slot) (pool int, local learners.Slot)
}

// A part is what falls to one pool of a call: which items, and their slots there.
type part struct {
	learners.Pool
	number int
	items  []uint32
	slots  []learners.Slot
}

func (p *part) add(item uint32, slot learners.Slot) {
	p.items = append(p.items, item)
	p.slots = append(p.slots, slot)
}

// scatter calls do, all at once, for each pool that holds any of slots.
func (r *router) scatter(ctx context.Context, slots []learners.Slot, do func(context.Context, part) error) error {
	parts := make([]part, len(r.pools))
	for i, slot := range slots {
		pool, local := r.locate(slot)
		parts[pool].add(uint32(i), local)
	}
	group, ctx := errgroup.WithContext(ctx)
	for number, p := range parts {
		p.Pool = r.pools[number]
		p.number = number
		if len(p.items) > 0 {
			group.Go(func() error { return do(ctx, p) })
		}
	}
	return group.Wait()
}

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

func (r *router) Traits() learners.Traits { return r.pools[0].Traits() }

func (r *router) Learn(ctx context.Context, lessons learners.Lessons) error {
	return r.deliver(ctx, lessons.Heard, lessons.Into, func(ctx context.Context, p part, heard learners.Speech) error {
		seeds := learners.AppendPicked(nil, lessons.Seeds, p.items)
		return p.Learn(ctx, learners.Lessons{Into: p.slots, Seeds: seeds, Heard: heard})
	})
}

func (r *router) Restore(ctx context.Context, into []learners.Slot, texts []string, seeds []uint64) error {
	return r.scatter(ctx, into, func(ctx context.Context, p part) error {
		ownTexts := learners.AppendPicked(nil, texts, p.items)
		ownSeeds := learners.AppendPicked(nil, seeds, p.items)
		return p.Restore(ctx, p.slots, ownTexts, ownSeeds)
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

func (r *router) Ask(
	ctx context.Context, question learners.Ability, speakers []learners.Slot, items []*language.Utterance,
) ([]learners.Answer, error) {
	answers := make([]learners.Answer, len(items))
	return answers, r.scatter(ctx, speakers, func(ctx context.Context, p part) error {
		answered, err := p.Ask(ctx, question, p.slots, learners.AppendPicked(nil, items, p.items))
		learners.Spread(answers, p.items, answered)
		return err
	})
}

func (r *router) Inspect(
	ctx context.Context, speakers []learners.Slot, facts ...learners.Fact,
) ([]learners.Values, error) {
	parts := make([][]learners.Values, len(r.pools))
	items := make([][]uint32, len(r.pools))
	err := r.scatter(ctx, speakers, func(ctx context.Context, p part) error {
		values, err := p.Inspect(ctx, p.slots, facts...)
		parts[p.number] = values
		items[p.number] = p.items
		return err
	})
	if err != nil {
		return nil, err
	}
	all := make([]learners.Values, len(facts))
	for pool, ofPool := range parts {
		for i, values := range ofPool {
			mergeValues(&all[i], len(speakers), items[pool], values)
		}
	}
	return all, nil
}

// mergeValues puts the values of some speakers into those of all, at the given positions.
func mergeValues(all *learners.Values, size int, at []uint32, part learners.Values) {
	texts, numbers := learners.Distinct(append(all.Texts, part.Texts...))
	renumbered := numbers[len(all.Texts):]
	all.Texts = texts
	merge(&all.TextOf, size, at, learners.AppendPicked(nil, renumbered, part.TextOf))
	merge(&all.NumberOf, size, at, part.NumberOf)
	merge(&all.NumbersOf, size, at, part.NumbersOf)
}

// Copy needs each pair of slots to be in one pool.
func (r *router) Copy(ctx context.Context, from, into []learners.Slot) error {
	return r.scatter(ctx, from, func(ctx context.Context, p part) error {
		return p.Copy(ctx, p.slots, r.localSlots(into, p.items))
	})
}

func (r *router) Update(ctx context.Context, updates learners.Updates) error {
	return r.scatter(ctx, updates.Slots, func(ctx context.Context, p part) error {
		own := updates.Pick(p.items)
		own.Slots = p.slots
		return p.Update(ctx, own)
	})
}

// Talk needs both parties of each exchange to be in one pool.
func (r *router) Talk(ctx context.Context, exchanges learners.Exchanges) (learners.Outcomes, error) {
	outcomes := exchanges.NewOutcomes()
	return outcomes, r.scatter(ctx, exchanges.Speakers, func(ctx context.Context, p part) error {
		own := exchanges.Pick(p.items)
		own.Speakers = p.slots
		own.Hearers = r.localSlots(exchanges.Hearers, p.items)
		there, err := p.Talk(ctx, own)
		outcomes.Set(p.items, there)
		return err
	})
}

// localSlots returns the slot in its own pool of each chosen one of slots.
func (r *router) localSlots(slots []learners.Slot, chosen []uint32) []learners.Slot {
	local := make([]learners.Slot, len(chosen))
	for i, item := range chosen {
		_, local[i] = r.locate(slots[item])
	}
	return local
}

func (r *router) Explain(context.Context, []*language.Utterance, uint64) (string, error) {
	return "", errors.New("only one kind's own pool can explain")
}

func (r *router) Assign(context.Context, learners.Assignment) error {
	return errors.New("only one kind's own pool can be given further learners")
}

func (r *router) Close(ctx context.Context) error {
	var err error
	for _, pool := range r.pools {
		err = errors.Join(err, pool.Close(ctx))
	}
	return err
}
