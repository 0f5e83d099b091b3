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

// Endings counts runs by the last mean position of a gene.
type Endings struct {
	// Nearest counts them by the value that they are nearest to.
	Nearest []int
	// First, Middle and Last count them by thirds of the way from the first value to the last.
	First, Middle, Last int
}

func newEndings(genes []record.Gene) map[string]Endings {
	endings := map[string]Endings{}
	for _, gene := range genes {
		endings[gene.Name] = Endings{Nearest: make([]int, len(gene.Values))}
	}
	return endings
}

// addEndings counts the last row of a run.
func (s *Summary) addEndings(values row) {
	for gene, endings := range s.Endings {
		position := values.at(Find(s.Columns, PositionOf(gene)))
		if !math.IsNaN(position) {
			endings.add(position)
			s.Endings[gene] = endings
		}
	}
}

func (e *Endings) add(position float64) {
	e.Nearest[int(math.Round(position))]++
	third := float64(len(e.Nearest)-1) / 3
	switch {
	case position < third:
		e.First++
	case position > 2*third:
		e.Last++
	default:
		e.Middle++
	}
}

// Runs counts them all.
func (e Endings) Runs() int { return e.First + e.Middle + e.Last }

// Split reports whether the first third and the last each have more runs than the middle, and at least
// a tenth of all. Their mean then describes few of them.
func (e Endings) Split() bool {
	fewer := min(e.First, e.Last)
	return fewer > e.Middle && 10*fewer >= e.Runs()
}
