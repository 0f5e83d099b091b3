package report

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"patois/core/profile"
)

// profileFinding has a paragraph for each task: its question, the learner's answer and the best built-in one's.
func profileFinding(p *profile.Profile) []string {
	return mapEach(p.Outcomes, func(o profile.Outcome) string {
		return strings.Join([]string{o.Question, ownAnswer(o), builtInAnswer(o)}, " ")
	})
}

func ownAnswer(o profile.Outcome) string {
	row := o.Own
	switch row.Status {
	case profile.CannotTake:
		return fmt.Sprintf("%s cannot take the task: %s.", row.Learner, briefRemark(row))
	case profile.Failed:
		return fmt.Sprintf("%s failed: %s.", row.Learner, briefRemark(row))
	case profile.NotReached, profile.ReachedAtOnce:
		return fmt.Sprintf("For %s, %s.", row.Learner, row.Remark)
	}
	if o.CountsSentences() {
		return fmt.Sprintf("%s needs %s.", row.Learner, numberWithInterval(o, row))
	}
	if row.Low == 0 && row.High == 0 {
		return row.Learner + " scores 0, the floor."
	}
	return fmt.Sprintf("%s scores %s, %s.", row.Learner, numberWithInterval(o, row), againstFloor(row))
}

// briefRemark returns the first line of a row's remark, which may go on with a traceback.
func briefRemark(row profile.Row) string {
	line, _, _ := strings.Cut(row.Remark, "\n")
	return strings.TrimRight(line, ".: ")
}

func numberWithInterval(o profile.Outcome, row profile.Row) string {
	if math.IsNaN(row.Low) || row.Low == row.High {
		return taskNumber(o, row)
	}
	return fmt.Sprintf("%s (%s)", taskNumber(o, row), taskInterval(o, row))
}

func againstFloor(row profile.Row) string {
	switch {
	case row.AboveFloor():
		return "above the floor"
	case row.BelowFloor():
		return "below the floor"
	}
	return "not shown to be above the floor"
}

// builtInAnswer names the built-in learner with the best mean, of those that are shown to do the task at all.
func builtInAnswer(o profile.Outcome) string {
	if o.CountsSentences() {
		reached := filter(o.BuiltIn, func(row profile.Row) bool { return row.Status == profile.Measured })
		if reached == nil {
			return "No built-in rival has a number."
		}
		best := slices.MinFunc(reached, byMean)
		return fmt.Sprintf("Of its rivals, %s needs the fewest: %s.", best.Learner, numberWithInterval(o, best))
	}
	above := filter(o.BuiltIn, profile.Row.AboveFloor)
	if above == nil {
		return "No built-in rival is shown to be above the floor."
	}
	best := slices.MaxFunc(above, byMean)
	return fmt.Sprintf("The best built-in mean above the floor is %s's: %s.", best.Learner, numberWithInterval(o, best))
}

func byMean(a, b profile.Row) int { return cmp.Compare(a.Mean, b.Mean) }
