package statistics

import (
	"fmt"
	"slices"
	"strings"

	"patois/core/scenario"
)

// A Criterion says what learners are ranked by.
type Criterion struct {
	// The score is Column, less Penalty if there is one. Only the default has a penalty, and only
	// it lists a cheat last.
	Column  string `json:"column"`
	Penalty string `json:"minus,omitempty"`
	// Lowest puts the lowest score first.
	Lowest bool `json:"lowest_first"`
}

func (c Criterion) String() string {
	if c.Penalty != "" {
		return c.Column + " − " + c.Penalty
	}
	return c.Column
}

// DefaultCriterion is learnability − overacceptance, given the columns measured and the most
// generations run. Where there are only founders, the source stands in for the parent.
func DefaultCriterion(columns []string, generations int) (Criterion, error) {
	c := Criterion{Column: "learnability", Penalty: "overacceptance"}
	if generations == 0 {
		c.Column = "source_recall"
	}
	missing := slices.DeleteFunc([]string{c.Column, c.Penalty, "diversity"}, func(name string) bool { return slices.Contains(columns, name) })
	if len(missing) > 0 {
		return c, fmt.Errorf("the default ranking needs measures that the scenario leaves out: %s", strings.Join(missing, ", "))
	}
	return c, nil
}

// costs ends the names of the columns in which less is better.
var costs = []string{"overacceptance", "loss", "rules", "grammar_size", "wrong_structure", "substitution", "rival", "tied", "bad_accepted", "unknown_words"}

// ColumnCriterion ranks by one of the columns measured.
func ColumnCriterion(columns []string, column string) (Criterion, error) {
	if !slices.Contains(columns, column) {
		return Criterion{}, fmt.Errorf("there is no column %q%s", column, scenario.Suggest(column, columns))
	}
	ending := strings.TrimSuffix(column[strings.LastIndex(column, ".")+1:], "_unseen")
	return Criterion{Column: column, Lowest: slices.Contains(costs, ending)}, nil
}
