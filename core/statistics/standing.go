package statistics

import (
	"cmp"
	"fmt"
	"math"

	"patois/core/record"
)

// A Standing is one learner's place in a ranking.
type Standing struct {
	Summary Summary `json:"-"`
	Learner string  `json:"learner"`
	Score   Sample  `json:"score"`
	// AboveFloor is whether the score has a floor of 0, and its interval lies above that.
	AboveFloor bool `json:"above_floor"`
	// OverControl is the score less that of the learner's control in the same run, if it has a control.
	OverControl *Sample `json:"over_control,omitempty"`
	Failed      int     `json:"failed"`
	Seconds     float64 `json:"seconds"`
	// Remark is what the score hides, and Last whether the learner is listed last for it.
	Remark string `json:"remark,omitempty"`
	Last   bool   `json:"listed_last"`

	// scores has one for each replicate, NaN where there is none.
	scores []float64
}

// newStanding reads a learner's scores in one generation.
func newStanding(runs Reader, s Summary, by Criterion, generation int) (Standing, error) {
	standing := Standing{Summary: s, Learner: s.Learner, Failed: len(s.Failures), Seconds: s.Seconds}
	score := s.Columns.Index(by.Column)
	control := Find(s.Columns, Variant(by.Declared, record.Control))
	var overControl Sample
	for replicate := range s.Replicates {
		values, err := readRow(runs, s.Condition, replicate, generation)
		if err != nil {
			return Standing{}, err
		}
		standing.scores = append(standing.scores, values.at(score))
		standing.Score.Add(values.at(score))
		overControl.Add(values.at(score) - values.at(control))
	}
	if by.Question == Learning && control >= 0 {
		standing.OverControl = &overControl
	}
	standing.AboveFloor = by.Question != "" && standing.Score.N > 1 && standing.Score.aboveZero()
	standing.Remark, standing.Last = standing.remark(by)
	return standing, nil
}

// LeadOverControl is the mean of OverControl, or NaN.
func (s Standing) LeadOverControl() float64 {
	if s.OverControl == nil {
		return math.NaN()
	}
	return s.OverControl.Mean()
}

// lenient is the overacceptance from which a learner accepts more foils than it rejects. Its source recall
// is then high whatever it has kept.
const lenient = 0.5

// remark says what a learner's score hides, and whether the learner is listed last for it.
func (s Standing) remark(by Criterion) (text string, last bool) {
	lacking := s.Summary.Finished - s.Score.N
	foils := s.Summary.Like(PartOf(by.Declared).Column(record.Column{Measure: Overacceptance})).Mean()
	switch {
	case s.Score.N == 0:
		return cmp.Or(s.Summary.WhyEmpty(by.Declared, s.Score), "no run has a value for "+by.Column), true
	case s.OverControl != nil && !s.OverControl.aboveZero():
		return controlRemark(*s.OverControl), true
	case by.Question == Keeping && foils >= lenient:
		return fmt.Sprintf("it accepts most foils (%.0f%%), so its recall shows little", 100*foils), true
	case lacking > 0 && Is(Whole(by.Declared), Generalisation):
		return fmt.Sprintf("its mean leaves out %d of %d runs, in which %s",
			lacking, s.Summary.Finished, untested), false
	case lacking > 0:
		return fmt.Sprintf("its mean leaves out %d of %d runs, which have no value", lacking, s.Summary.Finished), false
	}
	return "", false
}

func controlRemark(overControl Sample) string {
	const text = "it is not shown to do better than its control, an agent taught an unrelated language"
	if overControl.Mean() > rounding {
		return text + "; it is ahead on average, so more replicates may show it"
	}
	return text
}

// order sorts standings, best first. Those listed last follow, by how far they are ahead of any
// control, and those with no score end the list.
func (c Criterion) order(a, b Standing) int {
	switch {
	case a.tier() != b.tier() || a.Score.N == 0:
		return a.tier() - b.tier()
	case a.Last && c.Question == Learning:
		return cmp.Compare(b.LeadOverControl(), a.LeadOverControl())
	case c.Lowest:
		return cmp.Compare(a.Score.Mean(), b.Score.Mean())
	}
	return cmp.Compare(b.Score.Mean(), a.Score.Mean())
}

func (s Standing) tier() int {
	switch {
	case s.Score.N == 0:
		return 2
	case s.Last:
		return 1
	}
	return 0
}
