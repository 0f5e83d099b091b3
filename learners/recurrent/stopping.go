package recurrent

import (
	"math"

	"patois/learners"
	"patois/learners/random"
)

const defaultPatience = 3

// An earlyStopping remembers the pass of training after which the held-out sequences had the least loss.
type earlyStopping struct {
	heldOut  []sequence
	patience int

	bestPass    int
	bestLoss    float64
	bestWeights []float32
}

// holdOut sets aside a random share of the sequences, and at least one, and returns the others. There is no
// earlyStopping unless the parameters ask for it and there are two sequences or more.
func (l learner) holdOut(sequences []sequence, rng *random.Stream) (training []sequence, stopping *earlyStopping) {
	if l.HeldOut == nil || len(sequences) < 2 {
		return sequences, nil
	}
	shuffle(sequences, rng)
	count := max(1, int(math.Round(*l.HeldOut*float64(len(sequences)))))
	stopping = &earlyStopping{heldOut: sequences[:count], patience: learners.ValueOr(l.Patience, defaultPatience)}
	return sequences[count:], stopping
}

// observe takes the held-out loss after a pass, and keeps a copy of the weights if it is the least so far.
func (s *earlyStopping) observe(pass int, loss float64, w *weights) {
	if pass == 1 || loss < s.bestLoss {
		s.bestPass = pass
		s.bestLoss = loss
		s.bestWeights = append(s.bestWeights[:0], w.all...)
	}
}

// lastPass returns the pass after which training stops, unless there is a new best by then.
func (s *earlyStopping) lastPass() int { return s.bestPass + s.patience }
