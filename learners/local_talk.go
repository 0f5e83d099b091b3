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

// maxGroup bounds the exchanges that are played together, so that their speakers stay in the processor's cache.
const maxGroup = 32

// Talk plays in groups of exchanges that share no speaker, one step at a time. The outcomes are the same as
// one by one, but the processor can fetch several speakers from memory at once.
func (p *localPool) Talk(_ context.Context, exchanges Exchanges) (Outcomes, error) {
	t := &localTalk{localPool: p, Exchanges: exchanges, outcomes: exchanges.NewOutcomes()}
	for t.to < exchanges.Len() {
		t.nextGroup()
		if err := t.say(); err != nil {
			return Outcomes{}, err
		}
		if err := t.hear(); err != nil {
			return Outcomes{}, err
		}
		if err := t.tell(); err != nil {
			return Outcomes{}, err
		}
	}
	return t.outcomes, nil
}

// A localTalk is a call of Talk, with the memory that each group uses again.
type localTalk struct {
	*localPool
	Exchanges
	outcomes Outcomes
	// The group is the exchanges from one number up to another, and said has the utterance of each.
	from, to int
	said     []*language.Utterance
	// groupOf has the number of the last group that each slot was in. Slots that share an element
	// only cut a group short.
	groupOf [1 << 12]uint32
	group   uint32
	rng     random.Stream
	verdict [1]Verdict
}

// nextGroup takes the next exchange, and those after it that share no speaker with an earlier one in the group.
func (t *localTalk) nextGroup() {
	t.group++
	t.from = t.to
	for t.to < min(t.Len(), t.from+maxGroup) {
		speakers := &t.groupOf[int(t.Speakers[t.to])%len(t.groupOf)]
		hearers := &t.groupOf[int(t.Hearers[t.to])%len(t.groupOf)]
		if *speakers == t.group || *hearers == t.group {
			break
		}
		*speakers = t.group
		*hearers = t.group
		t.to++
	}
	t.said = zeroed(t.said, t.to-t.from)
}

// say has each speaker of the group speak.
func (t *localTalk) say() error {
	for k := range t.said {
		i := t.from + k
		meanings := partOf(t.Meanings, i, i+1)
		t.rng.Seed(t.Seeds[i])
		if err := t.speakers[t.Speakers[i]].Speak(&t.rng, meanings, t.said[k:k+1:k+1]); err != nil {
			return err
		}
	}
	if t.Transcribed {
		copy(t.outcomes.Said[t.from:], t.said)
	}
	_, err := checkSaid(t.said, partOf(t.Meanings, t.from, t.to))
	return err
}

// hear finds the successes of the group.
func (t *localTalk) hear() error {
	for k, u := range t.said {
		if u.Silent() {
			continue
		}
		success, err := t.succeeds(t.from+k, t.said[k:k+1:k+1])
		if err != nil {
			return err
		}
		t.outcomes.Successes[t.from+k] = bit(success)
	}
	return nil
}

// succeeds reports whether the hearer of the ith exchange accepts, or understands, the one utterance in heard.
func (t *localTalk) succeeds(i int, heard []*language.Utterance) (bool, error) {
	hearer := t.speakers[t.Hearers[i]]
	if !t.Interpreted {
		t.verdict[0] = Verdict{}
		err := hearer.Judge(heard, t.verdict[:])
		return t.verdict[0].Accept, err
	}
	interpreter, err := as[Interpreter](hearer, Interpret)
	if err != nil {
		return false, err
	}
	best, err := interpreter.Interpret(heard[0].Form)
	return Understood(heard[0].Meaning, best, t.Seeds[i]), err
}

// tell updates both parties to each exchange of the group.
func (t *localTalk) tell() error {
	for k, u := range t.said {
		if u.Silent() {
			continue
		}
		i := t.from + k
		success := t.outcomes.Successes[i] == 1
		t.rng.Seed(UpdateSeed(t.Seeds[i], AsSpeaker))
		if err := t.update(t.Speakers[i], u, AsSpeaker, success, &t.rng); err != nil {
			return err
		}
		t.rng.Seed(UpdateSeed(t.Seeds[i], AsHearer))
		if err := t.update(t.Hearers[i], u, AsHearer, success, &t.rng); err != nil {
			return err
		}
	}
	return nil
}
