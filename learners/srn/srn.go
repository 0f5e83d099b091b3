// Package srn is Elman's (1990) simple recurrent network: one-hot words in, one tanh layer fed back
// to itself, a softmax out, trained on cross-entropy by backpropagation through time.
//
// Without a meaning, it predicts each next word and the sentence's end. With one, it follows Frank,
// Mathis, Gussine, Stowe and Vindiola: it reads the meaning, whose last token is the cue, and emits
// the form while the cue stays on the input.
package srn

import (
	"context"

	"patois/learners"
	"patois/learners/acceptance"
	"patois/learners/language"
	"patois/learners/random"
	"patois/learners/srn/kernel"
)

// model is raised whenever a result changes.
const model = "2"

// Plugin is the srn learner.
var Plugin = learners.Define(learners.Info{
	Name:        "srn",
	Summary:     "Elman's simple recurrent network: predicts words, or reads a meaning and emits its form",
	Version:     model + "-" + kernel.Name(),
	SharesPools: true,
	Abilities: []learners.Ability{
		learners.Meanings, learners.Scores, learners.Produce, learners.Predict, learners.ScoreTokens,
		learners.Curve, learners.Describe, learners.Restore,
	},
	Measures: []string{"loss"},
	Scales:   map[string]learners.Scale{"loss": {Unit: "nats", Better: learners.Lower}},
}, learner{Hidden: 128, Optimiser: "adam", Clip: 1}, open)

// A learner is its parameters. It trains a new network for each child.
type learner struct {
	Hidden      int      `json:"hidden" jsonschema:"minimum=1,maximum=4096" jsonschema_description:"Hidden units."`
	Optimiser   string   `json:"optimiser" jsonschema:"enum=adam,enum=sgd" jsonschema_description:"Adam, or gradient descent with momentum."`
	Rate        *float64 `json:"rate,omitempty" jsonschema:"exclusiveMinimum=0" jsonschema_description:"The first learning rate, which falls linearly to zero. Left out, 0.1 for sgd; for adam, 0.001, and more when under 10,000 utterances were heard."`
	Momentum    *float64 `json:"momentum,omitempty" jsonschema:"minimum=0,exclusiveMaximum=1" jsonschema_description:"For sgd, the share of each step that carries into the next. Left out, 0.9."`
	Batch       *int     `json:"batch,omitempty" jsonschema:"minimum=1,maximum=100000" jsonschema_description:"Utterances for each change of the weights. Left out, 32, and fewer when under 10,000 were heard."`
	Epochs      *int     `json:"epochs,omitempty" jsonschema:"minimum=1,maximum=1000000" jsonschema_description:"Passes over what was heard, each in a new order. Left out, 20, or enough for 200 changes of the weights."`
	Depth       *int     `json:"depth,omitempty" jsonschema:"minimum=1" jsonschema_description:"How many time steps each error reaches; 1 is Elman's. Left out, the whole utterance."`
	Clip        float64  `json:"clip" jsonschema:"minimum=0" jsonschema_description:"A longer gradient is shortened to this length; 0 turns that off."`
	AcceptRatio *float64 `json:"accept_ratio,omitempty" jsonschema:"minimum=0,maximum=1" jsonschema_description:"A token is allowed, in speaking and judging, when its probability is at least this share of the likeliest token's. Left out, the largest share up to 0.05 at which the speaker accepts 95% of what it heard."`
}

func open(l learner, setup learners.Setup) (learners.Learner, error) {
	if l.Momentum != nil && l.Optimiser != "sgd" {
		return nil, learners.BadParam("momentum", "applies only to the optimiser sgd")
	}
	source := newVocabulary(setup.Tokens, setup.MeaningTokens)
	return l, checkSize(len(source.words), l.Hidden)
}

// Learn trains a new network, which has a unit for each token heard and for no other.
func (l learner) Learn(ctx context.Context, heard []*language.Utterance, rng *random.Stream) (learners.Speaker, error) {
	n := &network{vocabulary: vocabularyOf(heard), maxLength: leastMaxLength}
	if err := checkSize(len(n.words), l.Hidden); err != nil {
		return nil, err
	}
	for _, u := range heard {
		n.maxLength = max(n.maxLength, u.Form.Len())
	}
	n.weights = newWeights(len(n.words), l.Hidden)
	n.weights.randomise(rng)
	if len(heard) > 0 {
		curve, err := l.train(ctx, n.weights, n.encodeAll(heard), rng)
		if err != nil {
			return nil, err
		}
		n.curve = curve
	}
	if l.AcceptRatio == nil {
		leastOdds, _ := n.score(heard)
		n.fittedRatio = new(acceptance.FitRatio(leastOdds))
	}
	n.acceptRatio = acceptance.Ratio(l.AcceptRatio, n.fittedRatio)
	return n, nil
}

// maxWeights bounds a network, whose training takes about 20 bytes a weight.
const maxWeights = 100_000_000

func checkSize(words, hidden int) error {
	weights := int64(hidden) * int64(2*words+hidden)
	if weights > maxWeights {
		return learners.BadParam("hidden", "%d hidden units and %d words need %d weights, and the limit is %d",
			hidden, words-1, weights, maxWeights)
	}
	return nil
}
