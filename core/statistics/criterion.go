package statistics

import (
	"cmp"
	"slices"

	"patois/core/record"
)

// A Choice is what a user asks of the ranking. The zero Choice asks for the default.
type Choice struct {
	// By names a column, in the place of the scenario's own choice or the default.
	By string
	// Reverse turns round the order of a chosen column.
	Reverse bool
	// Learners picks among the learners that the results hold. With none, all are ranked.
	Learners []string
}

// Includes reports whether a learner is among those picked.
func (c Choice) Includes(learner string) bool {
	return len(c.Learners) == 0 || slices.Contains(c.Learners, learner)
}

// A Question is what a ranking answers. It is empty for a column that only has an order.
type Question string

// The questions.
const (
	Learning Question = "who learns the language"
	Keeping  Question = "who keeps it"
)

// A Criterion says what learners are ranked by.
type Criterion struct {
	Column string `json:"column"`
	// Lowest puts the lowest score first.
	Lowest bool `json:"lowest_first"`
	// With a Question, the score has a floor of 0, and a winner must be clearly above it.
	Question Question `json:"question,omitempty"`
	// Declared is the column's declaration.
	Declared record.Column `json:"-"`
	// Unmeasured names the columns that the ranking needs and the results lack. With any, there is no ranking.
	Unmeasured []string `json:"-"`
}

// Measured reports whether the results have all that the criterion needs.
func (c Criterion) Measured() bool { return c.Unmeasured == nil }

// Criteria returns what to rank by, in order, whether it is measured or not. It needs no runs.
//
// A chosen column is the only criterion. The default is generalisation and then, if there is a language
// to keep and a generation to keep it, retention. A mix has no default: its learners meet in an invasion.
// A group that has no language to start from, and may have no children, is ranked by how well it agrees.
func Criteria(m *record.Manifest, choice Choice) []Criterion {
	columns := m.Columns()
	chosen := cmp.Or(choice.By, m.RankBy)
	switch {
	case chosen != "":
		return []Criterion{newCriterion(columns, chosen, choice.Reverse)}
	case slices.ContainsFunc(m.Conditions, isMix):
		return nil
	case !slices.ContainsFunc(m.Conditions, testsLearning):
		return []Criterion{newCriterion(columns, "coherence", false)}
	case slices.ContainsFunc(m.Conditions, passesOnLanguage):
		retention := newCriterion(columns, Retention, false)
		if !columns.Has(Overacceptance) { // without it, a learner could win by accepting everything
			retention.Unmeasured = append(retention.Unmeasured, Overacceptance)
		}
		return []Criterion{newCriterion(columns, Generalisation, false), retention}
	}
	return []Criterion{newCriterion(columns, Generalisation, false)}
}

func isMix(c record.Condition) bool { return len(c.Founders) > 1 }

// testsLearning is false of a group that only makes up a language among its members.
func testsLearning(c record.Condition) bool {
	isChain := c.Founders[c.Learner] == 1
	return c.Source.IsLanguage() || isChain || !c.Closed && c.Source != record.FromNothing
}

func passesOnLanguage(c record.Condition) bool { return c.Source.IsLanguage() && c.Generations > 0 }

func newCriterion(columns record.Columns, name string, reverse bool) Criterion {
	at := columns.Index(name)
	if at < 0 {
		return Criterion{Column: name, Unmeasured: []string{name}}
	}
	c := Criterion{Column: name, Declared: columns[at], Lowest: columns[at].Better == record.Lower}
	switch {
	case reverse:
		c.Lowest = !c.Lowest
	case Is(Whole(c.Declared), Generalisation):
		c.Question = Learning
	case Is(Whole(c.Declared), Retention):
		c.Question = Keeping
	}
	return c
}

// generation returns the one in which the learners of a point are ranked.
//
// Given a language, generalisation and perplexity are the founders': only they are tested on the same
// sentences under every learner. Any other column with no floor counts in the last generation that has it.
func (c Criterion) generation(rivals []Summary) int {
	onUnheard := Is(Whole(c.Declared), Generalisation) || Is(Whole(c.Declared), "perplexity")
	if onUnheard && rivals[0].Source.IsLanguage() {
		return 0
	}
	latest := -1
	for _, s := range rivals {
		at := s.Place(c.Column)
		if at >= 0 {
			latest = max(latest, s.LastAt[at])
		}
	}
	if latest < 0 || HasFloor(c.Declared) {
		return rivals[0].Generations
	}
	return latest
}
