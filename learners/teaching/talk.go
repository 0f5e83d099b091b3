package teaching

import (
	"context"
	"slices"

	"patois/learners"
	"patois/learners/language"
)

// A Talk is exchanges from which speakers learn, with all that decides how they can be played.
type Talk struct {
	learners.Exchanges
	// Noise is what happens to an utterance on its way to the hearer.
	Noise Noise
	// Updates reports whether the speaker in a slot is told of its exchanges. If it is nil, all are.
	Updates func(learners.Slot) bool
	// Together reports whether one plugin process can play a whole exchange between two slots. If it is
	// nil, one can play them all.
	Together func(speaker, hearer learners.Slot) bool
}

func (t Talk) updates(slot learners.Slot) bool { return t.Updates == nil || t.Updates(slot) }

// Play gives the outcomes that the exchanges would have one after another, in few calls.
func (b Batcher) Play(ctx context.Context, talk Talk) (learners.Outcomes, error) {
	if talk.Together == nil && talk.Noise.Rate == 0 {
		return b.Pool.Talk(ctx, talk.Exchanges)
	}
	outcomes := talk.NewOutcomes()
	for _, s := range talk.stages() {
		if len(s.whole) > 0 {
			part, err := b.Pool.Talk(ctx, talk.Pick(s.whole))
			if err != nil {
				return outcomes, err
			}
			outcomes.Set(s.whole, part)
		}
		if len(s.stepwise) > 0 {
			part, err := b.playStepwise(ctx, talk, talk.Pick(s.stepwise))
			if err != nil {
				return outcomes, err
			}
			outcomes.Set(s.stepwise, part)
		}
	}
	return outcomes, nil
}

// A stage lists exchanges by number. First plugins play the whole ones, in order. Then the host plays the
// stepwise ones, all at once, so no two of those share a speaker that changes.
type stage struct{ whole, stepwise []uint32 }

// stages puts each exchange in the first stage in which both its parties have had all their earlier ones.
func (t Talk) stages() []stage {
	if t.Len() == 0 {
		return nil
	}
	var stages []stage
	lowest := min(slices.Min(t.Speakers), slices.Min(t.Hearers))
	highest := max(slices.Max(t.Speakers), slices.Max(t.Hearers))
	// ready has the first stage that each slot can take part in, from the lowest slot on.
	ready := make([]uint32, highest-lowest+1)
	for i, speaker := range t.Speakers {
		hearer := t.Hearers[i]
		number := max(ready[speaker-lowest], ready[hearer-lowest])
		if int(number) == len(stages) {
			stages = append(stages, stage{})
		}
		s := &stages[number]
		if t.playsWhole(i) {
			s.whole = append(s.whole, uint32(i))
		} else {
			s.stepwise = append(s.stepwise, uint32(i))
			number++
		}
		for _, party := range [...]learners.Slot{speaker, hearer} {
			if t.updates(party) {
				ready[party-lowest] = number
			}
		}
	}
	return stages
}

func (t Talk) playsWhole(i int) bool {
	together := t.Together == nil || t.Together(t.Speakers[i], t.Hearers[i])
	return together && !t.Noise.strikes(t.Seeds[i])
}

// playStepwise plays some of a talk's exchanges, with one call for each step.
func (b Batcher) playStepwise(ctx context.Context, talk Talk, some learners.Exchanges) (learners.Outcomes, error) {
	speech := learners.Speech{
		Counts:   slices.Repeat([]uint32{1}, some.Len()),
		Speakers: some.Speakers,
		Seeds:    some.Seeds,
		Meanings: some.Meanings,
	}
	said, err := b.Pool.Speak(ctx, speech)
	if err != nil {
		return learners.Outcomes{}, err
	}
	heard := make([]*language.Utterance, len(said))
	for i, u := range said {
		heard[i] = talk.Noise.Heard(u, some.Seeds[i])
	}
	successes, err := b.successes(ctx, some, heard)
	if err != nil {
		return learners.Outcomes{}, err
	}
	var updates learners.Updates
	for i, seed := range some.Seeds {
		if said[i].Silent() {
			continue
		}
		if talk.updates(some.Speakers[i]) {
			updates.Add(some.Speakers[i], said[i], learners.AsSpeaker, successes[i], seed)
		}
		if talk.updates(some.Hearers[i]) {
			updates.Add(some.Hearers[i], heard[i], learners.AsHearer, successes[i], seed)
		}
	}
	if len(updates.Slots) > 0 {
		err = b.Pool.Update(ctx, updates)
	}
	return learners.Outcomes{Successes: successes, Said: said}, err
}

// successes returns 1 for each exchange whose hearer accepts, or understands, what it heard.
func (b Batcher) successes(
	ctx context.Context, exchanges learners.Exchanges, heard []*language.Utterance,
) ([]uint8, error) {
	if !exchanges.Interpreted {
		hearing := learners.Hearing{Speech: learners.Given(heard), Hearers: exchanges.Hearers, Scattered: true}
		verdicts, err := b.Pool.Judge(ctx, hearing)
		return verdicts.Accepted, err
	}
	answers, err := b.Pool.Ask(ctx, learners.Interpret, exchanges.Hearers, WithoutMeanings(heard))
	if err != nil {
		return nil, err
	}
	successes := make([]uint8, len(heard))
	for i, u := range heard {
		if !u.Silent() && learners.Understood(u.Meaning, answers[i].Phrases, exchanges.Seeds[i]) {
			successes[i] = 1
		}
	}
	return successes, nil
}

// WithoutMeanings returns what a hearer gets when it has to find the meaning itself.
func WithoutMeanings(said []*language.Utterance) []*language.Utterance {
	forms := make([]*language.Utterance, len(said))
	for i, u := range said {
		forms[i] = &language.Utterance{Form: u.Form}
	}
	return forms
}
