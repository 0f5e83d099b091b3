// Package signals is the Bayesian learner of Kirby, Tamariz, Cornish and Smith (2015). A language gives
// each meaning one of a few signals, and a speaker holds a posterior over all such languages.
//
// languages.go lists and classifies them, posterior.go weighs them, and speaker.go uses the result.
package signals

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"patois/learners"
	"patois/learners/bayes"
	"patois/learners/language"
	"patois/learners/random"
)

// Plugin is the signals learner.
var Plugin = learners.Define(learners.Info{
	Name:        "signals",
	Summary:     "Weighs every way of giving each meaning a signal, by Bayes' rule (Kirby et al. 2015).",
	Version:     "1",
	SharesPools: true,
	Abilities: []learners.Ability{
		learners.Meanings, learners.Scores, learners.Interpret, learners.Produce,
		learners.Describe, learners.Restore, learners.Update, learners.Deterministic,
	},
	Measures: typeNames[:],
	Scales: map[string]learners.Scale{
		"degenerate": {Unit: "share"}, "compositional": {Unit: "share"},
		"holistic": {Unit: "share"}, "other": {Unit: "share"},
	},
}, params{Signals: []language.Phrase{"a a", "a b", "b a", "b b"}, Prior: "compressible", Slip: 0.05}, open)

type params struct {
	Signals []language.Phrase `json:"signals" jsonschema:"minItems=2" jsonschema_description:"Every form that a language may use, with a space between its tokens."`
	Prior   string            `json:"prior" jsonschema:"enum=compressible,enum=flat" jsonschema_description:"compressible favours languages with short descriptions, and is known only for 2 x 2 meanings and signals. flat favours none."`
	Careful bool              `json:"careful" jsonschema_description:"A careful speaker keeps a signal that k meanings share with chance 1/k, and otherwise says any."`
	Slip    float64           `json:"slip" jsonschema:"minimum=0,maximum=0.5" jsonschema_description:"The chance that a speaker says another signal than it chose. Hearers allow for it."`
}

type learner struct {
	params
	meanings []language.Phrase
	// meaningNumbers and signalNumbers find a phrase's place in meanings and in Signals.
	meaningNumbers, signalNumbers map[language.Phrase]int
	languages                     []candidate
	// foundersHear says that founders learn from a source.
	foundersHear bool
}

func open(p params, setup learners.Setup) (learners.Learner, error) {
	l := &learner{
		params:         p,
		meanings:       setup.Meanings,
		meaningNumbers: numbered(setup.Meanings),
		signalNumbers:  numbered(p.Signals),
		foundersHear:   len(setup.Tokens) > 0,
	}
	if err := l.checkSignals(setup.Tokens); err != nil {
		return nil, err
	}
	if err := l.checkMeanings(); err != nil {
		return nil, err
	}
	l.languages = listLanguages(l.meanings, l.Signals, l.Careful)
	if l.Prior == "flat" {
		return l, nil
	}
	if !isTwoByTwo(l.meanings) || !isTwoByTwo(l.Signals) {
		return nil, learners.BadParam("prior", "compressible is known only for 2 x 2 meanings and four signals "+
			"like a a, a b, b a and b b: for others, give prior: flat")
	}
	for i := range l.languages {
		l.languages[i].logPrior = -l.languages[i].bits() * math.Ln2
	}
	return l, nil
}

func numbered(phrases []language.Phrase) map[language.Phrase]int {
	numbers := make(map[language.Phrase]int, len(phrases))
	for i, phrase := range phrases {
		numbers[phrase] = i
	}
	return numbers
}

// checkSignals also refuses signals that cannot be what the founders hear.
func (l *learner) checkSignals(foundersTokens []string) error {
	for i, signal := range l.Signals {
		if signal == "" || !signal.Valid() {
			return learners.BadParam("signals", "%q is not some tokens with one space between them", signal)
		}
		if l.signalNumbers[signal] != i {
			return learners.BadParam("signals", "%q is listed twice", signal)
		}
	}
	tokens := l.tokens()
	for _, token := range foundersTokens {
		_, found := slices.BinarySearch(tokens, token)
		if !found {
			return learners.BadParam("signals", "the founders hear the token %q, which is in no signal: "+
				"list every form here, with a space between its tokens", token)
		}
	}
	return nil
}

func (l *learner) checkMeanings() error {
	if len(l.meanings) == 0 {
		return errors.New("signals needs a meaning space, such as meanings: {sizes: [2, 2]}")
	}
	if math.Pow(float64(len(l.Signals)), float64(len(l.meanings))) > bayes.MaxHypotheses {
		return fmt.Errorf("signals weighs every language, and %d signals for %d meanings make %[1]d^%[2]d, "+
			"which is over its limit of %d", len(l.Signals), len(l.meanings), bayes.MaxHypotheses)
	}
	return nil
}

// tokens returns those of the signals, sorted.
func (l *learner) tokens() []string { return language.Union(split(l.Signals)...) }

// Vocabulary returns the signals' tokens, unless the founders' source gives the words.
func (l *learner) Vocabulary() []string {
	if l.foundersHear {
		return nil
	}
	return l.tokens()
}

// Notes tells the reader what the learner knew in advance.
func (l *learner) Notes() []string {
	const note = "had a head start: it was given its %d signals in advance, and ignores any other form"
	return []string{fmt.Sprintf(note, len(l.Signals))}
}

// Learn counts how often each meaning had each signal.
func (l *learner) Learn(_ context.Context, heard []*language.Utterance, _ *random.Stream) (learners.Speaker, error) {
	counts := l.newTable()
	for _, u := range heard {
		meaning, signal, known := l.numbersOf(u)
		if known {
			counts.row(meaning)[signal]++
		}
	}
	return l.speakerOf(counts), nil
}

// numbersOf reports false for an utterance that no language has, and that so favours none.
func (l *learner) numbersOf(u *language.Utterance) (meaning, signal int, known bool) {
	meaning, isMeaning := l.meaningNumbers[u.Meaning]
	signal, isSignal := l.signalNumbers[u.Form]
	return meaning, signal, isMeaning && isSignal
}
