package check

import (
	"slices"

	"patois/learners"
	"patois/learners/language"
	"patois/learners/random"
)

// keepsOldSpeakers tests three members of a group again and again: first as they collect what newcomers
// say, and then as the group comes to agree.
func keepsOldSpeakers(d *driver) {
	const rounds = 3
	g := d.newGroup()
	tested := g[:trio]
	untouched := g[trio : 2*trio]
	newcomers := nthGroup(1)[:3*trio]
	for round := range uint64(rounds) {
		keepsParents(d, tested, round)
		d.copy(slices.Repeat(untouched, 3), newcomers)
		d.play(d.exchanges(newcomers, slices.Repeat(tested, 3), round), whole)
	}
	for round := uint64(rounds); round < 2*rounds; round++ {
		d.play(d.conversation(g, 2*groupSize, round), whole)
		keepsParents(d, tested, round)
	}
}

// keepsParents makes many successors of each parent. Neither the parents nor their first successors may change.
func keepsParents(d *driver, parents []learners.Slot, seed uint64) {
	const batches = 10
	first := nthGroup(1)[:2*trio]
	later := nthGroup(1)[2*trio:]
	all := []learners.Exchanges{d.pairs(first, random.Derive(seed, 0))}
	for batch := uint64(1); batch < batches; batch++ {
		all = append(all, d.pairs(later, random.Derive(seed, batch)))
	}
	recent := d.foresee(parents, all)
	parentsBefore := d.observeWithin(parents, recent)
	d.playCopies(parents, 1, all[0])
	firstBefore := d.observeWithin(first, recent)
	for k, pairs := range all[1:] {
		d.playCopies(parents, k%trio, pairs)
	}
	d.expectSame(parentsBefore, d.observeWithin(parents, recent), "after its update was called")
	d.expectSame(firstBefore, d.observeWithin(first, recent), "when the speaker that it came from was updated again")
}

// pairs has each of the first three parties speak to one of the next three.
func (d *driver) pairs(parties []learners.Slot, seed uint64) learners.Exchanges {
	return d.exchanges(parties[:trio], parties[trio:], seed)
}

// playCopies plays pairs between copies of the parents. Each speaks to the one that many places on: for 0, to itself.
func (d *driver) playCopies(parents []learners.Slot, places int, pairs learners.Exchanges) {
	d.copy(parents, pairs.Speakers)
	d.copy(slices.Concat(parents[places:], parents[:places]), pairs.Hearers)
	d.play(pairs, whole)
}

// foresee returns what the parents will say in each of some pairs.
func (d *driver) foresee(parents []learners.Slot, all []learners.Exchanges) []*language.Utterance {
	var speech learners.Speech
	for _, pairs := range all {
		speech.Speakers = append(speech.Speakers, parents...)
		speech.Seeds = append(speech.Seeds, pairs.Seeds...)
		speech.Meanings = append(speech.Meanings, pairs.Meanings...)
	}
	speech.Counts = slices.Repeat([]uint32{1}, len(speech.Seeds))
	var said []*language.Utterance
	if d.err == nil {
		said, d.err = d.pool.Speak(d.ctx, speech)
	}
	return said
}

// observeWithin adds the speakers' descriptions, which may show a change before their behaviour does.
func (d *driver) observeWithin(speakers []learners.Slot, recent []*language.Utterance) behaviour {
	seen := d.observeAll(speakers, recent)
	if d.info.Can(learners.Describe) {
		seen["its description"] = d.describe(speakers)
	}
	return seen
}
