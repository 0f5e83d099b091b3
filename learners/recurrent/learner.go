package recurrent

import (
	"context"

	"patois/learners"
	"patois/learners/acceptance"
	"patois/learners/language"
	"patois/learners/random"
	"patois/learners/recurrent/cell"
)

// A learner trains a new network for each child.
type learner struct {
	params
	cell *cell.Cell
}

// Learn trains a new network, which has a unit for each token heard and for no other.
func (l learner) Learn(ctx context.Context, heard []*language.Utterance, rng *random.Stream) (learners.Speaker, error) {
	n := &network{
		encoder:   encoder{vocabulary: vocabularyOf(heard), feedback: learners.ValueOr(l.Feedback, false)},
		maxLength: leastMaxLength,
	}
	if err := l.checkSize(len(n.words), l.Hidden); err != nil {
		return nil, err
	}
	for _, u := range heard {
		n.maxLength = max(n.maxLength, u.Form.Len())
	}
	n.weights = newWeights(l.cell, len(n.words), l.Hidden)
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
