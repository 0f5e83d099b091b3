// Package kirby is the heuristic grammar inducer of Kirby's (2001) iterated learning model. It
// learns rules that pair meanings, which are tuples of feature values, with strings.
//
// Start reading at grammar.go, and then learn.go and induce.go.
package kirby

import (
	"errors"
	"fmt"

	"patois/learners"
	"patois/learners/language"
)

// Plugin is Kirby's inducer.
var Plugin = learners.Define(learners.Info{
	Name:        "kirby",
	Summary:     "Kirby's (2001) inducer: finds the parts of forms that go with parts of meanings.",
	Version:     "1",
	SharesPools: true,
	Abilities: []learners.Ability{
		learners.Meanings, learners.Interpret, learners.Produce, learners.Describe, learners.Restore, learners.Explain,
	},
	Measures: []string{"rules", "expressible"},
	Scales: map[string]learners.Scale{
		"rules":       {Unit: "rules"},
		"expressible": {Unit: "share", Better: learners.Higher},
	},
}, params{InventLength: [2]int{1, 10}}, open)

type params struct {
	InventLength [2]int `json:"invent_length" jsonschema_description:"The least and the most tokens in an invented string; its length is uniform between them."`
}

// maxMeanings bounds the meaning space, because every child finds a form for every meaning.
const maxMeanings = 10_000

type learner struct {
	params
	alphabet []string
	// meanings is the meaning space. values[i] is meanings[i] split into its features, and index finds i.
	meanings []language.Phrase
	values   [][]string
	index    map[language.Phrase]int
}

func open(p params, setup learners.Setup) (learners.Learner, error) {
	least, most := p.InventLength[0], p.InventLength[1]
	if least < 1 || most < least || most > language.MaxLength {
		return nil, learners.BadParam("invent_length",
			"must be [least, most], with 1 <= least <= most <= %d", language.MaxLength)
	}
	l := &learner{params: p, alphabet: setup.Tokens}
	if err := l.setMeanings(setup.Meanings); err != nil {
		return nil, err
	}
	if setup.State != "" {
		state, err := l.read(setup.State)
		if err != nil {
			return nil, err
		}
		l.alphabet = state.alphabet
	}
	if len(l.alphabet) == 0 {
		return nil, errors.New("kirby needs an alphabet to invent from, and the founders have no tokens")
	}
	return l, nil
}

// setMeanings checks and indexes the meaning space.
func (l *learner) setMeanings(meanings []language.Phrase) error {
	if len(meanings) == 0 {
		return errors.New("kirby needs a meaning space, and the scenario declares none")
	}
	if len(meanings) > maxMeanings {
		return fmt.Errorf("kirby takes at most %d meanings, and the space has %d", maxMeanings, len(meanings))
	}
	l.meanings = meanings
	l.index = map[language.Phrase]int{}
	for i, meaning := range meanings {
		if meaning == "" || meaning.Len() != meanings[0].Len() {
			return fmt.Errorf("kirby needs a value for every feature in every meaning, but found %q beside %q",
				meaning, meanings[0])
		}
		l.values = append(l.values, meaning.Words())
		l.index[meaning] = i
	}
	return nil
}

// features returns the number of features in a meaning.
func (l *learner) features() int { return len(l.values[0]) }
