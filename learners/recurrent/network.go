package recurrent

import (
	"math"
	"slices"

	"github.com/tphakala/simd/f32"

	"patois/learners"
	"patois/learners/language"
	"patois/learners/random"
	"patois/learners/recurrent/kernel"
)

// leastMaxLength is the length at which a form is cut off, unless a longer one was heard.
const leastMaxLength = 100

// A network is a trained speaker.
type network struct {
	encoder
	weights     *weights
	acceptRatio float64
	// fittedRatio is the accept ratio that was fitted to what it heard, if one was.
	fittedRatio *float64
	// maxLength is the most tokens that it says.
	maxLength int
	curve     []float64
}

// allowed reports whether a token with these odds, against the likeliest, may be said and accepted.
func (n *network) allowed(odds float32) bool { return float64(odds) >= n.acceptRatio }

// Speak draws each token from those allowed, in proportion to their probabilities. Each utterance
// has its own stream of draws, so none affects another.
func (n *network) Speak(rng *random.Stream, meanings []language.Phrase, said []*language.Utterance) error {
	utterances := make([]language.Utterance, len(said))
	streams := make([]random.Stream, len(said))
	for i := range said {
		said[i] = &utterances[i]
		streams[i].Seed(rng.Uint64())
		if len(meanings) > 0 {
			said[i].Meaning = meanings[i]
		}
	}
	n.emit(said, func(i int, odds []float32) unit { return n.draw(odds, &streams[i]) })
	return nil
}

// draw returns an allowed unit in proportion to its odds, or the boundary if no other is allowed.
func (n *network) draw(odds []float32, rng *random.Stream) unit {
	total := 0.0
	for _, o := range odds {
		if n.allowed(o) {
			total += float64(o)
		}
	}
	drawn := boundary
	left := total * rng.Float64()
	for word := 0; word < len(odds) && left >= 0; word++ {
		if n.allowed(odds[word]) {
			drawn = unit(word)
			left -= float64(odds[word])
		}
	}
	return drawn
}

// Produce takes the likeliest token at each step.
func (n *network) Produce(meanings []language.Phrase) ([]language.Phrase, error) {
	said := make([]*language.Utterance, len(meanings))
	for i, meaning := range meanings {
		said[i] = &language.Utterance{Meaning: meaning}
	}
	n.emit(said, func(_ int, odds []float32) unit { return unit(f32.MaxIdx(odds)) })
	forms := make([]language.Phrase, len(said))
	for i, u := range said {
		forms[i] = u.Form
	}
	return forms, nil
}

// emit gives each utterance the form that choose picks, token by token. One whose meaning has an
// unknown token keeps the empty form.
func (n *network) emit(said []*language.Utterance, choose func(i int, odds []float32) unit) {
	n.run(said, func(c *cursor, next *kernel.Softmax, row int) bool {
		odds := next.Odds.Row(row)
		if len(c.form) == 0 {
			odds[boundary] = 0 // to end here would be silence
		}
		word := choose(c.index, odds)
		if word == boundary || len(c.form) == n.maxLength {
			said[c.index].Form = n.decode(c.form)
			return false
		}
		c.form = append(c.form, word)
		return true
	})
}

// Judge accepts a form whose every token, and whose end, is allowed where it stands. A meaning is
// given, not judged. The log probability is the softmax's own, whatever the ratio.
func (n *network) Judge(heard []*language.Utterance, verdicts []learners.Verdict) error {
	leastOdds, logProbs := n.score(heard)
	for i := range verdicts {
		verdicts[i] = learners.Verdict{Accept: leastOdds[i] >= n.acceptRatio, LogProb: logProbs[i]}
	}
	return nil
}

// score returns, for each form, the odds of its least likely token and its log probability. Both are
// -Inf if the utterance has an unknown token.
func (n *network) score(heard []*language.Utterance) (leastOdds, logProbs []float64) {
	leastOdds = slices.Repeat([]float64{math.Inf(-1)}, len(heard))
	logProbs = slices.Clone(leastOdds)
	n.run(heard, func(c *cursor, next *kernel.Softmax, row int) bool {
		if c.step == c.formStart() {
			leastOdds[c.index] = 1
			logProbs[c.index] = 0
		}
		word := c.target(c.step)
		leastOdds[c.index] = min(leastOdds[c.index], float64(next.Odds.Row(row)[word]))
		logProbs[c.index] += next.LogProb(row, int(word))
		return word != boundary
	})
	return leastOdds, logProbs
}

// Predict gives the softmax after a prefix, whatever the ratio, and nothing after an unknown token.
func (n *network) Predict(prefix *language.Utterance) (tokens []string, probabilities []float64, err error) {
	n.run([]*language.Utterance{prefix}, func(c *cursor, next *kernel.Softmax, row int) bool {
		if c.target(c.step) != boundary {
			return true
		}
		tokens = slices.Clone(n.words[:n.sayable])
		total := 0.0
		for _, odds := range next.Odds.Row(row) {
			total += float64(odds)
		}
		for _, odds := range next.Odds.Row(row) {
			probabilities = append(probabilities, float64(odds)/total)
		}
		return false
	})
	return tokens, probabilities, nil
}

// Curve returns the mean loss of a prediction, in nats, during each pass.
func (n *network) Curve() []float64 { return slices.Clone(n.curve) }

// Measure gives the loss of the last pass, or 0 if nothing was heard.
func (n *network) Measure(string) float64 {
	if len(n.curve) == 0 {
		return 0
	}
	return n.curve[len(n.curve)-1]
}
