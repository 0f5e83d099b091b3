package probe

import (
	"context"
	"math"
	"slices"
	"sync"

	"patois/agents/measure"
	"patois/learners"
	"patois/learners/language"
)

// A Token is one of a probe's sentences, or the end of one.
type Token struct {
	// Item and Position count from 0, and Role is the sentence's.
	Item, Position int
	Role           string
	// Text is [learners.End] for the end.
	Text string
	// sentence is the index of its own among the probe's.
	sentence int
}

// A Reading is a probe's sentences, a token at a time.
type Reading struct {
	Tokens    []Token
	sentences []*language.Utterance
	// prefixes lists each once, with the indexes of the tokens that come after each.
	prefixes func() ([]*language.Utterance, [][]int)
}

// Reading lists the tokens of the probe's sentences. Each sentence has an end, unless it is a prefix.
func (p Probe) Reading() Reading {
	var r Reading
	_, unfinished := p.Task.(Predict)
	for item, sentences := range p.Task.Items() {
		for n, u := range sentences {
			words := u.Form.Words()
			if !unfinished {
				words = append(words, learners.End)
			}
			for position, word := range words {
				r.Tokens = append(r.Tokens, Token{item, position, p.Task.Role(item, n), word, len(r.sentences)})
			}
			r.sentences = append(r.sentences, u)
		}
	}
	r.prefixes = sync.OnceValues(r.listPrefixes)
	return r
}

func (r Reading) listPrefixes() (prefixes []*language.Utterance, following [][]int) {
	before := make([]*language.Utterance, len(r.Tokens))
	for i, token := range r.Tokens {
		u := r.sentences[token.sentence]
		before[i] = &language.Utterance{Meaning: u.Meaning, Form: u.Form.Slice(0, token.Position)}
	}
	prefixes, prefixOf := language.Distinct(before)
	following = make([][]int, len(prefixes))
	for token, prefix := range prefixOf {
		following[prefix] = append(following[prefix], token)
	}
	return prefixes, following
}

// GivesSurprisals reports whether a learner can take a [Reading].
func GivesSurprisals(learner learners.Info) bool {
	return learner.Can(learners.ScoreTokens) || learner.Can(learners.Predict)
}

// Surprisals returns, for each of the survey's newborn that gives them, that of each token in bits.
// It is infinite for a token that has no probability, and NaN where the agent predicts nothing.
func (r Reading) Surprisals(ctx context.Context, s *measure.Survey) ([][]float64, error) {
	if s.Founders.Vocabulary != nil {
		r = r.folded(s.Founders.Vocabulary)
	}
	all := make([][]float64, len(s.Newborn()))
	err := eachExaminee(ctx, s, GivesSurprisals, func(ctx context.Context, agent int, e examinee) error {
		fill := r.fillByPredicting
		if e.Can(learners.ScoreTokens) {
			fill = r.fillByScoring
		}
		all[agent] = slices.Repeat([]float64{math.NaN()}, len(r.Tokens))
		return fill(ctx, e, all[agent])
	})
	return all, err
}

// bits is the surprisal of a probability, which rounding may have taken above 1.
func bits(probability float64) float64 { return max(0, -math.Log2(probability)) }

func (r Reading) fillByScoring(ctx context.Context, e examinee, surprisals []float64) error {
	answers, err := e.ask(ctx, learners.ScoreTokens, r.sentences)
	if err != nil {
		return err
	}
	for i, token := range r.Tokens {
		probabilities := answers[token.sentence].Probabilities
		if token.Position < len(probabilities) {
			surprisals[i] = bits(probabilities[token.Position])
		}
	}
	return nil
}

func (r Reading) fillByPredicting(ctx context.Context, e examinee, surprisals []float64) error {
	all, following := r.prefixes()
	for prefixes := range slices.Chunk(all, prefixesPerCall) {
		predictions, err := e.ask(ctx, learners.Predict, prefixes)
		if err != nil {
			return err
		}
		for i, prediction := range predictions {
			if len(prediction.Phrases) == 0 {
				continue
			}
			for _, token := range following[i] {
				surprisals[token] = bits(probabilityOf(r.Tokens[token].Text, prediction))
			}
		}
		following = following[len(prefixes):]
	}
	return nil
}
