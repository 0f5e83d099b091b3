package finiteug

import (
	"errors"

	"patois/learners"
	"patois/learners/language"
	"patois/learners/random"
)

var errNotOnline = errors.New("this algorithm hears everything at once, so it has no steps")

// update is the Update of every speaker: a hearer takes one more step of an on-line algorithm, if it has one.
func update(
	algorithm online, s grammarSpeaker, u *language.Utterance, role learners.Role, rng *random.Stream,
) (learners.Speaker, error) {
	if algorithm == nil {
		return nil, errNotOnline
	}
	if role == learners.AsSpeaker {
		return s, nil
	}
	next, _ := algorithm.update(s, u, rng)
	return next, nil
}

func (u *uniform) guess() grammar            { return u.number }
func (s *fileSpeaker) guess() grammar        { return s.number }
func (v *variationalSpeaker) guess() grammar { return v.likeliest }

func (s *listedSpeaker) Update(
	u *language.Utterance, role learners.Role, _ bool, rng *random.Stream,
) (learners.Speaker, error) {
	return update(s.family.online, s, u, role, rng)
}

func (s *parametricSpeaker) Update(
	u *language.Utterance, role learners.Role, _ bool, rng *random.Stream,
) (learners.Speaker, error) {
	return update(s.family.online, s, u, role, rng)
}

func (s *fileSpeaker) Update(
	u *language.Utterance, role learners.Role, _ bool, rng *random.Stream,
) (learners.Speaker, error) {
	return update(s.family.online, s, u, role, rng)
}

func (v *variationalSpeaker) Update(
	u *language.Utterance, role learners.Role, _ bool, rng *random.Stream,
) (learners.Speaker, error) {
	return update(variational{v.family, v.rate}, v, u, role, rng)
}

func (s *gappedSpeaker) Update(
	u *language.Utterance, role learners.Role, _ bool, rng *random.Stream,
) (learners.Speaker, error) {
	return update(variational{s.family, s.rate}, s, u, role, rng)
}
