// Package ngram is an n-gram model with interpolated smoothing: the baseline of Reali and
// Christiansen (2005).
package ngram

import (
	"context"
	"math"
	"slices"

	"patois/learners"
	"patois/learners/language"
	"patois/learners/random"
)

// Plugin is the n-gram learner.
var Plugin = learners.Define(learners.Info{
	Name:      "ngram",
	Summary:   "Predicts each token from the last few, with interpolated smoothing.",
	Version:   "1",
	Abilities: []learners.Ability{learners.Scores, learners.Predict, learners.Describe, learners.Restore},
	Borrows:   true,
}, learner{Order: 2, Lambda: 0.5, AcceptRatio: 0.05}, open)

// A learner is its parameters.
type learner struct {
	Order       int     `json:"order" jsonschema:"minimum=1,maximum=10" jsonschema_description:"The n of n-gram: 2 predicts a token from the one before, 3 from the two before."`
	Lambda      float64 `json:"lambda" jsonschema:"minimum=0,maximum=1" jsonschema_description:"The weight of each order's own counts; the rest goes to the order below. 1 is no smoothing."`
	AcceptRatio float64 `json:"accept_ratio" jsonschema:"minimum=0,maximum=1" jsonschema_description:"A token is allowed, in speaking and judging, when its probability is at least this share of the likeliest token's."`
}

func open(params learner, _ learners.Setup) (learners.Learner, error) { return params, nil }

// A speaker abandons a sentence that outgrows both leastPatience and twice the longest that it
// heard. After maxAttempts such sentences it says nothing.
const leastPatience, maxAttempts = 100, 100

// Learn counts the n-grams of each form, padded with boundaries. It ignores meanings.
func (l learner) Learn(ctx context.Context, heard []*language.Utterance, _ *random.Stream) (learners.Speaker, error) {
	m := l.newModel((&language.Corpus{Utterances: heard}).Tokens())
	counts := counts{}
	var sentence []token
	for _, u := range heard {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		sentence = append(m.encode(sentence, u.Form), boundary)
		m.longest = max(m.longest, len(sentence)-l.Order)
		for end := l.Order; end <= len(sentence); end++ {
			m.count(counts, sentence[end-l.Order:end], 1)
		}
	}
	m.estimate(counts)
	return m, nil
}

// Speak samples allowed tokens, in proportion to their probabilities, until the sentence ends.
func (m *model) Speak(rng *random.Stream, meanings []language.Phrase, said []*language.Utterance) error {
	var sentence []token
	var words []string
	for i := range said {
		sentence, words = m.sample(sentence, rng), words[:0]
		for _, t := range sentence[m.Order-1:] {
			words = append(words, m.words[t])
		}
		if said[i] = (&language.Utterance{Form: language.Join(words...)}); len(meanings) > 0 {
			said[i].Meaning = meanings[i]
		}
	}
	return nil
}

// sample returns a padded sentence without its end, in the memory of buffer.
func (m *model) sample(buffer []token, rng *random.Stream) []token {
	patience := min(max(leastPatience, 2*m.longest), language.MaxLength)
	for attempt := 0; attempt < maxAttempts && !m.empty(); attempt++ {
		for buffer = m.encode(buffer, ""); len(buffer) < m.Order+patience; {
			next := m.drawAllowed(m.after(buffer), rng)
			if next == boundary {
				return buffer
			}
			buffer = append(buffer, next)
		}
	}
	return m.encode(buffer, "")
}

// Judge accepts the forms in which every token, and the end, is allowed. The log probability is
// the smoothed model's, whatever accept_ratio is.
func (m *model) Judge(heard []*language.Utterance, verdicts []learners.Verdict) error {
	var sentence []token
	for i, u := range heard {
		sentence = append(m.encode(sentence, u.Form), boundary)
		verdicts[i] = learners.Verdict{Accept: true}
		for at := m.Order - 1; at < len(sentence); at++ {
			h := m.after(sentence[:at])
			p := m.probability(h, sentence[at])
			verdicts[i].Accept = verdicts[i].Accept && m.allows(h, p)
			verdicts[i].LogProb += math.Log(p)
		}
	}
	return nil
}

// Predict gives the smoothed probability of the end and of each word that was heard.
func (m *model) Predict(prefix *language.Utterance) ([]string, []float64, error) {
	if m.empty() {
		return []string{learners.End}, []float64{1}, nil
	}
	probabilities := make([]float64, len(m.words))
	m.spread(m.after(m.encode(nil, prefix.Form)), probabilities)
	return slices.Clone(m.words), probabilities, nil
}
