package learners

import "patois/learners/language"

// Exchanges happen one after another. In each, a speaker says one utterance to a hearer, and then both
// are told of it, unless it was the empty form.
type Exchanges struct {
	Speakers, Hearers []Slot
	// Seeds has the seed of each utterance. [Understood] and [UpdateSeed] draw from it too.
	Seeds []uint64
	// Meanings has one for each exchange, or none when speakers speak freely.
	Meanings []language.Phrase
	// Interpreted says that a hearer has to recover the meaning. Otherwise it has only to accept.
	Interpreted bool
	// Transcribed asks for the utterances too.
	Transcribed bool
}

// Len returns the number of exchanges.
func (e Exchanges) Len() int { return len(e.Seeds) }

// Pick returns the exchanges with those numbers.
func (e Exchanges) Pick(at []uint32) Exchanges {
	e.Speakers = AppendPicked(nil, e.Speakers, at)
	e.Hearers = AppendPicked(nil, e.Hearers, at)
	e.Seeds = AppendPicked(nil, e.Seeds, at)
	e.Meanings = pickIfAny(e.Meanings, at)
	return e
}

// Understood reports whether the hearer of the exchange with that seed takes a form for the meaning
// that was meant. It draws uniformly among its best meanings.
func Understood(meant language.Phrase, best []language.Phrase, seed uint64) bool {
	return len(best) > 0 && best[seed%uint64(len(best))] == meant
}

// UpdateSeed returns the seed with which one party is told of the exchange with that seed.
func UpdateSeed(seed uint64, role Role) uint64 { return seed + 1 + uint64(role) }

// Outcomes has an entry for each of some exchanges.
type Outcomes struct {
	// Successes is 1 or 0.
	Successes []uint8
	// Said is empty unless the exchanges were transcribed.
	Said []*language.Utterance
}

// NewOutcomes returns outcomes for the exchanges, to be filled in.
func (e Exchanges) NewOutcomes() Outcomes {
	outcomes := Outcomes{Successes: make([]uint8, e.Len())}
	if e.Transcribed {
		outcomes.Said = make([]*language.Utterance, e.Len())
	}
	return outcomes
}

// Set fills in the outcomes with those numbers.
func (o Outcomes) Set(at []uint32, part Outcomes) {
	Spread(o.Successes, at, part.Successes)
	if o.Said != nil {
		Spread(o.Said, at, part.Said)
	}
}

// Updates tells each of some speakers of its part in one exchange.
type Updates struct {
	Slots []Slot
	// Utterances has what each said or heard. None is the empty form.
	Utterances []*language.Utterance
	// Roles has each one's [Role], and Successes 1 or 0.
	Roles, Successes []uint8
	Seeds            []uint64
}

// Add tells the speaker in a slot of the exchange with that seed.
func (u *Updates) Add(slot Slot, utterance *language.Utterance, role Role, success uint8, seed uint64) {
	u.Slots = append(u.Slots, slot)
	u.Utterances = append(u.Utterances, utterance)
	u.Roles = append(u.Roles, uint8(role))
	u.Successes = append(u.Successes, success)
	u.Seeds = append(u.Seeds, UpdateSeed(seed, role))
}

// Pick returns the updates with those numbers.
func (u Updates) Pick(at []uint32) Updates {
	return Updates{
		Slots:      AppendPicked(nil, u.Slots, at),
		Utterances: AppendPicked(nil, u.Utterances, at),
		Roles:      AppendPicked(nil, u.Roles, at),
		Successes:  AppendPicked(nil, u.Successes, at),
		Seeds:      AppendPicked(nil, u.Seeds, at),
	}
}
