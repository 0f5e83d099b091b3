package finiteug

import (
	"patois/learners"
	"patois/learners/language"
	"patois/learners/random"
)

// trigger starts on a uniformly drawn grammar and, at each sentence that its guess rejects, flips
// one parameter, keeping the flip if the sentence then fits (Gibson and Wexler 1994).
type trigger struct{ *family }

func newTrigger(f *family, _ Params) (algorithm, error) {
	return trigger{f}, needParameters(f, "trigger")
}

func (t trigger) learn(heard []*language.Utterance, rng *random.Stream) learners.Speaker {
	return t.follow(heard, rng, func(int, grammar) {})
}

func (t trigger) follow(heard []*language.Utterance, rng *random.Stream, guessed observer) grammarSpeaker {
	guess := t.space.grammar(t.space.drawLanguage(rng))
	guessed(0, guess)
	for i, utterance := range heard {
		s := t.sentenceOf(utterance)
		if s.fits(guess) {
			continue
		}
		next := t.flip(guess, s, rng)
		if next != guess {
			guess = next
			guessed(i+1, guess)
		}
	}
	return t.speaker(guess)
}

func (t trigger) update(from grammarSpeaker, heard *language.Utterance, rng *random.Stream) (grammarSpeaker, bool) {
	s := t.sentenceOf(heard)
	if s.fits(from.guess()) {
		return from, false
	}
	guess := t.flip(from.guess(), s, rng)
	return t.speaker(guess), guess != from.guess()
}

// flip returns the guess after a sentence that it rejects.
func (t trigger) flip(guess grammar, rejected *sentence, rng *random.Stream) grammar {
	flipped := t.space.setting(guess) ^ 1<<rng.IntN(t.space.parameters())
	neighbour := t.space.grammar(flipped)
	if rejected.fits(neighbour) {
		return neighbour
	}
	return guess
}
