// Package finiteug is the learner with a finite universal grammar: it is born with a family of
// candidate languages, and an algorithm picks one of them from what it hears. Families and
// algorithms are independent, and family.go is the interface between them.
//
// The families are in listed.go (with synthetic.go and table*.go, which fill it), parametric.go and
// files.go. The algorithms are in memoryless.go, batch.go, trigger.go, variational*.go and bayes.go.
// online.go follows a child from guess to guess, and update.go takes a speaker one sentence further.
package finiteug

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"patois/learners"
	"patois/learners/language"
	"patois/learners/random"
)

// Plugin is the finite-ug learner.
var Plugin = learners.Define(learners.Info{
	Name:        "finite-ug",
	Summary:     "Picks one of a family of candidate languages that it knows in advance",
	Version:     "1",
	SharesPools: true,
	Abilities: []learners.Ability{
		learners.Scores, learners.Describe, learners.Restore, learners.Name, learners.Entropy, learners.Explain,
		learners.Update,
	},
	Measures: []string{lastChange},
	Scales:   map[string]learners.Scale{lastChange: {Unit: "sentences"}},
}, defaults, open)

var defaults = Params{
	Algorithm: "memoryless",
	Family:    Family{Symmetric: &Symmetric{Grammars: new(10), Similarity: new(0.5)}},
}

const (
	// anyGrammar is the state that stands for a uniformly drawn grammar.
	anyGrammar = "any"
	// maxCandidates is the most grammars that the learner lists.
	maxCandidates = 4096
)

// An algorithm acquires a speaker from what it heard.
type algorithm interface {
	learn(heard []*language.Utterance, rng *random.Stream) learners.Speaker
}

type learner struct {
	family    *family
	algorithm algorithm
	// online is the same algorithm, or nil if it is not one.
	online online
	params Params
	// track says that speakers have the measure lastChange.
	track bool
	setup learners.Setup
}

func open(params Params, setup learners.Setup) (learners.Learner, error) {
	f, err := familyOf(params, setup)
	if errors.As(err, new(*language.FileError)) {
		return nil, learners.BadParam("family", "%v", err)
	}
	if err != nil {
		return nil, err
	}
	algorithm, err := params.algorithm(f)
	if err != nil {
		return nil, err
	}
	l := &learner{family: f, algorithm: algorithm, params: params, track: params.Track, setup: setup}
	l.online, _ = algorithm.(online)
	if f.online == nil {
		f.online = l.online
	}
	if l.track && l.online == nil {
		return nil, learners.BadParam("track",
			"applies to memoryless, trigger and variational, not to %s", params.Algorithm)
	}
	return l, nil
}

// familyOf returns the family of a learner's sibling if it can serve both, so that neither has to analyse
// the other's sentences. Otherwise it builds one.
func familyOf(params Params, setup learners.Setup) (*family, error) {
	sibling, hasSibling := setup.Sibling.(*learner)
	if hasSibling && sibling.params.Algorithm == params.Algorithm &&
		reflect.DeepEqual(sibling.params.Family, params.Family) {
		return sibling.family, nil
	}
	return params.Family.build(setup.Files)
}

func (l *learner) Learn(
	_ context.Context, heard []*language.Utterance, rng *random.Stream,
) (learners.Speaker, error) {
	if l.track {
		return l.learnTracked(heard, rng), nil
	}
	return l.algorithm.learn(heard, rng), nil
}

// Restore takes a description, a grammar's name, its number from 0, or "any". A name comes before
// anything else that is spelt the same.
func (l *learner) Restore(text string, rng *random.Stream) (learners.Speaker, error) {
	text, record, err := cutLastChange(strings.TrimSpace(text))
	if err != nil {
		return nil, err
	}
	speaker, err := l.restoreGrammar(text, rng)
	if err != nil || !l.track {
		return speaker, err
	}
	return &trackedSpeaker{speaker, record, l.online}, nil
}

func (l *learner) restoreGrammar(text string, rng *random.Stream) (grammarSpeaker, error) {
	if text == anyGrammar {
		return l.speaker(l.family.drawGrammar(rng)), nil
	}
	g, ok := l.family.number(text)
	if ok {
		return l.speaker(g), nil
	}
	v, isVariational := l.algorithm.(variational)
	numbers, hasProbabilities := strings.CutPrefix(text, probabilitiesPrefix)
	if isVariational && hasProbabilities {
		return v.restore(numbers)
	}
	g, err := strconv.ParseUint(text, 10, 64)
	if err != nil || g >= l.family.size {
		return nil, fmt.Errorf(
			"%q is not a grammar of this family: give a name such as %q, a number from 0 to %d, or %q",
			text, l.family.speaker(0).Name(), l.family.size-1, anyGrammar)
	}
	return l.speaker(g), nil
}

// speaker returns the speaker of a grammar. Only bayes has its own, which may be noisy.
func (l *learner) speaker(g grammar) grammarSpeaker {
	if b, ok := l.algorithm.(*bayesian); ok {
		return b.speakers[g]
	}
	return l.family.speaker(g)
}

// Analyse finds the grammars that accept an utterance.
func (l *learner) Analyse(u *language.Utterance) any { return l.family.analyse(u.Form) }

// Candidates returns the names of the grammars, unless there are too many to list.
func (l *learner) Candidates() []string {
	if l.family.size > maxCandidates {
		return nil
	}
	names := make([]string, l.family.size)
	for g := range l.family.size {
		names[g] = l.family.speaker(g).Name()
	}
	return names
}

// Vocabulary returns the words of all the languages when founders are restored. Otherwise the founders'
// source gives the words.
func (l *learner) Vocabulary() []string {
	if l.setup.State == "" {
		return nil
	}
	return l.family.vocabulary()
}

// Lacks returns what needs the probabilities of sentences, an online algorithm or tracking, if that is missing.
func (l *learner) Lacks() []learners.Ability {
	var lacks []learners.Ability
	if l.family.chances == nil {
		lacks = append(lacks, learners.Scores, learners.Entropy)
	}
	if l.online == nil {
		lacks = append(lacks, learners.Explain, learners.Update)
	}
	if !l.track {
		lacks = append(lacks, learners.MeasureAbility(lastChange))
	}
	return lacks
}

// Notes has the family's own. It also tells the reader of a run whose founders hear a source that this
// learner knew its candidates.
func (l *learner) Notes() []string {
	notes := slices.Clone(l.family.notes)
	if l.setup.State != "" {
		return notes
	}
	notes = append(notes,
		fmt.Sprintf("had a head start: it was given its %d candidate languages in advance", l.family.size))
	known := l.family.vocabulary()
	sharesNoWord := len(language.Union(known, l.setup.Tokens)) == len(known)+len(l.setup.Tokens)
	if len(l.setup.Tokens) > 0 && sharesNoWord {
		notes = append(notes,
			"cannot learn the founders' language: none of its words occurs in the candidate languages")
	}
	return notes
}
