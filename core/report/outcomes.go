package report

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"patois/core/record"
	"patois/core/statistics"
)

// outcomes describes how the most interesting columns came out, where there is no contest to report.
func (a *Analysis) outcomes() []string {
	columns := slices.Concat(a.mainScores, a.measures(), a.grammars())
	columns = a.inOrderAsked(filter(columns, func(c record.Column) bool { return a.having(c) != nil }))
	if len(columns) == 0 {
		return nil
	}
	top := columns[0]
	// A few genes are told of together with the first of the other columns.
	leading := 1 + min(2, len(filter(columns, a.sumsUpGene)))
	x := widestNumber(a.factors)
	others := without(a.factors, x)
	groups := groupBy(others, a.having(top))
	switch {
	case isGrammarShare(top) && len(a.all) <= fewConditions:
		return a.commonestGrammars()
	case x != nil && len(groups) <= fewConditions:
		return mapEach(groups, func(g group) string {
			return a.sentence(others, g.conditions[0], a.trends(head(columns, leading), x, g.conditions))
		})
	case len(a.all) <= fewLines:
		return a.changes(head(columns, max(leading, fewLines+1-len(a.all))))
	}
	return mapEach(head(columns, 3), a.extremes)
}

// sentence makes a claim about a condition, which some factors name.
func (a *Analysis) sentence(factors []*factor, condition int, claim string) string {
	var where []string
	if slices.Contains(factors, a.learners) {
		where = append(where, "for "+a.learners.level(condition))
	}
	swept := without(factors, a.learners)
	if len(swept) > 0 {
		where = append(where, "with "+describe(swept, condition))
	}
	if where != nil {
		claim = strings.Join(where, " ") + ", " + claim
	}
	return capital(claim) + "."
}

// subject names a column at the start of a claim.
func (a *Analysis) subject(column record.Column) string {
	switch {
	case column.Probe != "":
		return "the probe " + column.Name
	case isGrammarShare(column):
		return "the share of grammar " + column.Subject
	}
	return a.proseName(column)
}

// changes has a sentence for each condition, on how some columns went.
func (a *Analysis) changes(columns record.Columns) []string {
	var sentences []string
	for c, summary := range a.Summaries {
		var claims []string
		for _, column := range columns {
			if a.last(c, column).N > 0 {
				claims = append(claims, a.subject(column)+" "+change(summary, column))
			}
		}
		if claims != nil {
			sentences = append(sentences, a.sentence(a.factors, c, strings.Join(claims, "; ")))
		}
	}
	return sentences
}

// change says how a column went in one condition.
func change(s statistics.Summary, column record.Column) string {
	at := s.Place(column.Name)
	text := "is " + endingText(s, column)
	switch {
	case s.FirstAt[at] == s.LastAt[at]:
	case !s.Varies[at] && weaknessOf(s, column) == "":
		text = "stays at " + meanText(s.Last[at])
	default:
		text = fmt.Sprintf("goes from %s to %s", meanText(s.First[at]), endingText(s, column))
	}
	baseline := s.Like(statistics.Variant(column, record.Baseline))
	if baseline.N > 0 {
		text += " (chance reaches " + number(baseline.Mean()) + ")"
	}
	return text
}

// trends has the trend of each column over those of some conditions that have it.
func (a *Analysis) trends(columns record.Columns, x *factor, conditions []int) string {
	var claims []string
	for _, column := range columns {
		having := filter(conditions, func(c int) bool { return a.last(c, column).N > 0 })
		if having != nil {
			claims = append(claims, a.trend(column, x, having))
		}
	}
	return strings.Join(claims, "; ")
}

// trend follows a column along a swept number, and says where it makes half of any large change.
func (a *Analysis) trend(column record.Column, x *factor, conditions []int) string {
	conditions = x.sorted(conditions)
	first := conditions[0]
	last := conditions[len(conditions)-1]
	ending := func(c int) string { return endingText(a.Summaries[c], column) }
	if first == last {
		return fmt.Sprintf("%s ends at %s where %s", a.subject(column), ending(first), x.describe(first))
	}
	along := fmt.Sprintf("as %s goes from %s to %s", x.name, x.level(first), x.level(last))
	if !slices.ContainsFunc(conditions, func(c int) bool { return ending(c) != ending(first) }) {
		return fmt.Sprintf("%s stays at %s %s", a.subject(column), ending(first), along)
	}
	text := fmt.Sprintf("%s goes from %s to %s %s", a.subject(column), ending(first), ending(last), along)

	start := a.last(first, column)
	end := a.last(last, column)
	rise := end.Mean() - start.Mean()
	if math.Abs(rise) > max(0.1, start.Margin()+end.Margin()) {
		pastHalf := func(c int) bool { return (a.last(c, column).Mean()-start.Mean())/rise > 0.5 }
		at := slices.IndexFunc(conditions, pastHalf)
		text += fmt.Sprintf(", passing half-way between %s and %s", x.level(conditions[at-1]), x.level(conditions[at]))
	}
	return text
}

// extremes names the conditions in which a column ended lowest and highest.
func (a *Analysis) extremes(column record.Column) string {
	byMean := func(c, d int) int { return cmp.Compare(a.last(c, column).Mean(), a.last(d, column).Mean()) }
	ending := func(c int) string { return endingText(a.Summaries[c], column) + " (" + a.label(c) + ")" }
	lowest := slices.MinFunc(a.having(column), byMean)
	highest := slices.MaxFunc(a.having(column), byMean)
	return fmt.Sprintf("%s ranges from %s to %s.", capital(a.subject(column)), ending(lowest), ending(highest))
}

// commonestGrammars has a sentence for each condition, on the grammar that ends with the largest share.
func (a *Analysis) commonestGrammars() []string {
	grammars := filter(a.columns, isGrammarShare)
	var sentences []string
	for _, c := range a.all {
		commonest := slices.MaxFunc(grammars, func(g, h record.Column) int {
			return cmp.Compare(a.last(c, g).Mean(), a.last(c, h).Mean())
		})
		share := a.last(c, commonest)
		if share.N > 0 {
			claim := fmt.Sprintf("grammar %s ends with the largest share, %s", commonest.Subject, estimate(share))
			sentences = append(sentences, a.sentence(a.factors, c, claim))
		}
	}
	return sentences
}
