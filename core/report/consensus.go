package report

import (
	"fmt"
	"slices"

	"patois/core/report/figure"
	"patois/core/report/table"
	"patois/core/statistics"
)

// consensusTable returns how long each closed group took to agree, in at most so many rows.
func (a *Analysis) consensusTable(rows int) table.Table {
	t := keyedTable(a.factors, "runs that agreed", "generation")
	t.Title = "Time to consensus: the first recorded generation in which all agents had one grammar."
	for _, c := range statistics.Thin(a.Consensuses, rows) {
		agreed := fmt.Sprintf("%d of %d", c.Reached, c.Finished)
		t.Add(keyedRow(a.factors, c.Summary.Index, agreed, estimate(c.Generation))...)
	}
	unfinished := func(c statistics.Consensus) bool { return c.Reached < c.Finished }
	if slices.ContainsFunc(a.Consensuses, unfinished) {
		t.Notes = append(t.Notes, "There is a mean only where every run agreed. The others may need more generations.")
	}
	t.Notes = append(t.Notes, onlyInJSON(len(a.Consensuses)-rows)...)
	return t
}

func (a *Analysis) consensusFinding() []string {
	var sentences []string
	for _, c := range statistics.Thin(a.Consensuses, fewConditions) {
		claim := fmt.Sprintf("%d of %s came to a consensus", c.Reached, Plural(c.Finished, "run"))
		if c.Generation.N > 0 {
			claim += ", in generation " + estimate(c.Generation)
		}
		sentences = append(sentences, a.sentence(a.factors, c.Summary.Index, claim))
	}
	return sentences
}

func (a *Analysis) consensusSection() section {
	sec := section{Title: "Time to consensus", Tables: []table.Table{a.consensusTable(pageRows)}}
	if len(a.Consensuses) < 2 {
		return sec
	}
	times := a.newQuantity("", figure.Simulated)
	for _, c := range a.Consensuses {
		times.points[c.Summary.Index] = point(0, c.Generation)
	}
	sec.Figures = a.across(spread{
		name:       "consensus",
		axis:       figure.Axis{Label: "generation of consensus"},
		when:       "where every run agreed",
		quantities: []quantity{times},
	})
	return sec
}
