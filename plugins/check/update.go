package check

import (
	"fmt"
	"slices"

	"patois/learners"
)

// updateRules are for a learner with the ability update. But for unknown words, its speakers are told
// only of exchanges that they really had.
var updateRules = []rule{{
	name: "an update leaves the old speaker as it was",
	test: keepsOldSpeakers,
	fix: "Return a new speaker from update, or the old one untouched. " +
		"Copy a list, a table or an array before changing it. In Go, append may write into one that is shared.",
	brief: true,
}, {
	name: "the same seed gives the same update",
	test: updatesRepeatably,
	fix: "In update and speak, draw only from the rng, even to invent a word. " +
		"Do not change the learner, a class attribute or a global variable.",
	brief: true,
}, {
	name: "an exchange may be played in steps",
	test: talksInSteps,
	fix: "Use only an utterance's form and meaning, never its identity or its Memo, " +
		"and leave nothing behind in speak or judge for update to find.",
	brief: true,
}, {
	name:  "a restored speaker updates as the original does",
	test:  updatesWhenRestored,
	fix:   "Describe everything that later updates depend on, such as counts, and read it all back.",
	brief: true,
}, {
	name: "replaced speakers are freed",
	test: freesReplacedSpeakers,
	fix: "Do not keep speakers, or anything else for each update, " +
		"in the learner, a global variable or a cache such as lru_cache on a method.",
}}

// updates has speakers talk, one of whom heard nothing, and then hear unknown words.
func updates(d *driver) {
	g := d.newGroup()
	talked := nthGroup(1)
	d.copy(g, talked)
	d.converse(talked, 0, whole)
	d.converse(talked, 1, stepwise)
	for _, hearer := range slices.Concat(g[:trio], talked[:trio]) {
		d.tell(hearer, d.unknownWords()...)
		d.observe(hearer)
	}
}

func (d *driver) describe(speakers []learners.Slot) []string {
	return d.inspect(learners.Fact{Ability: learners.Describe}, speakers...).AllTexts()
}

func updatesRepeatably(d *driver) {
	expectSameTalk(d, whole, "when the same speakers had the same exchanges again")
}

func talksInSteps(d *driver) {
	expectSameTalk(d, stepwise, "when the same exchanges were played a step at a time")
}

// expectSameTalk has a group talk in whole exchanges, and a copy of it in that manner.
func expectSameTalk(d *driver, how manner, when string) {
	d.skipIfInexact()
	g := d.newGroup()
	copies := nthGroup(1)
	d.copy(g, copies)
	for seed := range uint64(2) {
		first := d.converse(g, seed, whole)
		second := d.converse(copies, seed, how)
		d.expectSame(first, second, when)
	}
}

// updatesWhenRestored restores a group before it has talked, and again after.
func updatesWhenRestored(d *driver) {
	if !d.info.Can(learners.Describe) || !d.info.Can(learners.Restore) {
		d.err = fmt.Errorf("%w: it needs the abilities describe and restore", errInapplicable)
	}
	d.skipIfInexact()
	g := d.newGroup()
	restored := nthGroup(1)
	for seed := range uint64(2) {
		for i, description := range d.describe(g) {
			d.restore(restored[i], description)
		}
		first := d.converse(g, seed, whole)
		second := d.converse(restored, seed, whole)
		d.expectSame(first, second, "when the speakers were restored from their descriptions, and then talked")
	}
}

// freesReplacedSpeakers has new copies of a group talk, again and again.
func freesReplacedSpeakers(d *driver) {
	const exchanges = 64
	g := d.newGroup()
	copies := nthGroup(1)
	d.expectNoGrowth(exchanges, "exchanges", func() {
		d.copy(g, copies)
		d.play(d.conversation(copies, exchanges, 0), whole)
	})
}
