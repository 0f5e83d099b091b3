package recurrent

import (
	"math"

	"patois/learners/language"
	"patois/learners/recurrent/kernel"
)

// ScoreTokens gives each token the probability that Predict does, in one pass over each utterance.
func (n *network) ScoreTokens(heard []*language.Utterance) ([][]float64, error) {
	// Each form is cut before its first unknown word, which then takes the place of the end.
	starts := make([]*language.Utterance, len(heard))
	for i, u := range heard {
		known, _ := n.appendUnits(nil, u.Form, n.sayable)
		starts[i] = &language.Utterance{Meaning: u.Meaning, Form: u.Form.Slice(0, len(known))}
	}
	all := make([][]float64, len(heard))
	n.run(starts, func(c *cursor, next *kernel.Softmax, row int) bool {
		word := c.target(c.step)
		probability := math.Exp(next.LogProb(row, int(word)))
		if word == boundary && starts[c.index].Form != heard[c.index].Form {
			probability = 0
		}
		all[c.index] = append(all[c.index], probability)
		return word != boundary
	})
	return all, nil
}
