package learners

import (
	"context"
	"errors"

	"patois/learners/language"
	"patois/learners/random"
)

func (p *localPool) Copy(_ context.Context, from, into []Slot) error {
	for i, slot := range into {
		p.speakers[slot] = p.speakers[from[i]]
	}
	return nil
}

func (p *localPool) Update(_ context.Context, updates Updates) error {
	rng := random.New(0)
	for i, slot := range updates.Slots {
		rng.Seed(updates.Seeds[i])
		err := p.update(slot, updates.Utterances[i], Role(updates.Roles[i]), updates.Successes[i] == 1, rng)
		if err != nil {
			return err
		}
	}
	return nil
}

var errNoNextSelf = errors.New("no speaker came of an update: one that does not change must return itself")

// update fills a slot with its speaker's next self.
func (p *localPool) update(slot Slot, u *language.Utterance, role Role, success bool, rng *random.Stream) error {
	updater, able := p.speakers[slot].(Updater)
	if !able {
		return lacks(p.speakers[slot], Update)
	}
	next, err := updater.Update(u, role, success, rng)
	if err != nil {
		return err
	}
	if next == nil {
		return errNoNextSelf
	}
	p.speakers[slot] = next
	return nil
}

func (p *localPool) Talk(_ context.Context, exchanges Exchanges) (Outcomes, error) {
	outcomes := exchanges.NewOutcomes()
	t := &localTalk{localPool: p, Exchanges: exchanges}
	for i := range exchanges.Len() {
		success, err := t.play(i)
		if err != nil {
			return Outcomes{}, err
		}
		if success {
			outcomes.Successes[i] = 1
		}
		if exchanges.Transcribed {
			outcomes.Said[i] = t.said[0]
		}
	}
	return outcomes, nil
}

// A localTalk is a call of Talk, with the memory that each exchange uses again.
type localTalk struct {
	*localPool
	Exchanges
	rng     random.Stream
	said    [1]*language.Utterance
	verdict [1]Verdict
}

// play plays the ith exchange, and leaves its utterance in said.
func (t *localTalk) play(i int) (success bool, err error) {
	silent, err := t.say(i)
	if err != nil || silent {
		return false, err
	}
	success, err = t.hear(i)
	if err != nil {
		return false, err
	}
	t.rng.Seed(UpdateSeed(t.Seeds[i], AsSpeaker))
	if err := t.update(t.Speakers[i], t.said[0], AsSpeaker, success, &t.rng); err != nil {
		return false, err
	}
	t.rng.Seed(UpdateSeed(t.Seeds[i], AsHearer))
	return success, t.update(t.Hearers[i], t.said[0], AsHearer, success, &t.rng)
}

func (t *localTalk) say(i int) (silent bool, err error) {
	var meanings []language.Phrase
	if len(t.Meanings) > 0 {
		meanings = t.Meanings[i : i+1 : i+1]
	}
	t.said[0] = nil
	t.rng.Seed(t.Seeds[i])
	if err := t.speakers[t.Speakers[i]].Speak(&t.rng, meanings, t.said[:]); err != nil {
		return false, err
	}
	return checkSaid(t.said[:], meanings)
}

func (t *localTalk) hear(i int) (success bool, err error) {
	hearer := t.speakers[t.Hearers[i]]
	if !t.Interpreted {
		t.verdict[0] = Verdict{}
		err := hearer.Judge(t.said[:], t.verdict[:])
		return t.verdict[0].Accept, err
	}
	interpreter, err := as[Interpreter](hearer, Interpret)
	if err != nil {
		return false, err
	}
	best, err := interpreter.Interpret(t.said[0].Form)
	return Understood(t.said[0].Meaning, best, t.Seeds[i]), err
}
