package finiteug

import (
	"patois/learners"
	"patois/learners/language"
	"patois/learners/random"
)

// memoryless starts on a uniformly drawn grammar and, at each sentence that its guess rejects,
// jumps to another one, uniformly (Nowak, Komarova and Niyogi 2001).
type memoryless struct {
	*family
	// others draws among all the grammars but one.
	others smallDraws
}

func newMemoryless(f *family, _ Params) (algorithm, error) {
	return &memoryless{f, newSmallDraws(f.size - 1)}, nil
}

func (m *memoryless) learn(heard []*language.Utterance, rng *random.Stream) learners.Speaker {
	guess := m.drawGrammar(rng)
	for len(heard) > 0 {
		n := min(m.others.perWord, len(heard))
		word := rng.Uint64()
		if !m.knownToAccept(guess, heard[:n]) {
			guess = m.hear(heard[:n], guess, word)
		}
		heard = heard[n:]
	}
	return m.speaker(guess)
}

// follow makes the same draws as learn, one sentence at a time.
func (m *memoryless) follow(heard []*language.Utterance, rng *random.Stream, guessed observer) grammarSpeaker {
	guess := m.drawGrammar(rng)
	guessed(0, guess)
	var word uint64
	for i := range heard {
		if i%m.others.perWord == 0 {
			word = rng.Uint64()
		}
		next := m.hear(heard[i:i+1], guess, word)
		_, word = m.others.next(word)
		if next != guess {
			guess = next
			guessed(i+1, guess)
		}
	}
	return m.speaker(guess)
}

func (m *memoryless) update(from grammarSpeaker, heard *language.Utterance, rng *random.Stream) (grammarSpeaker, bool) {
	guess := m.hear([]*language.Utterance{heard}, from.guess(), rng.Uint64())
	return m.speaker(guess), guess != from.guess()
}

// hear returns the guess after some sentences, with all their jumps drawn from one random word. It draws
// a jump for every sentence and chooses by arithmetic, which costs less than an unpredictable branch.
func (m *memoryless) hear(heard []*language.Utterance, guess grammar, word uint64) grammar {
	for _, utterance := range heard {
		s, ok := m.memoOf(utterance)
		if !ok {
			s = m.analyse(utterance.Form)
		}
		var other grammar
		other, word = m.others.next(word)
		other += (guess - 1 - other) >> 63 // adds 1 if other >= guess, which skips the guess itself
		keep := -s.fitBit(guess)           // all ones if the sentence fits, and otherwise 0
		guess = other ^ (other^guess)&keep // guess if the sentence fits, and otherwise other
	}
	return guess
}
