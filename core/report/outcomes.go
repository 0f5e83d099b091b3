package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// outcomes describes how the most telling columns came out, where there is no contest to report.
func (s *Study) outcomes() (sentences []string) {
	columns := slices.DeleteFunc(slices.Clone(s.columns), func(column string) bool { return !slices.Contains(mainScores, s.score(column)) })
	columns = s.byInterest(slices.Concat(columns, s.measures(), s.grammars()))
	if len(columns) == 0 {
		return nil
	}
	top, x := columns[0], widest(numeric(s.factors))
	groups := groupBy(without(s.factors, x), s.having(top))
	switch {
	case s.isGrammar(top) && len(s.all) <= fewConditions:
		return s.commonestGrammars()
	case x != nil && len(groups) <= fewConditions:
		for _, g := range groups {
			sentences = append(sentences, s.sentence(without(s.factors, x), g.conditions[0], s.subject(top)+" "+s.trend(top, x, g.conditions)))
		}
	case len(s.all) <= fewLines:
		columns = columns[:min(len(columns), max(1, 5-len(s.all)))]
		for c := range s.all {
			var clauses []string
			for _, column := range columns {
				if s.Summaries[c].Place(column) >= 0 {
					clauses = append(clauses, s.subject(column)+" "+s.change(column, c))
				}
			}
			if clauses != nil {
				sentences = append(sentences, s.sentence(s.factors, c, strings.Join(clauses, "; ")))
			}
		}
	default:
		for _, column := range columns[:min(len(columns), 3)] {
			sentences = append(sentences, s.extremes(column))
		}
	}
	return sentences
}

// having returns the conditions that have a value for a column.
func (s *Study) having(column string) []int {
	return slices.DeleteFunc(slices.Clone(s.all), func(c int) bool { return s.Summaries[c].Place(column) < 0 })
}

// sentence says something of a condition, which some factors name.
func (s *Study) sentence(factors []*factor, condition int, claim string) string {
	var where []string
	if slices.Contains(factors, s.learners) {
		where = append(where, "for "+s.learners.level(condition))
	}
	if swept := without(factors, s.learners); len(swept) > 0 {
		where = append(where, "with "+describe(swept, condition))
	}
	if where != nil {
		claim = strings.Join(where, " ") + ", " + claim
	}
	return capital(claim) + "."
}

func (s *Study) subject(column string) string {
	switch {
	case s.score(column) != "":
		return "the probe " + column
	case s.isGrammar(column):
		return "the share of grammar " + strings.TrimPrefix(column, grammarPrefix)
	}
	return s.spoken(column)
}

// change is the course of a column in one condition.
func (s *Study) change(column string, condition int) string {
	summary := s.Summaries[condition]
	at := summary.Place(column)
	text := "is " + estimate(summary.Last[at])
	if summary.FirstAt[at] < summary.LastAt[at] {
		text = fmt.Sprintf("goes from %s to %s", number(summary.First[at].Mean()), estimate(summary.Last[at]))
	}
	if baseline := summary.Of("topographic_baseline"); column == "topographic_similarity" && baseline.N > 0 {
		text += " (chance reaches " + number(baseline.Mean()) + ")"
	}
	return text
}

// trend follows a column along a swept number, and says where it makes half of any large change.
func (s *Study) trend(column string, x *factor, conditions []int) string {
	conditions = x.sorted(conditions)
	first, last := conditions[0], conditions[len(conditions)-1]
	start, end := s.Summaries[first].Of(column), s.Summaries[last].Of(column)
	text := fmt.Sprintf("goes from %s to %s as %s goes from %s to %s", estimate(start), estimate(end), x.name, x.level(first), x.level(last))
	if !slices.ContainsFunc(conditions, func(c int) bool { return estimate(s.Summaries[c].Of(column)) != estimate(start) }) {
		return fmt.Sprintf("stays at %s as %s goes from %s to %s", estimate(start), x.name, x.level(first), x.level(last))
	}
	change := end.Mean() - start.Mean()
	if size := max(change, -change); size > start.Margin()+end.Margin() && size > 0.1 {
		at := slices.IndexFunc(conditions, func(c int) bool { return (s.Summaries[c].Of(column).Mean()-start.Mean())/change > 0.5 })
		text += fmt.Sprintf(", passing half-way between %s and %s", x.level(conditions[at-1]), x.level(conditions[at]))
	}
	return text
}

func (s *Study) extremes(column string) string {
	conditions := s.having(column)
	byMean := func(a, b int) int {
		return cmp.Compare(s.Summaries[a].Of(column).Mean(), s.Summaries[b].Of(column).Mean())
	}
	value := func(c int) string { return estimate(s.Summaries[c].Of(column)) + " (" + s.label(c) + ")" }
	return fmt.Sprintf("%s ranges from %s to %s.", capital(s.subject(column)), value(slices.MinFunc(conditions, byMean)), value(slices.MaxFunc(conditions, byMean)))
}

func (s *Study) commonestGrammars() (sentences []string) {
	grammars := slices.DeleteFunc(slices.Clone(s.columns), func(column string) bool { return !s.isGrammar(column) })
	for c, summary := range s.Summaries {
		column := slices.MaxFunc(grammars, func(a, b string) int { return cmp.Compare(summary.Of(a).Mean(), summary.Of(b).Mean()) })
		if share := summary.Of(column); share.N > 0 {
			sentences = append(sentences, s.sentence(s.factors, c, fmt.Sprintf("grammar %s ends with the largest share, %s", strings.TrimPrefix(column, grammarPrefix), estimate(share))))
		}
	}
	return sentences
}
