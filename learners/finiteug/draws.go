package finiteug

import "math/bits"

// smallDraws takes several uniform numbers below n from one random 64-bit word.
type smallDraws struct {
	n uint64
	// perWord is how many draws one word gives.
	perWord int
}

// usedBits is the most bits of a word that its draws use between them. So their joint distribution is
// within 2^-22 of uniform.
const usedBits = 42

func newSmallDraws(n uint64) smallDraws {
	d := smallDraws{n: n, perWord: 1}
	outcomes := float64(n)
	for d.perWord < usedBits && outcomes*float64(n) <= 1<<usedBits {
		outcomes *= float64(n)
		d.perWord++
	}
	return d
}

// next returns a draw, and the word for the draw after it: the high and low halves of word × n.
func (d smallDraws) next(word uint64) (draw, rest uint64) { return bits.Mul64(word, d.n) }
