package probe

import (
	"context"

	"patois/agents/measure"
	"patois/learners"
	"patois/learners/language"
)

// Score asks for a verdict on sentences that have no right answer.
type Score struct {
	Sentences []*language.Utterance
}

// Fits reports true: every learner judges.
func (Score) Fits(learners.Info) bool { return true }

// Items returns each sentence alone.
func (s Score) Items() [][]*language.Utterance { return singly(s.Sentences) }

// Role is "sentence".
func (Score) Role(int, int) string { return "sentence" }

func (Score) occurs(u *language.Utterance, in *measure.Input) bool { return in.Has(u) }

func (Score) scores() []score { return []score{{"accepted", ""}} }

func (s Score) examine(ctx context.Context, e examinee) (Marks, error) {
	verdicts, err := e.judge(ctx, s.Sentences, e.inFull)
	marks := Marks{Verdicts: verdicts}
	if err != nil {
		return marks, err
	}
	for _, accepted := range verdicts.Accepted {
		marks.Scores = append(marks.Scores, []float64{float64(accepted)})
	}
	return marks, nil
}
