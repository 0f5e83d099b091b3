package kernel

import (
	"math"
	"slices"

	"github.com/tphakala/simd/f32"
)

// leastLogit keeps odds, and the gradients made of them, clear of subnormal numbers, which slow
// some processors a hundredfold.
const leastLogit = -60

// A Softmax turns rows of logits into probabilities. Its zero value is ready for use.
type Softmax struct {
	// Odds holds each probability over the greatest in its row.
	Odds                        Matrix
	logits, partialSums, totals Matrix
}

// Of computes the softmax of each row of start + a·b.
func (s *Softmax) Of(start, a, b Matrix) {
	s.logits.Resize(a.Rows, b.Cols)
	s.Odds.Resize(a.Rows, b.Cols)
	s.partialSums.Resize(a.Rows, min(b.Cols, mostPartialSums))
	s.totals.Resize(a.Rows, 1)
	Multiply(s.logits, start, a, b)
	for i := range a.Rows {
		row := s.logits.PaddedRow(i)
		odds := s.Odds.PaddedRow(i)
		f32.AddScalar(row, row, -f32.Max(row[:b.Cols]))
		f32.Clamp(odds, row, leastLogit, 0)
		f32.ExpInPlace(odds)
		sumPieces(s.partialSums.Row(i), odds[:b.Cols])
	}
	Multiply(s.totals, Zero, s.partialSums, ones(s.partialSums.Cols))
}

// mostPartialSums bounds the terms of a total that are added one at a time, which is slow.
const mostPartialSums = 256

// sumPieces sets sums[i] to the sum of each element of a row whose place, modulo len(sums), is i. Neither need be
// whole vectors, as a single addition rounds alike in a scalar tail.
func sumPieces(sums, row []float32) {
	copy(sums, row)
	for piece := range slices.Chunk(row[len(sums):], len(sums)) {
		f32.Add(sums, sums, piece)
	}
}

// Total returns the sum of the odds in row i.
func (s *Softmax) Total(i int) float32 { return s.totals.Row(i)[0] }

// LogProb returns the natural log of probability j in row i.
func (s *Softmax) LogProb(i, j int) float64 {
	return float64(s.logits.Row(i)[j]) - math.Log(float64(s.Total(i)))
}
