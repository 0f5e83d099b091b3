package report

import (
	"fmt"
	"maps"
	"slices"

	"patois/core/record"
	"patois/core/report/figure"
	"patois/core/report/table"
	"patois/core/results"
	"patois/core/statistics"
)

const (
	// maxParts bounds the parts in a table or a figure, which leaves a colour for the whole population.
	maxParts = figure.Colours - 1
	// wholeLabel names the whole population among its parts.
	wholeLabel = "all agents"
)

// A division is the population's groups, or its fixed kinds.
type division struct {
	// noun is "group" or "kind".
	noun string
	// parts has an even spread of the count that there are.
	parts []statistics.Part
	count int
}

func (a *Analysis) hasFixedKinds() bool {
	return slices.ContainsFunc(a.Conditions, func(c record.Condition) bool { return c.FixedKinds })
}

// divisions returns those into more than one part.
func (a *Analysis) divisions() []division {
	var groups, kinds []string
	for _, c := range a.Conditions {
		groups = append(groups, c.Groups...)
		if c.FixedKinds {
			kinds = append(kinds, slices.Sorted(maps.Keys(c.Founders))...)
		}
	}
	all := []division{
		newDivision("group", groups, func(name string) statistics.Part { return statistics.Part{Group: name} }),
		newDivision("kind", kinds, func(name string) statistics.Part { return statistics.Part{Kind: name} }),
	}
	return filter(all, func(d division) bool { return d.count > 1 })
}

// newDivision takes the names of its parts, with any repeats.
func newDivision(noun string, names []string, partOf func(name string) statistics.Part) division {
	names = unique(names)
	return division{noun, mapEach(statistics.Thin(names, maxParts), partOf), len(names)}
}

// columnsOf returns each part's column like one of the whole population. That of a part with no value
// is the zero column.
func (a *Analysis) columnsOf(d division, whole record.Column) record.Columns {
	return mapEach(d.parts, func(part statistics.Part) record.Column { return a.find(part.Column(whole)) })
}

// takenByPart returns those of the whole population's columns that some part has too.
func (a *Analysis) takenByPart(d division, columns record.Columns) record.Columns {
	return filter(columns, func(whole record.Column) bool {
		return slices.ContainsFunc(a.columnsOf(d, whole), func(c record.Column) bool { return c.Name != "" })
	})
}

// partTable has how each measure ended in each part, in at most so many rows.
func (a *Analysis) partTable(d division, rows int) table.Table {
	t := keyedTable(a.factors, mapEach(d.parts, statistics.Part.Name)...)
	t.Header = slices.Insert(t.Header, 0, "")
	t.Labels++
	t.Title = fmt.Sprintf("Each %s, when last measured.", d.noun)
	conditions := statistics.Thin(a.all, rows)
	isScore := func(column record.Column) bool { return column.Probe == "" || column.Unit != record.Items }
	columns := a.takenByPart(d, filter(a.tabulated(), isScore))
	shown := a.mostInteresting(columns, rows/len(conditions))
	for _, whole := range shown {
		ofParts := a.columnsOf(d, whole)
		for _, c := range conditions {
			cells := mapEach(ofParts, func(column record.Column) string {
				return overviewCell(a.Summaries[c], column, false)
			})
			if slices.Max(cells) != "" {
				t.Add(slices.Insert(keyedRow(a.factors, c, cells...), 0, a.heading(whole))...)
			}
		}
	}
	t.Notes = leftOutNote(results.SummaryFile+" has",
		leftOut{len(a.all) - len(conditions), "condition"},
		leftOut{len(columns) - len(shown), "measure"},
		leftOut{d.count - len(d.parts), d.noun})
	return t
}

// partSection has a division's table, and figures of the measures with a line for each part.
func (a *Analysis) partSection(d division) section {
	sec := section{Title: "By " + d.noun, Tables: []table.Table{a.partTable(d, pageRows)}}
	columns := a.drawnByPart(d)
	if len(columns) == 0 {
		return sec
	}
	conditions := statistics.Thin(a.all, min(maxPanels, maxFigures/len(columns)))
	for _, whole := range columns {
		if a.sweepsNumber() {
			sec.Figures = append(sec.Figures, a.partEndingFigures(d, whole)...)
		}
		for _, c := range conditions {
			sec.Figures = append(sec.Figures, a.partCourseFigures(d, whole, c)...)
		}
	}
	if len(conditions) < len(a.all) {
		sec.Text = a.spreadText()
	}
	return sec
}

// drawnByPart returns the whole population's columns that a division's section draws.
func (a *Analysis) drawnByPart(d division) record.Columns {
	grammars := filter(a.grammars(), func(grammar record.Column) bool { return !a.isRedundant(grammar) })
	return head(a.takenByPart(d, slices.Concat(a.measures(), a.mainScores, grammars)), maxFigures)
}

// isDrawnWithParts reports whether a column needs no figure of its own, as those of the parts have all of it.
func (a *Analysis) isDrawnWithParts(column record.Column) bool {
	draws := func(d division) bool { return a.drawnByPart(d).Has(column.Name) }
	return len(a.all) == 1 && slices.ContainsFunc(a.divisions(), draws)
}

// partCourseFigures has the figure of a column over one condition's generations, unless it has no course.
func (a *Analysis) partCourseFigures(d division, whole record.Column, condition int) []*pageFigure {
	series := a.courseSeries(condition, whole, figure.Series{Label: wholeLabel}, 0)
	for style, column := range a.columnsOf(d, whole) {
		line := figure.Series{Label: d.parts[style].Name(), Style: 1 + style}
		series = append(series, a.courseSeries(condition, column, line, 0)...)
	}
	if series == nil {
		return nil
	}
	chart := figure.Lines{
		Title: describe(a.factors, condition), X: generationAxis, Y: a.axis(whole), Series: mergeCurves(series),
	}
	f := a.courseFigure(whole.Name+"-by-"+d.noun, chart, []int{condition})
	f.addToCaption(a.cautions(whole)...)
	if d.count > len(d.parts) {
		f.addToCaption(fmt.Sprintf("It shows %d of the %s.", len(d.parts), Plural(d.count, d.noun)))
	}
	return []*pageFigure{f}
}

// partEndingFigures draws how a column ended in each part, across the conditions.
func (a *Analysis) partEndingFigures(d division, whole record.Column) []*pageFigure {
	p := spread{name: whole.Name + "-by-" + d.noun, axis: a.axis(whole)}
	p.quantities = append(p.quantities, a.ending(whole, wholeLabel))
	for i, column := range a.columnsOf(d, whole) {
		p.quantities = append(p.quantities, a.ending(column, d.parts[i].Name()))
	}
	return statistics.Thin(a.across(p), 2)
}
