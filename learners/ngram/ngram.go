// Package ngram is an n-gram model, smoothed by interpolated Kneser-Ney or, as in the baseline of
// Reali and Christiansen (2005), by interpolation with a fixed weight.
package ngram

import (
	"context"

	"patois/learners"
	"patois/learners/acceptance"
	"patois/learners/language"
	"patois/learners/random"
)

// Plugin is the n-gram learner.
var Plugin = learners.Define(learners.Info{
	Name:        "ngram",
	Summary:     "Predicts each token from the last few, with interpolated smoothing.",
	Version:     "2",
	SharesPools: true,
	Abilities: []learners.Ability{
		learners.Scores, learners.Predict, learners.ScoreTokens, learners.Describe, learners.Restore, learners.Update,
		learners.Deterministic,
	},
}, learner{Order: 2}, open)

// A learner is its parameters.
type learner struct {
	Order       int      `json:"order" jsonschema:"minimum=1,maximum=10" jsonschema_description:"The n of n-gram: 2 predicts a token from the one before, 3 from the two before."`
	Lambda      *float64 `json:"lambda,omitempty" jsonschema:"minimum=0,maximum=1" jsonschema_description:"The weight of each order's own counts; the rest goes to the order below. 1 is no smoothing. Left out, the smoothing is interpolated Kneser-Ney."`
	AcceptRatio *float64 `json:"accept_ratio,omitempty" jsonschema:"minimum=0,maximum=1" jsonschema_description:"A token is allowed, in speaking and judging, when its probability is at least this share of the likeliest token's. Left out, the largest share up to 0.05 at which the speaker accepts 95% of what it heard."`
}

func open(params learner, _ learners.Setup) (learners.Learner, error) { return params, nil }

// Learn counts the n-grams of each form, padded with boundaries. It ignores meanings.
func (l learner) Learn(ctx context.Context, heard []*language.Utterance, _ *random.Stream) (learners.Speaker, error) {
	m := l.newModel((&language.Corpus{Utterances: heard}).Tokens())
	counts := counts{}
	var sentence []token
	for _, u := range heard {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		sentence = m.addForm(counts, u.Form, sentence)
	}
	m.estimate(counts)
	if l.AcceptRatio == nil {
		leastOdds, _ := m.score(heard)
		m.fittedRatio = new(acceptance.FitRatio(leastOdds))
	}
	m.acceptRatio = acceptance.Ratio(l.AcceptRatio, m.fittedRatio)
	return m, nil
}
