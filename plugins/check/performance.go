package check

import (
	"time"

	"patois/learners"
)

// Performance is measured through the protocol, on children who each hear Lesson utterances.
type Performance struct {
	Lesson            int     `json:"lesson"`
	ChildrenPerSecond float64 `json:"children_per_second"`
	SpokenPerSecond   float64 `json:"spoken_per_second"`
	JudgedPerSecond   float64 `json:"judged_per_second"`
	// SelfAcceptance is the share of a speaker's utterances that it accepts itself. The interface
	// does not require 1, but a speaker's payoff with its own kind can be no higher.
	SelfAcceptance float64 `json:"self_acceptance"`
}

func measure(t *trial) *Performance {
	const lesson, children, said = 100, 8, 100
	var lessons learners.Lessons
	var speech learners.Speech
	for child := range learners.Slot(children) {
		own := t.speech(child, uint64(child), said)
		speech.Counts, speech.Meanings = append(speech.Counts, said), append(speech.Meanings, own.Meanings...)
		lessons.Into, lessons.Seeds = append(lessons.Into, child), append(lessons.Seeds, uint64(child))
		lessons.Heard.Counts = append(lessons.Heard.Counts, lesson)
	}
	lessons.Heard.Given = t.passage(0, children*lesson)
	speech.Speakers, speech.Seeds = lessons.Into, lessons.Seeds

	p := &Performance{Lesson: lesson}
	hearing := learners.Hearing{Speech: learners.Speech{Counts: speech.Counts}, Hearers: lessons.Into}
	var verdicts learners.Verdicts
	p.ChildrenPerSecond = t.rate(children, func() error { return t.pool.Learn(t.ctx, lessons) })
	p.SpokenPerSecond = t.rate(speech.Len(), func() (err error) { hearing.Speech.Given, err = t.pool.Speak(t.ctx, speech); return err })
	p.JudgedPerSecond = t.rate(speech.Len(), func() (err error) { verdicts, err = t.pool.Judge(t.ctx, hearing); return err })
	accepted := 0
	for _, verdict := range verdicts.Accepted {
		accepted += int(verdict)
	}
	p.SelfAcceptance = float64(accepted) / float64(speech.Len())
	return p
}

// rate repeats a call on that many items for a moment, and returns items a second.
func (t *trial) rate(items int, call func() error) float64 {
	start, done := time.Now(), 0
	for ; t.err == nil && time.Since(start) < 50*time.Millisecond; done += items {
		t.do(call)
	}
	return float64(done) / time.Since(start).Seconds()
}
