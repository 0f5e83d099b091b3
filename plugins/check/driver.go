package check

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"patois/learners"
	"patois/learners/language"
	"patois/learners/teaching"
)

const (
	slots = 32
	// lessonLength is short, so that children who hear different lessons learn different things.
	lessonLength = 12
	longLesson   = 100
)

// The slots of the children that several rules share. Only the well taught one has a long lesson.
const (
	wellTaught = slots - 1 - iota
	littleTaught
	otherChild
)

// A driver makes the calls of one rule on one pool. After its first error its calls do nothing, so
// that a rule need not check each one.
type driver struct {
	*suite
	Sample
	pool learners.Pool
	err  error
	// newborn has the behaviour of each shared child, just after it was taught.
	newborn map[learners.Slot]behaviour
	// After deadline, unless that is zero, nobody is taught.
	deadline time.Time
}

var errOutOfTime = errors.New("there is no time for another lesson")

// A violation is a rule broken by calls that succeeded.
type violation struct{ error }

// open gives the driver an empty pool.
func (d *driver) open() {
	d.newborn = map[learners.Slot]behaviour{}
	d.err = d.start()
	if d.err == nil {
		d.pool, d.err = d.plugin.Open(d.ctx, d.Setup, slots)
	}
}

// reopen gives the driver an empty pool in place of its own.
func (d *driver) reopen() {
	if d.err == nil {
		d.err = d.pool.Close(d.ctx)
	}
	if d.err == nil {
		d.open()
	}
}

// restart moves to a new process. It ends the old one first, as a large model may fit only once.
func (d *driver) restart() {
	if d.err == nil {
		d.stop()
		d.open()
	}
}

func (d *driver) failf(format string, args ...any) {
	if d.err == nil {
		d.err = violation{fmt.Errorf(format, args...)}
	}
}

// skipIfInexact ends a rule that needs one lesson to give the same speaker twice.
func (d *driver) skipIfInexact() {
	if d.err == nil && d.info.Inexact {
		d.err = fmt.Errorf("%w: the learner is inexact", errInapplicable)
	}
}

func (d *driver) batcher() teaching.Batcher { return teaching.Batcher{Pool: d.pool} }

// speech is n utterances from a speaker, for the sample's meanings if it has any.
func (d *driver) speech(slot learners.Slot, seed uint64, n int) teaching.Passage {
	speaker := teaching.Speaker{Slot: slot}
	if !d.hasMeanings() {
		return speaker.Says(n, seed)
	}
	return speaker.Expresses(d.drawMeanings(seed, n), seed)
}

// teachEach fills each slot, in one call, with the child whose lesson and seed are the slot's number.
func (d *driver) teachEach(children ...learners.Slot) {
	var lessons []teaching.Lesson
	for _, child := range children {
		length := lessonLength
		if child == wellTaught || d.allLong {
			length = longLesson
		}
		heard := teaching.Given(d.draw(uint64(child), length))
		lessons = append(lessons, teaching.Lesson{Pupil: child, Heard: heard, Seed: uint64(child)})
	}
	d.teach(lessons...)
}

// child teaches a shared child, unless an earlier rule has in this pool, and returns its first behaviour.
func (d *driver) child(slot learners.Slot) behaviour {
	if d.newborn[slot] != nil {
		return d.newborn[slot]
	}
	d.teachEach(slot)
	first := d.observe(slot)
	if d.err == nil {
		d.newborn[slot] = first
	}
	return first
}

// lesson is one with the same seed whatever the slot.
func lesson(pupil learners.Slot, heard teaching.Passage) teaching.Lesson {
	return teaching.Lesson{Pupil: pupil, Heard: heard, Seed: 1}
}

func (d *driver) teach(lessons ...teaching.Lesson) {
	late := !d.deadline.IsZero() && time.Now().After(d.deadline)
	if d.err == nil && late {
		d.err = errOutOfTime
	}
	if d.err == nil {
		d.err = d.batcher().Teach(d.ctx, lessons, teaching.Noise{})
	}
}

func (d *driver) restore(into learners.Slot, text string) {
	if d.err == nil {
		d.err = d.batcher().Restore(d.ctx, []learners.Slot{into}, []string{text}, []uint64{1})
	}
}

// speak returns the utterances of the passages, end to end.
func (d *driver) speak(passages ...teaching.Passage) []*language.Utterance {
	var said [][]*language.Utterance
	if d.err == nil {
		said, d.err = d.batcher().Speak(d.ctx, passages)
	}
	return slices.Concat(said...)
}

// judge returns a hearer's verdicts on a passage, with scores if the plugin declares them.
func (d *driver) judge(hearer learners.Slot, passage teaching.Passage) []learners.Verdict {
	if d.err != nil {
		return nil
	}
	test := teaching.Test{Hearer: teaching.Speaker{Slot: hearer}, Passage: passage}
	verdicts, err := d.batcher().Judge(d.ctx, []teaching.Test{test}, d.info.Can(learners.Scores))
	if err != nil {
		d.err = err
		return nil
	}
	return unpack(verdicts[0])
}

// hear makes one call of Judge as it is given, for the rules on a call's shape.
func (d *driver) hear(hearing learners.Hearing) []learners.Verdict {
	var verdicts learners.Verdicts
	if d.err == nil {
		verdicts, d.err = d.pool.Judge(d.ctx, hearing)
	}
	return unpack(verdicts)
}

func unpack(packed learners.Verdicts) []learners.Verdict {
	verdicts := make([]learners.Verdict, len(packed.Accepted))
	for i, accepted := range packed.Accepted {
		verdicts[i].Accept = accepted == 1
	}
	for i, logProb := range packed.LogProbs {
		verdicts[i].LogProb = logProb
	}
	return verdicts
}

// ask puts a question about each utterance, unless that needs meanings and the sample has none.
func (d *driver) ask(question learners.Ability, speaker learners.Slot, about ...*language.Utterance) []learners.Answer {
	if d.err != nil || (needsMeanings(question) && !d.hasMeanings()) {
		return nil
	}
	items := make([]*language.Utterance, len(about))
	for i, u := range about {
		items[i] = itemFor(question, u)
	}
	answers, err := d.pool.Ask(d.ctx, question, slices.Repeat([]learners.Slot{speaker}, len(items)), items)
	d.err = err
	return answers
}

func needsMeanings(question learners.Ability) bool {
	return question == learners.Interpret || question == learners.Produce
}

// itemFor returns the part of an utterance that a question is about.
func itemFor(question learners.Ability, u *language.Utterance) *language.Utterance {
	switch question {
	case learners.Interpret:
		return &language.Utterance{Form: u.Form}
	case learners.Produce:
		return &language.Utterance{Meaning: u.Meaning}
	case learners.ScoreTokens:
		return &language.Utterance{Form: u.Form, Meaning: u.Meaning}
	}
	words := u.Form.Words()
	return &language.Utterance{Form: language.Join(words[:len(words)/2]...), Meaning: u.Meaning}
}

func (d *driver) inspect(fact learners.Fact, speakers ...learners.Slot) learners.Values {
	if d.err != nil {
		return learners.Values{}
	}
	values, err := d.pool.Inspect(d.ctx, speakers, fact)
	if err != nil {
		d.err = err
		return learners.Values{}
	}
	return values[0]
}
