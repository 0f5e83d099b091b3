package probe

import (
	"context"
	"math"
	"slices"

	"patois/agents/measure"
	"patois/core/record"
	"patois/learners"
	"patois/learners/language"
)

// Prefer compares the sentences of minimal pairs: by probability where the learner has one, and
// else by acceptance. A tie earns half.
type Prefer struct {
	// Pairs has the good sentence first.
	Pairs [][]*language.Utterance
}

// Fits reports true: every learner judges.
func (Prefer) Fits(learners.Info) bool { return true }

// Items returns the pairs.
func (p Prefer) Items() [][]*language.Utterance { return p.Pairs }

// Role is "good" and then "bad".
func (Prefer) Role(_, n int) string { return [...]string{"good", "bad"}[n] }

func (Prefer) occurs(u *language.Utterance, in *measure.Input) bool { return in.Has(u) }

func (Prefer) scores() []score { return []score{{"preferred", record.Higher}, {"tied", record.Lower}} }

// tieMargin is the difference of log probabilities that rounding alone can make, as when two
// sentences have the same factors in another order.
const tieMargin = 1e-9

func (p Prefer) examine(ctx context.Context, e examinee) (Marks, error) {
	verdicts, err := e.judge(ctx, slices.Concat(p.Pairs...), true)
	marks := Marks{Verdicts: verdicts}
	if err != nil {
		return marks, err
	}
	for i, pair := range p.Pairs {
		good := rating(verdicts, 2*i)
		bad := rating(verdicts, 2*i+1)
		switch {
		case good == bad || math.Abs(good-bad) < tieMargin:
			marks.Scores = append(marks.Scores, []float64{0.5, 1})
		case good > bad:
			marks.Scores = append(marks.Scores, []float64{1, 0})
		default:
			marks.Scores = append(marks.Scores, []float64{0, 0})
			marks.mistakes = append(marks.mistakes, record.Mistake{
				Kind: "preferred the other", Expected: string(pair[0].Form), Answer: string(pair[1].Form),
			})
		}
	}
	return marks, nil
}

// rating returns a sentence's log probability or, from a learner without those, its verdict.
func rating(verdicts learners.Verdicts, sentence int) float64 {
	if verdicts.LogProbs == nil {
		return float64(verdicts.Accepted[sentence])
	}
	return verdicts.LogProbs[sentence]
}
