// Package recurrent holds the recurrent networks srn, gru and lstm: one-hot tokens in, one layer fed
// back to itself, and a softmax out, trained on cross-entropy by backpropagation through time. They
// differ only in their [cell.Cell].
//
// Without a meaning, a network predicts each next word and the sentence's end. With one, it follows
// Frank, Mathis, Gussine, Stowe and Vindiola: it reads the meaning, whose last token is the cue, and
// emits the form while the cue stays on the input. With feedback, each emitted word is the next input.
package recurrent

import (
	"patois/learners"
	"patois/learners/recurrent/cell"
	"patois/learners/recurrent/kernel"
)

// model is raised whenever a result changes.
const model = "3"

// The three learners.
var (
	SRN  = define("srn", "Elman's simple recurrent network", cell.Elman)
	GRU  = define("gru", "a network of gated recurrent units", cell.GRU)
	LSTM = define("lstm", "a long short-term memory network", cell.LSTM)
)

func define(name, title string, c *cell.Cell) learners.Definition {
	info := learners.Info{
		Name:        name,
		Summary:     title + ": predicts words, or reads a meaning and emits its form",
		Version:     model + "-" + kernel.Name(),
		SharesPools: true,
		Abilities: []learners.Ability{
			learners.Meanings, learners.Scores, learners.Produce, learners.Predict, learners.ScoreTokens,
			learners.Curve, learners.Describe, learners.Restore,
		},
		Measures: []string{"loss"},
		Scales:   map[string]learners.Scale{"loss": {Unit: "nats", Better: learners.Lower}},
	}
	defaults := params{Hidden: 128, Optimiser: "adam", Clip: 1}
	return learners.Define(info, defaults, func(p params, setup learners.Setup) (learners.Learner, error) {
		l := learner{params: p, cell: c}
		return l, l.check(setup)
	})
}
