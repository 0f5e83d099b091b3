package recurrent

import "patois/learners"

// params are the parameters that the three networks share.
type params struct {
	Hidden      int      `json:"hidden" jsonschema:"minimum=1,maximum=4096" jsonschema_description:"Hidden units."`
	Optimiser   string   `json:"optimiser" jsonschema:"enum=adam,enum=sgd" jsonschema_description:"Adam, or gradient descent with momentum."`
	Rate        *float64 `json:"rate,omitempty" jsonschema:"exclusiveMinimum=0" jsonschema_description:"The first learning rate, which falls linearly to zero. Left out, 0.1 for sgd; for adam, 0.001, and more when under 10,000 utterances were heard."`
	Momentum    *float64 `json:"momentum,omitempty" jsonschema:"minimum=0,exclusiveMaximum=1" jsonschema_description:"For sgd, the share of each step that carries into the next. Left out, 0.9."`
	Batch       *int     `json:"batch,omitempty" jsonschema:"minimum=1,maximum=100000" jsonschema_description:"Utterances for each change of the weights. Left out, 32, and fewer when under 10,000 were heard."`
	Epochs      *int     `json:"epochs,omitempty" jsonschema:"minimum=1,maximum=1000000" jsonschema_description:"Passes over what was heard, each in a new order. Left out, 20, or enough for 200 changes of the weights."`
	Depth       *int     `json:"depth,omitempty" jsonschema:"minimum=1" jsonschema_description:"How many time steps each error reaches; 1 is Elman's. Left out, the whole utterance."`
	Clip        float64  `json:"clip" jsonschema:"minimum=0" jsonschema_description:"A longer gradient is shortened to this length; 0 turns that off."`
	AcceptRatio *float64 `json:"accept_ratio,omitempty" jsonschema:"minimum=0,maximum=1" jsonschema_description:"A token is allowed, in speaking and judging, when its probability is at least this share of the likeliest token's. Left out, the largest share up to 0.05 at which the speaker accepts 95% of what it heard."`
	Feedback    *bool    `json:"feedback,omitempty" jsonschema_description:"With a meaning, each emitted word is the next input, in place of the cue. Left out, it is not. Without a meaning, it always is."`
	HeldOut     *float64 `json:"held_out,omitempty" jsonschema:"exclusiveMinimum=0,maximum=0.5" jsonschema_description:"The share of what was heard that is kept from training, to stop it early. The network keeps the weights of the pass that predicted those best. Left out, it trains on everything, to the last pass."`
	Patience    *int     `json:"patience,omitempty" jsonschema:"minimum=1" jsonschema_description:"With held_out, training stops after this many passes in a row with no new best. Left out, 3."`
}

// check refuses a parameter that would have no effect, and a network that is too large for the source.
func (l learner) check(setup learners.Setup) error {
	withoutMeanings := len(setup.MeaningTokens) == 0 && len(setup.Meanings) == 0
	switch {
	case l.Momentum != nil && l.Optimiser != "sgd":
		return learners.BadParam("momentum", "applies only to the optimiser sgd")
	case l.Patience != nil && l.HeldOut == nil:
		return learners.BadParam("patience", "applies only with held_out")
	case l.Feedback != nil && !*l.Feedback && withoutMeanings:
		return learners.BadParam("feedback", "cannot be false without meanings, as each word is then the next input")
	}
	source := newVocabulary(setup.Tokens, setup.MeaningTokens)
	return l.checkSize(len(source.words), l.Hidden)
}

// maxWeights bounds a network, whose training takes about 20 bytes a weight.
const maxWeights = 100_000_000

func (l learner) checkSize(words, hidden int) error {
	gates := len(l.cell.Gates)
	weights := int64(hidden) * int64(gates*(words+hidden)+words)
	if weights > maxWeights {
		return learners.BadParam("hidden", "%d hidden units and %d words need %d weights, and the limit is %d",
			hidden, words-1, weights, maxWeights)
	}
	return nil
}
