package check

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"patois/learners"
	"patois/learners/language"
	"patois/learners/teaching"
)

// Each test here gives a plugin one sort of input that a run may bring.

func learnsSpeaksAndJudges(d *driver) {
	d.teachEach(0)
	said := d.speak(d.speech(0, 1, 10))
	// Scores are left to their own rule.
	d.hear(learners.Hearing{Speech: learners.Given(slices.Concat(said, d.testItems())), Hearers: []learners.Slot{0}})
}

func takesEmptyInput(d *driver) {
	d.teach(lesson(0, teaching.Given(nil)))
	d.teach(lesson(1, teaching.Given(d.Heard[:1])))
	d.teachEach(2)
	for speaker := range learners.Slot(3) {
		d.observe(speaker)
		d.speak(d.speech(speaker, 1, 0))
		// One passage has no utterances, and one has the empty form.
		speech := learners.Given(nil, []*language.Utterance{d.utterance()})
		hearers := []learners.Slot{speaker, speaker}
		d.hear(learners.Hearing{Speech: speech, Hearers: hearers, Scored: d.info.Can(learners.Scores)})
		d.teach(lesson(3, d.speech(speaker, 1, lessonLength)))
	}
}

func takesUnknownWords(d *driver) {
	d.teachEach(0)
	strange := d.unknownWords()
	for i, verdict := range d.judge(0, teaching.Given(strange)) {
		if verdict.Accept {
			d.failf("it accepted %q, which has a word that it never heard", strange[i].Form)
		}
	}
	d.teach(lesson(1, teaching.Given(slices.Concat(d.draw(1, lessonLength), strange))))
	d.observe(1)
}

func takesLargeInput(d *driver) {
	const longest = 1200
	d.teach(lesson(0, teaching.Given(d.draw(1, 2000))))
	d.speak(d.speech(0, 1, 500))
	var words []string
	for _, u := range d.draw(1, longest) {
		words = append(words, u.Form.Words()...)
	}
	long := d.utterance(words[:min(len(words), longest)]...)
	d.judge(0, teaching.Given([]*language.Utterance{long}))
	bulky := make([]*language.Utterance, 50)
	for i := range bulky {
		bulky[i] = d.utterance(strings.Repeat("z", 100_000+i))
	}
	d.judge(0, teaching.Given(bulky))
}

// An objectCounter is a plugin that can count the live objects of its process.
type objectCounter interface {
	Census(context.Context) (int, error)
}

// freesSpeakers fills the same slots with the same children again and again. A slow learner gets few.
func freesSpeakers(d *driver) {
	const slowChild, fewSlots = 500 * time.Millisecond, 8
	children := slotsFrom(0, slots)
	start := time.Now()
	d.teachEach(0)
	if time.Since(start) > slowChild {
		children = children[:fewSlots]
	}
	d.expectNoGrowth(2*len(children), "children", func() {
		d.teachEach(children...)
		d.teachEach(children...)
		speech := learners.Given(d.draw(1, len(children)))
		d.hear(learners.Hearing{Speech: speech, Hearers: children, Scattered: true})
	})
}

// expectNoGrowth repeats some work, which makes that many things and releases them. Once the caches are
// warm, a process that gains about an object for every thing, round after round, is keeping them.
func (d *driver) expectNoGrowth(count int, things string, work func()) {
	const rounds = 6
	counter, ok := d.plugin.(objectCounter)
	if !ok {
		d.err = cmp.Or(d.err, errInapplicable)
		return
	}
	live := make([]int, rounds)
	for round := range rounds {
		work()
		if d.err == nil {
			live[round], d.err = counter.Census(d.ctx)
			if errors.Is(d.err, errors.ErrUnsupported) {
				d.err = fmt.Errorf("%w: the plugin does not serve Census", errInapplicable)
			}
		}
		if round > 0 && live[round]-live[round-1] < count*3/4 {
			return
		}
	}
	d.failf("its live objects grew with every %d %s, though the old speakers were released: %v", count, things, live)
}
