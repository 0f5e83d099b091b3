package check

import (
	"fmt"
	"slices"

	"patois/learners"
	"patois/learners/language"
	"patois/learners/random"
	"patois/learners/teaching"
)

// A group is speakers who talk among themselves, by their slots.
type group []learners.Slot

const (
	// groupSize is large enough that a group is slow to agree, and small enough that a pool holds two.
	groupSize = 12
	// trio is how many members are taught, or observed at once.
	trio = 3
)

// nthGroup returns slots that no other group has, and no shared child.
func nthGroup(n learners.Slot) group { return slotsFrom(n*groupSize, groupSize) }

func slotsFrom(first learners.Slot, count int) []learners.Slot {
	all := make([]learners.Slot, count)
	for i := range all {
		all[i] = first + learners.Slot(i)
	}
	return all
}

// newGroup fills the first group with copies of three children. Unless all need long lessons, one heard nothing.
func (d *driver) newGroup() group {
	g := nthGroup(0)
	if d.err == nil && !d.info.Can(learners.Update) {
		d.err = fmt.Errorf("%w: the ability %q does not work", errInapplicable, learners.Update)
	}
	if d.allLong {
		d.teachEach(g[0])
	} else {
		d.teach(lesson(g[0], teaching.Given(nil)))
	}
	d.teachEach(g[1:trio]...)
	d.copy(slices.Repeat(g[:trio], groupSize/trio-1), g[trio:])
	return g
}

func (d *driver) copy(from, into []learners.Slot) {
	if d.err == nil {
		d.err = d.pool.Copy(d.ctx, from, into)
	}
}

// exchanges has each speaker say something to its hearer. Where hearers can recover meanings, they
// have to when the seed is even.
func (d *driver) exchanges(speakers, hearers []learners.Slot, seed uint64) learners.Exchanges {
	exchanges := learners.Exchanges{
		Speakers:    speakers,
		Hearers:     hearers,
		Interpreted: d.hasMeanings() && d.info.Can(learners.Interpret) && seed%2 == 0,
		Transcribed: true,
	}
	for i := range speakers {
		exchanges.Seeds = append(exchanges.Seeds, random.Derive(seed, uint64(i)))
	}
	if d.hasMeanings() {
		exchanges.Meanings = d.drawMeanings(seed, len(speakers))
	}
	return exchanges
}

// conversation is that many exchanges, each between two members at random.
func (d *driver) conversation(g group, length int, seed uint64) learners.Exchanges {
	rng := random.New(seed)
	var speakers, hearers []learners.Slot
	for range length {
		speaker := rng.IntN(len(g))
		hearer := (speaker + 1 + rng.IntN(len(g)-1)) % len(g)
		speakers = append(speakers, g[speaker])
		hearers = append(hearers, g[hearer])
	}
	return d.exchanges(speakers, hearers, seed)
}

// A manner says whether an exchange is played whole by the plugin, or a step at a time by the host.
type manner bool

const (
	whole    manner = true
	stepwise manner = false
)

func (d *driver) play(exchanges learners.Exchanges, how manner) learners.Outcomes {
	talk := teaching.Talk{
		Exchanges: exchanges,
		Together:  func(_, _ learners.Slot) bool { return how == whole },
	}
	var outcomes learners.Outcomes
	if d.err == nil {
		outcomes, d.err = d.batcher().Play(d.ctx, talk)
	}
	return outcomes
}

// converse has a group talk, and returns what was said, what succeeded, and how some members then behave.
func (d *driver) converse(g group, seed uint64, how manner) behaviour {
	const length = 4 * groupSize
	outcomes := d.play(d.conversation(g, length, seed), how)
	if d.err != nil {
		return nil
	}
	seen := d.observeAll(g[:trio], outcomes.Said)
	seen["what was said"] = printForms(outcomes.Said)
	seen["whether an exchange succeeded"] = printEach(outcomes.Successes)
	return seen
}

// observeAll looks more closely than observe, as one update may change little. It also has the speakers
// judge some recent utterances, which the sample may lack.
func (d *driver) observeAll(speakers []learners.Slot, recent []*language.Utterance) behaviour {
	const sentences = 100
	all := behaviour{}
	var passages []teaching.Passage
	for _, speaker := range speakers {
		for aspect, observations := range d.observe(speaker) {
			all[aspect] = append(all[aspect], observations...)
		}
		passages = append(passages, d.speech(speaker, 8, sentences))
	}
	heard := learners.Given(slices.Repeat([][]*language.Utterance{recent}, len(speakers))...)
	verdicts := d.hear(learners.Hearing{Speech: heard, Hearers: speakers, Scored: d.info.Can(learners.Scores)})
	all["its verdicts on what was said"] = d.printVerdicts(verdicts)
	all["what it says at length"] = printForms(d.speak(passages...))
	return all
}

// tell has the speaker in a slot hear each utterance, and fail to understand it.
func (d *driver) tell(hearer learners.Slot, heard ...*language.Utterance) {
	var updates learners.Updates
	for i, u := range heard {
		updates.Add(hearer, u, learners.AsHearer, 0, uint64(i))
	}
	if d.err == nil {
		d.err = d.pool.Update(d.ctx, updates)
	}
}
