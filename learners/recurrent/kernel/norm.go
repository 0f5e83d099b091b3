package kernel

import (
	"math"

	"github.com/tphakala/simd/f32"
)

// Squares sums the squares of a long vector, piece by piece. Pieces that are all zeros may be left out,
// with no change in the result.
type Squares struct {
	// sums[i] takes each element whose place, modulo len(sums), is i.
	sums [128]float32
}

// Add takes the next piece, which starts at that place in the vector.
func (s *Squares) Add(piece []float32, place int) {
	sums := s.sums[place%len(s.sums):]
	for len(piece) > 0 {
		f32.MulAdd(sums, piece, piece)
		piece = piece[min(len(sums), len(piece)):]
		sums = s.sums[:]
	}
}

// Root returns the vector's Euclidean length.
func (s *Squares) Root() float64 {
	total := 0.0
	for _, sum := range s.sums {
		total += float64(sum)
	}
	return math.Sqrt(total)
}

// Norm returns the Euclidean length of x.
func Norm(x []float32) float64 {
	var squares Squares
	squares.Add(x, 0)
	return squares.Root()
}
