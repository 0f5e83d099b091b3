package finiteug

import (
	"fmt"
	"strings"

	"patois/learners/language"
	"patois/learners/random"
)

// An online algorithm hears one sentence at a time, and always has a guess.
type online interface {
	// follow gives the same speaker as learn, and tells the first guess and each change of it.
	follow(heard []*language.Utterance, rng *random.Stream, guessed observer) grammarSpeaker
	// update returns what a speaker becomes on hearing one more sentence, and whether its guess changed.
	update(from grammarSpeaker, heard *language.Utterance, rng *random.Stream) (next grammarSpeaker, changed bool)
}

// An observer is told of a guess, with the number of sentences heard when it was made.
type observer func(sentences int, guess grammar)

// Explain gives a line to each guess, with the sentence that led to it.
func (l *learner) Explain(heard []*language.Utterance, rng *random.Stream) (string, error) {
	if l.online == nil {
		return "", errNotOnline
	}
	var steps strings.Builder
	last := 0
	speaker := l.online.follow(heard, rng, func(sentences int, guess grammar) {
		last = sentences
		name := "a setting with no language"
		if guess != l.family.gap() {
			name = l.family.speaker(guess).Name()
		}
		if sentences == 0 {
			fmt.Fprintf(&steps, "%6d  starts on %s\n", 0, name)
		} else {
			fmt.Fprintf(&steps, "%6d  moves to %s, on hearing: %s\n", sentences, name, heard[sentences-1].Form)
		}
	})
	const summary = "It ends on %s, and last changed its guess at sentence %d of %d.\n\n"
	return fmt.Sprintf(summary, speaker.Name(), last, len(heard)) + steps.String(), nil
}
