package check_test

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"patois/internal/pythontest"
	"patois/learners"
	"patois/learners/language"
	"patois/learners/random"
	"patois/plugins/check"
)

const unchangedRule = "an update leaves the old speaker as it was"

// brokenNaming plays the naming game, with the fault that its parameter names.
var brokenNaming = learners.Define(learners.Info{
	Name: "broken-naming", Version: "1",
	Abilities: []learners.Ability{learners.Describe, learners.Restore, learners.Update},
}, params{}, func(p params, _ learners.Setup) (learners.Learner, error) {
	return &namingGame{fault: p.Fault}, nil
})

type namingGame struct {
	fault   string
	updates atomic.Uint64
	kept    sync.Map
}

type namer struct {
	*namingGame
	words []string
	// age is left out of the description.
	age int
}

func (g *namingGame) Learn(context.Context, []*language.Utterance, *random.Stream) (learners.Speaker, error) {
	return &namer{namingGame: g}, nil
}

func (g *namingGame) Restore(text string, _ *random.Stream) (learners.Speaker, error) {
	return &namer{namingGame: g, words: strings.FieldsFunc(text, func(r rune) bool { return r == ',' })}, nil
}

func (n *namer) Describe() string { return strings.Join(n.words, ",") }

func (n *namer) Speak(rng *random.Stream, _ []language.Phrase, said []*language.Utterance) error {
	for i := range said {
		word := fmt.Sprint(rng.Uint64())
		if len(n.words) > 0 {
			word = n.words[rng.IntN(len(n.words))]
		}
		said[i] = &language.Utterance{Form: language.Phrase(word), Memo: n}
	}
	return nil
}

func (n *namer) Judge(heard []*language.Utterance, verdicts []learners.Verdict) error {
	for i, u := range heard {
		verdicts[i].Accept = slices.Contains(n.words, string(u.Form))
	}
	return nil
}

func (n *namer) Update(
	u *language.Utterance, role learners.Role, success bool, _ *random.Stream,
) (learners.Speaker, error) {
	word := string(u.Form)
	next := &namer{namingGame: n.namingGame, words: n.words, age: n.age + 1}
	switch {
	case n.fault == "fails on a new word" && word == "zqx":
		panic("broken on purpose")
	case n.fault == "changes as a hearer" && role == learners.AsHearer && !success,
		n.fault == "changes on success" && success:
		next = n
	case n.fault == "counts updates" && n.updates.Add(1)%5 == 0,
		n.fault == "reads the memo" && u.Memo == nil,
		n.fault == "hides its age" && n.age > 8:
		next.words = nil
	case n.fault == "keeps speakers":
		n.kept.Store(next, true)
	}
	switch {
	case success:
		next.words = []string{word}
	case slices.Contains(next.words, word):
	case n.fault == "shares an array":
		next.words = append(next.words, word)
	default:
		next.words = append(slices.Clip(next.words), word)
	}
	return next, nil
}

func TestEachRuleOnUpdatesCatchesAPluginBrokenForIt(t *testing.T) {
	spec := learners.Spec{Plugin: "broken-naming"}
	for fault, want := range map[string]struct {
		rule  string
		brief bool
	}{
		"none":                {},
		"fails on a new word": {"ability update", false},
		"changes as a hearer": {unchangedRule, true},
		"changes on success":  {unchangedRule, true},
		"shares an array":     {unchangedRule, true},
		"counts updates":      {"the same seed gives the same update", true},
		"reads the memo":      {"an exchange may be played in steps", true},
		"hides its age":       {"a restored speaker updates as the original does", true},
		"keeps speakers":      {"replaced speakers are freed", false},
	} {
		t.Run(fault, func(t *testing.T) {
			t.Parallel()
			sample := with(fault)
			sample.Blank = true
			var got string
			if want.brief {
				got = brokeBriefly(t, spec, sample)
			} else {
				got = strings.Join(broke(t, spec, sample), "; ")
			}
			if got != want.rule {
				t.Errorf("it broke %q", got)
			}
		})
	}
}

func brokeBriefly(t *testing.T, spec learners.Spec, sample check.Sample) (rule string) {
	trial, err := check.Briefly(t.Context(), host.Launch, spec, sample)
	if err != nil {
		t.Fatal(err)
	}
	if trial.Broken == nil {
		return ""
	}
	return trial.Broken.Rule
}

func TestAPythonUpdateThatChangesItsSpeakerIsCaughtBriefly(t *testing.T) {
	pythontest.Need(t)
	const changing = `
from patois import Learner, Speaker, Utterance

class Namer(Speaker):
    def __init__(self, words):
        self.words = words

    def speak(self, rng, meaning):
        return rng.choice(self.words or [Utterance([str(rng.random())])])

    def judge(self, utterance):
        return utterance in self.words

    def update(self, utterance, role, success, rng):
        self.words = [utterance] if success else [*self.words, utterance]
        return self

class NamingGame(Learner):
    abilities = ("update",)

    def learn(self, heard, rng):
        return Namer([])
`
	const ownMeanings = `
def speak(self, rng, meaning):
    assert meaning == ("rain",)
    return Utterance(rng.choice(self.words).form if self.words else [rng.choice("abcdef")], meaning)

Namer.speak = speak
NamingGame.abilities = ("meanings", "update")
`
	const needsInput = "NamingGame.learn = lambda self, heard, rng: Namer((heard[0], heard[1]))\n"
	rain := learners.Setup{Meanings: []language.Phrase{"rain"}, MeaningTokens: []string{"rain"}}
	for name, test := range map[string]struct {
		more   string
		sample check.Sample
	}{
		"though it takes only its own meanings": {ownMeanings, check.Sample{Setup: rain, Blank: true}},
		"though it fails on an empty lesson":    {needsInput, check.Sample{}},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			spec := pythontest.Write(t, t.TempDir(), "learner.py", changing+test.more)
			rule := brokeBriefly(t, spec, test.sample)
			if rule != unchangedRule {
				t.Errorf("it broke %q", rule)
			}
		})
	}
}
