package report

import (
	"slices"
	"strings"

	"patois/core/report/table"
)

// terminalRows bounds a table in a terminal, and terminalPartRows one of groups or of kinds.
const (
	terminalRows     = 60
	terminalPartRows = 12
)

// SummaryText is what a terminal shows after a run: how each measure ended, any invasions and crosses,
// the answers of the rankings, and the notes.
func (a *Analysis) SummaryText() string {
	finding := a.rankingFinding(a.hasRivals())
	if a.Comparisons != nil && a.hasRivals() {
		finding = append(finding, "patois compare shows the ranking.")
	}
	return joinBlocks(a.measuresText(), a.contestText(), paragraphText(finding), notesText(a.otherNotes()))
}

// ComparisonText is what a terminal shows of a comparison: the answers, and then the tables that they
// rest on. With nothing to compare, the measures take the place of those.
func (a *Analysis) ComparisonText() string {
	finding := append(a.invasionFinding(), a.rankingFinding(true)...)
	var tables []table.Table
	for i, comparison := range a.Comparisons {
		finding = append(finding, a.probeWarnings(ofProbe(a.mainScores, comparison.Criterion.Declared.Probe))...)
		tables = append(tables, a.rankingTables(i, terminalRows)...)
	}
	body := tableText(tables)
	if a.Comparisons == nil && a.Invasions == nil {
		body = a.measuresText()
	}
	notes := notesText(a.otherNotes())
	return joinBlocks(table.Paragraph(a.Name), paragraphText(finding), body, a.contestText(), notes)
}

// measuresText has how the measures ended in the whole population, and then in any parts.
func (a *Analysis) measuresText() string {
	tables := mapEach(a.divisions(), func(d division) table.Table { return a.partTable(d, terminalPartRows) })
	return joinBlocks(a.terminalOverview().String(), tableText(tables))
}

// contestText has the tables of invasions, of cross-learnability and of consensus, where there are any.
func (a *Analysis) contestText() string {
	tables := slices.Concat(a.invasionTables(terminalRows), a.crossTables())
	return tableText(append(tables, a.consensusTable(terminalRows)))
}

func notesText(notes []string) string {
	paragraphs := mapEach(notes, func(note string) string { return table.Paragraph("Note: " + note) })
	return strings.Join(paragraphs, "")
}

func paragraphText(paragraphs []string) string {
	return joinBlocks(mapEach(paragraphs, table.Paragraph)...)
}

func tableText(tables []table.Table) string {
	return joinBlocks(mapEach(filter(tables, hasRows), table.Table.String)...)
}

func hasRows(t table.Table) bool { return t.Rows != nil }

// joinBlocks puts an empty line between blocks of lines, and leaves out those that are empty.
func joinBlocks(blocks ...string) string {
	return strings.Join(filter(blocks, func(block string) bool { return block != "" }), "\n")
}
