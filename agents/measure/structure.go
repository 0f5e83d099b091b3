package measure

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"patois/agents"
	"patois/learners"
)

// mostCompared is the most items whose pairs structure compares. Of a larger set it draws so many.
const mostCompared = 1000

// structure is the Mantel z-score of the forms' normalised edit distances against the meanings' distances.
func structure(sets labSets) float64 {
	if len(sets.output) < 3 || sets.output[0].Meaning == "" {
		return math.NaN()
	}
	lexicon := learners.AppendPicked(nil, sets.output, agents.Choose(mostCompared, len(sets.output), sets.seed))
	features := featuresOf(lexicon)
	spellings := spell(lexicon)
	n := len(lexicon)
	meanings := standardise(n, func(i, j int) float64 { return float64(countDifferences(features[i], features[j])) })
	forms := standardise(n, func(i, j int) float64 { return normalisedDistance(spellings[i], spellings[j]) })
	return mantelScore(meanings, forms)
}

// standardDistances are those of all pairs of some items, centred and scaled so that their squares sum to 1.
type standardDistances struct {
	pairs []float64
	// totals has, for each item, the sum over its pairs.
	totals []float64
}

// standardise returns those of n items. They are NaN if all pairs are equally far apart.
func standardise(n int, distance func(i, j int) float64) standardDistances {
	pairs := make([]float64, 0, n*(n-1)/2)
	for i := range n {
		for j := range i {
			pairs = append(pairs, distance(i, j))
		}
	}
	floats.AddConst(-pairs[0], pairs) // so that equal distances leave no rounding error
	floats.AddConst(-floats.Sum(pairs)/float64(len(pairs)), pairs)
	floats.Scale(1/floats.Norm(pairs, 2), pairs)
	totals := make([]float64, n)
	next := 0
	for i := range n {
		for j := range i {
			totals[i] += pairs[next]
			totals[j] += pairs[next]
			next++
		}
	}
	return standardDistances{pairs, totals}
}

// mantelScore returns Pearson's correlation of two distances, in standard deviations of that correlation
// over every way to pair the items. Its mean over them is 0, and its variance is Mantel's (1967), so no
// pairings need be drawn. The score is NaN if every pairing gives the same correlation.
func mantelScore(x, y standardDistances) float64 {
	const roundingError = 1e-12
	n := float64(len(x.totals))
	xSquares := floats.Dot(x.totals, x.totals)
	ySquares := floats.Dot(y.totals, y.totals)
	// The terms are those of two pairs that share both items, one item and none.
	variance := 2 / (n * (n - 1))
	variance += (xSquares - 2) * (ySquares - 2) / (n * (n - 1) * (n - 2))
	if n > 3 {
		variance += 4 * (xSquares - 1) * (ySquares - 1) / (n * (n - 1) * (n - 2) * (n - 3))
	}
	if variance < roundingError {
		return math.NaN()
	}
	return floats.Dot(x.pairs, y.pairs) / math.Sqrt(variance)
}
