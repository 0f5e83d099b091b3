// Package inducer is the compression-based grammar inducer of Zuidema (2002), "How the poverty of
// the stimulus solves the poverty of the stimulus". It incorporates what it hears as rules,
// compresses them, generalises them, and invents sentences if its language is too small.
//
// Start reading at learn.go. Package grammar changes the rules. Package chart lists their language when
// that is not much larger than the rules; otherwise package automaton holds it.
package inducer

import (
	"slices"

	"patois/learners"
	"patois/learners/inducer/grammar"
	"patois/learners/language"
)

// Plugin is the learner "inducer".
var Plugin = learners.Define(learners.Info{
	Name:        "inducer",
	Summary:     "Induces a context-free grammar by compression (Zuidema 2002).",
	Version:     "1",
	SharesPools: true,
	Abilities: []learners.Ability{
		learners.Scores, learners.Describe, learners.Restore, learners.Entropy, learners.Explain,
	},
	Measures: []string{"rules", "grammar_size", "language_size"},
	Scales: map[string]learners.Scale{
		"rules":         {Unit: "rules"},
		"grammar_size":  {Unit: "symbols"},
		"language_size": {Unit: "sentences"},
	},
}, Params{Nonterminals: 7}, open)

type learner struct {
	Params
	invention invention
}

func open(params Params, setup learners.Setup) (learners.Learner, error) {
	l := &learner{Params: params}
	alphabet := setup.Tokens
	if setup.State != "" {
		founder, err := l.read(setup.State)
		if err != nil {
			return nil, err
		}
		alphabet = wordsOf(founder.rules)
	}
	invention, err := params.invention(alphabet)
	if err != nil {
		return nil, err
	}
	l.invention = invention
	return l, nil
}

// wordsOf returns the distinct words of rules, sorted.
func wordsOf(rules []grammar.Rule) []string {
	var words []string
	for _, rule := range rules {
		words = slices.AppendSeq(words, rule.Words.All())
	}
	return language.Union(words)
}
