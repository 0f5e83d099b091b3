package report

import (
	"fmt"
	"slices"

	"patois/core/record"
	"patois/core/report/figure"
	"patois/core/statistics"
)

// maxDistributions bounds the conditions in which one gene's distribution is drawn.
const maxDistributions = 12

// sumsUpGene reports whether a column is a gene's mean or, if it has none, its mean position.
func (a *Analysis) sumsUpGene(column record.Column) bool {
	if column.Gene == "" || statistics.IsValueShare(column) {
		return false
	}
	return column.Measure == statistics.GeneMean || a.find(statistics.MeanOf(column.Gene)).Name == ""
}

// geneOf returns a condition's gene of some name. Its values are nil if there is none.
func (a *Analysis) geneOf(condition int, name string) record.Gene {
	for _, gene := range a.Conditions[condition].Genes {
		if gene.Name == name {
			return gene
		}
	}
	return record.Gene{}
}

// geneSection draws how the distribution of each inherited setting moves.
func (a *Analysis) geneSection() section {
	sec := section{Title: "Inherited settings"}
	columns := filter(a.columns, a.sumsUpGene)
	for _, column := range columns {
		conditions := filter(a.all, func(c int) bool { return a.geneOf(c, column.Gene).Values != nil })
		drawn := statistics.Thin(conditions, min(maxDistributions, maxFigures/len(columns)))
		for _, c := range drawn {
			sec.Figures = append(sec.Figures, a.distributionFigures(c, a.geneOf(c, column.Gene))...)
		}
		if len(drawn) < len(conditions) {
			sec.Text = a.spreadText()
		}
	}
	return sec
}

// distributionFigures has the figure of a gene in one condition, unless it has no course there.
func (a *Analysis) distributionFigures(condition int, gene record.Gene) []*pageFigure {
	summary := a.Summaries[condition]
	courses := a.history(condition).Courses
	positions := statistics.Find(summary.Columns, statistics.PositionOf(gene.Name))
	if courses == nil || len(courses[positions]) < 2 {
		return nil
	}
	chart := figure.Distribution{
		Title:   describe(a.factors, condition),
		X:       generationAxis,
		Y:       spaced(gene.Name),
		Values:  gene.Values,
		Mean:    a.fillLine(figure.Series{}, courses[positions], statistics.SingleRuns),
		Changes: a.scheduled([]int{condition}),
	}
	for i, column := range summary.Columns {
		if column.Gene == gene.Name && column.OfWhole() && statistics.IsValueShare(column) {
			shares := mapEach(courses[i], func(m statistics.Moment) float64 { return m.Sample.Mean() })
			chart.Shares = append(chart.Shares, shares)
		}
	}

	f := &pageFigure{Name: gene.Name + "-distribution-" + chart.Title}
	f.Caption = fmt.Sprintf("the share of agents with each value of %s, by generation.", gene.Key)
	if chart.BandSize() > 1 {
		f.addToCaption(fmt.Sprintf("A band adds up %d values.", chart.BandSize()))
	}
	if summary.Finished > 1 {
		chart.Endings = summary.Endings[gene.Name].Nearest
		f.addToCaption(fmt.Sprintf("The shading and the thick line are means of %d runs. "+
			"Thin lines are the first %d runs, and the bars count where all of them end.",
			summary.Finished, len(chart.Mean.Runs)))
	}
	f.addToCaption(changesCaption(chart.Changes)...)
	f.chart = chart
	return []*pageFigure{f}
}

// geneCautions says what the numbers of a gene's column stand for, and what their mean hides.
func (a *Analysis) geneCautions(column record.Column) []string {
	return slices.Concat(a.positionNote(column), a.splitWarning(column))
}

// positionNote names the first and the last value behind a column of positions, if all conditions have the same.
func (a *Analysis) positionNote(column record.Column) []string {
	lists := mapEach(a.having(column), func(c int) []string { return a.geneOf(c, column.Gene).Values })
	lists = slices.CompactFunc(lists, slices.Equal)
	if column.Measure != statistics.GenePosition || len(lists) != 1 {
		return nil
	}
	last := len(lists[0]) - 1
	return []string{fmt.Sprintf("Position 0 of %s is %s, and position %d is %s.",
		column.Gene, shorten(lists[0][0]), last, shorten(lists[0][last]))}
}

// geneWarnings has the cautions of every gene.
func (a *Analysis) geneWarnings() []string {
	return slices.Concat(mapEach(filter(a.columns, a.sumsUpGene), a.geneCautions)...)
}

// splitWarning says where a gene's runs go to opposite ends, if they do.
func (a *Analysis) splitWarning(column record.Column) []string {
	conditions := filter(a.all, func(c int) bool { return a.Summaries[c].Endings[column.Gene].Split() })
	if conditions == nil {
		return nil
	}
	endings := a.Summaries[conditions[0]].Endings[column.Gene]
	counts := fmt.Sprintf("of %d runs, %d end in the first third of its range and %d in the last",
		endings.Runs(), endings.First, endings.Last)
	where := ""
	if len(conditions) > 1 {
		where = fmt.Sprintf(", in %d of the %d conditions", len(conditions), len(a.all))
	}
	return []string{fmt.Sprintf("The mean of %s hides that runs go to opposite ends%s. %s",
		column.Gene, where, a.sentence(a.factors, conditions[0], counts))}
}
