package statistics

import (
	"math"

	"patois/core/record"
)

// The measures of a gene's columns.
const (
	GenePosition = "position"
	GeneMean     = "mean"
	geneShare    = "share"
)

// PositionOf returns what [Find] needs to find the mean position of a gene.
func PositionOf(gene string) record.Column { return record.Column{Gene: gene, Measure: GenePosition} }

// MeanOf returns what [Find] needs to find the mean value of a gene.
func MeanOf(gene string) record.Column { return record.Column{Gene: gene, Measure: GeneMean} }

// IsValueShare reports whether a column is the share of one value of a gene.
func IsValueShare(column record.Column) bool { return column.Gene != "" && column.Measure == geneShare }

// Endings counts, for each value of a gene, the runs whose last mean position is nearest to it.
type Endings []int

func newEndings(genes []record.Gene) map[string]Endings {
	endings := map[string]Endings{}
	for _, gene := range genes {
		endings[gene.Name] = make(Endings, len(gene.Values))
	}
	return endings
}

// addEndings counts the last row of a run.
func (s *Summary) addEndings(values row) {
	for gene, endings := range s.Endings {
		position := values.at(Find(s.Columns, PositionOf(gene)))
		if !math.IsNaN(position) {
			endings[int(math.Round(position))]++
		}
	}
}

// Thirds counts the runs that end in the first third of the values, between, and in the last third.
func (e Endings) Thirds() (first, middle, last int) {
	third := (len(e) + 1) / 3
	for position, runs := range e {
		switch {
		case position < third:
			first += runs
		case position >= len(e)-third:
			last += runs
		default:
			middle += runs
		}
	}
	return first, middle, last
}

// Split reports whether the first third and the last each have more runs than the middle, and at least
// a tenth of all. Their mean then describes few of them.
func (e Endings) Split() bool {
	first, middle, last := e.Thirds()
	fewer := min(first, last)
	return fewer > middle && 10*fewer >= first+middle+last
}
