package measure

import (
	"context"
	"strconv"

	"gonum.org/v1/gonum/floats"

	"patois/agents"
	"patois/core/record"
)

// AddGene gives the rules' gene with that number its columns: the mean position, the mean of numbers if
// the values are those, and the share of each value. They are taken over all the agents that it concerns.
func (m *Meter) AddGene(number int, gene record.Gene, numbers []float64) {
	columns := record.Columns{{Name: gene.Name + ".position", Measure: "position", Gene: gene.Name}}
	positions := make([]float64, len(gene.Values))
	for position := range positions {
		positions[position] = float64(position)
	}
	averaged := [][]float64{positions}
	if numbers != nil {
		columns = append(columns, record.Column{Name: gene.Name + ".mean", Measure: "mean", Gene: gene.Name})
		averaged = append(averaged, numbers)
	}
	for position, value := range gene.Values {
		name := gene.Name + ".share." + strconv.Itoa(position)
		column := record.Column{Name: name, Measure: "share", Gene: gene.Name, Subject: value, Unit: record.Share}
		columns = append(columns, column)
	}
	take := func(_ context.Context, s *Survey) (Values, error) {
		values := make(Values, len(columns))
		for _, run := range s.Runs {
			counts := s.countPositions(run, number)
			total := floats.Sum(counts)
			var sums []float64
			for _, of := range averaged {
				sums = append(sums, sumOfProducts(counts, of))
			}
			for column, sum := range append(sums, counts...) {
				values[column] = append(values[column], sum/total)
			}
		}
		return values, nil
	}
	m.Add(Measure{Name: "evolve", Columns: columns, Sampling: NoSampling, Settings: number, Take: take})
}

// sumOfProducts rounds alike on every processor, which a vectorised product need not.
func sumOfProducts(a, b []float64) float64 {
	sum := 0.0
	for i := range a {
		sum += float64(a[i] * b[i])
	}
	return sum
}

// countPositions returns how many of the agents that a gene concerns have each of its values.
func (s *Survey) countPositions(run *agents.Run, number int) []float64 {
	gene := s.Genes[number]
	counts := make([]float64, gene.Values)
	for _, place := range s.part.places(s.Block, run) {
		if gene.Kinds[s.KindOf(run.Agents[place])] {
			counts[run.Positions[number][place]]++
		}
	}
	return counts
}
