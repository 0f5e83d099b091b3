package srn

import (
	"math"
	"slices"

	"github.com/tphakala/simd/f32"

	"patois/learners"
	"patois/learners/language"
	"patois/learners/random"
	"patois/learners/srn/kernel"
)

// leastMaxLength is the length at which a form is cut off, unless a longer one was heard.
const leastMaxLength = 100

// A network is a trained speaker.
type network struct {
	*vocabulary
	weights     *weights
	acceptRatio float64
	// maxLength is the most tokens that it says.
	maxLength int
	curve     []float64
}

// allowed reports whether a token with these odds, against the likeliest, may be said and accepted.
func (n *network) allowed(odds float32) bool { return float64(odds) >= n.acceptRatio }

// Speak draws each token from those allowed, in proportion to their probabilities. Each utterance
// has its own stream of draws, so none affects another.
func (n *network) Speak(rng *random.Stream, meanings []language.Phrase, said []*language.Utterance) error {
	utterances, streams := make([]language.Utterance, len(said)), make([]random.Stream, len(said))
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

func (n *network) draw(odds []float32, rng *random.Stream) (drawn unit) {
	total := 0.0
	for _, o := range odds {
		if n.allowed(o) {
			total += float64(o)
		}
	}
	left := total * rng.Float64()
	for word := 0; word < len(odds) && left >= 0; word++ {
		if n.allowed(odds[word]) {
			drawn, left = unit(word), left-float64(odds[word])
		}
	}
	return drawn
}

// Produce takes the likeliest token at each step.
func (n *network) Produce(meanings []language.Phrase) ([]language.Phrase, error) {
	said, forms := make([]*language.Utterance, len(meanings)), make([]language.Phrase, len(meanings))
	for i, meaning := range meanings {
		said[i] = &language.Utterance{Meaning: meaning}
	}
	n.emit(said, func(_ int, odds []float32) unit { return unit(f32.MaxIdx(odds)) })
	for i, u := range said {
		forms[i] = u.Form
	}
	return forms, nil
}

// emit gives each utterance the form that choose picks, token by token. One whose meaning has an
// unknown token keeps the empty form.
func (n *network) emit(said []*language.Utterance, choose func(i int, odds []float32) unit) {
	n.run(said, func(c *cursor, next *kernel.Softmax, row int) bool {
		word := choose(c.index, next.Odds.Row(row))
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
	for i := range verdicts {
		verdicts[i] = learners.Verdict{LogProb: math.Inf(-1)}
	}
	n.run(heard, func(c *cursor, next *kernel.Softmax, row int) bool {
		verdict, word := &verdicts[c.index], c.target(c.step)
		if c.step == c.reading() {
			*verdict = learners.Verdict{Accept: true}
		}
		verdict.Accept = verdict.Accept && n.allowed(next.Odds.Row(row)[word])
		verdict.LogProb += next.LogProb(row, int(word))
		return word != boundary
	})
	return nil
}

// Predict gives the softmax after a prefix, whatever the ratio.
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

// Measure gives the loss of the last pass or, if nothing was heard, that of guessing.
func (n *network) Measure(string) float64 {
	if len(n.curve) == 0 {
		return math.Log(float64(len(n.words)))
	}
	return n.curve[len(n.curve)-1]
}
