// Package srn is Elman's (1990) simple recurrent network: one-hot words in, one tanh layer fed back
// to itself, a softmax out, trained on cross-entropy by backpropagation through time.
//
// Without a meaning, it predicts each next word and the sentence's end. With one, it follows Frank,
// Mathis, Gussine, Stowe and Vindiola: it reads the meaning, whose last token is the cue, and emits
// the form while the cue stays on the input.
package srn

import (
	"fmt"

	"patois/learners"
	"patois/learners/srn/kernel"
)

// model is raised whenever a result changes.
const model = "1"

// Plugin is the srn learner.
var Plugin = learners.Define(learners.Info{
	Name:    "srn",
	Summary: "Elman's simple recurrent network: predicts words, or reads a meaning and emits its form",
	Version: model + "-" + kernel.Name(),
	Abilities: []learners.Ability{
		learners.Meanings, learners.Scores, learners.Produce, learners.Predict,
		learners.Curve, learners.Describe, learners.Restore,
	},
	Measures: []string{"loss"},
	Borrows:  true,
}, params{Hidden: 128, Optimiser: "adam", Batch: 32, Epochs: 20, Clip: 1, AcceptRatio: 0.05}, open)

type params struct {
	Hidden      int      `json:"hidden" jsonschema:"minimum=1,maximum=4096" jsonschema_description:"Hidden units."`
	Optimiser   string   `json:"optimiser" jsonschema:"enum=adam,enum=sgd" jsonschema_description:"Adam, or gradient descent with momentum."`
	Rate        *float64 `json:"rate,omitempty" jsonschema:"exclusiveMinimum=0" jsonschema_description:"The first learning rate, which falls linearly to zero. Left out, 0.001 for adam and 0.1 for sgd."`
	Momentum    *float64 `json:"momentum,omitempty" jsonschema:"minimum=0,exclusiveMaximum=1" jsonschema_description:"For sgd, the share of each step that carries into the next. Left out, 0.9."`
	Batch       int      `json:"batch" jsonschema:"minimum=1,maximum=100000" jsonschema_description:"Utterances for each change of the weights."`
	Epochs      int      `json:"epochs" jsonschema:"minimum=1,maximum=1000000" jsonschema_description:"Passes over what was heard, each in a new order."`
	Depth       *int     `json:"depth,omitempty" jsonschema:"minimum=1" jsonschema_description:"How many time steps each error reaches; 1 is Elman's. Left out, the whole utterance."`
	Clip        float64  `json:"clip" jsonschema:"minimum=0" jsonschema_description:"A longer gradient is shortened to this length; 0 turns that off."`
	AcceptRatio float64  `json:"accept_ratio" jsonschema:"minimum=0,maximum=1" jsonschema_description:"A token is allowed, in speaking and judging, when its probability is at least this share of the likeliest token's."`
}

// A learner trains a new network for each child.
type learner struct {
	params
	// founders is the vocabulary that every network starts from.
	founders *vocabulary
}

func open(p params, setup learners.Setup) (learners.Learner, error) {
	if p.Momentum != nil && p.Optimiser != "sgd" {
		return nil, learners.BadParam("momentum", "applies only to the optimiser sgd")
	}
	l := &learner{p, newVocabulary(setup.Tokens, setup.MeaningTokens)}
	if setup.State != "" {
		founder, err := l.restore(setup.State)
		if err != nil {
			return nil, fmt.Errorf("state: %w", err)
		}
		l.founders = founder.vocabulary
	}
	return l, checkSize(len(l.founders.words), p.Hidden)
}

// maxWeights bounds a network, whose training takes about 20 bytes a weight.
const maxWeights = 100_000_000

func checkSize(words, hidden int) error {
	if weights := int64(hidden) * int64(2*words+hidden); weights > maxWeights {
		return learners.BadParam("hidden", "%d hidden units and %d words need %d weights, and the limit is %d",
			hidden, words-1, weights, maxWeights)
	}
	return nil
}
