package rote

import (
	"patois/learners"
	"patois/learners/language"
	"patois/learners/random"
)

// Update has a hearer count the utterance, as if it had been among those that it learned from.
func (s *speaker) Update(
	u *language.Utterance, role learners.Role, _ bool, _ *random.Stream,
) (learners.Speaker, error) {
	if role == learners.AsSpeaker {
		return s, nil
	}
	e := entry{&language.Utterance{Meaning: u.Meaning, Form: u.Form}, 1}
	return &speaker{s.all.with(e), s.byMeaning.with(e.Meaning, e), s.byForm.with(e.Form, e)}, nil
}
