package check

import (
	"slices"

	"patois/learners"
	"patois/learners/language"
	"patois/learners/random"
	"patois/learners/teaching"
)

// foundersLanguage returns a language for a sample that has none: what its founders say.
func (d *driver) foundersLanguage() []*language.Utterance {
	if d.Blank {
		return d.blankLanguage()
	}
	d.restore(0, d.Setup.State)
	return d.speak(d.founderSpeech(0, 100))
}

// blankLanguage returns what a few children say who heard nothing. If all are silent, it makes up words.
func (d *driver) blankLanguage() []*language.Utterance {
	const founders, sentences = 8, 4
	var passages []teaching.Passage
	for founder := range learners.Slot(founders) {
		d.teach(teaching.Lesson{Pupil: founder, Heard: teaching.Given(nil), Seed: uint64(founder)})
		passages = append(passages, d.founderSpeech(founder, sentences))
	}
	said := d.speak(passages...)
	spoken := slices.DeleteFunc(slices.Clone(said), (*language.Utterance).Silent)
	if len(spoken) > 0 {
		return spoken
	}
	words := []language.Phrase{"bird", "cat", "fish"}
	for i, u := range said {
		said[i] = &language.Utterance{Form: words[i%len(words)], Meaning: u.Meaning}
	}
	return said
}

// founderSpeech is that many sentences from a slot, for the setup's meanings if it has any.
func (d *driver) founderSpeech(slot learners.Slot, sentences int) teaching.Passage {
	seed := uint64(slot)
	speaker := teaching.Speaker{Slot: slot}
	if len(d.Setup.Meanings) == 0 {
		return speaker.Says(sentences, seed)
	}
	rng := random.New(seed)
	meanings := make([]language.Phrase, sentences)
	for i := range meanings {
		meanings[i] = d.Setup.Meanings[rng.IntN(len(d.Setup.Meanings))]
	}
	return speaker.Expresses(meanings, seed)
}
