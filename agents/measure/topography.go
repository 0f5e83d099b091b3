package measure

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/agnivade/levenshtein"
	"gonum.org/v1/gonum/floats"

	"patois/agents"
	"patois/core/record"
	"patois/learners/language"
	"patois/learners/random"
)

var forPermutations = agents.NewPurpose("permuting")

const (
	permutations = 99
	// baselineRank is the permuted value that one in twenty structureless languages exceeds.
	baselineRank = 95
)

// topographicSimilarity is how far an agent gives similar meanings similar forms.
func topographicSimilarity(m *Meter) Measure {
	const name = "topographic_similarity"
	return Measure{
		Name: name,
		Columns: record.Columns{
			{Name: name, Measure: name, Unit: record.Correlation, Better: record.Higher},
			{Name: "topographic_baseline", Measure: name, Variant: record.Baseline, Unit: record.Correlation},
		},
		Unfit:    unless(len(m.rules.Space) > 2, "it needs a space of meanings"),
		Sampling: AgentsOnly,
		Take:     takeTopographicSimilarity,
	}
}

func takeTopographicSimilarity(ctx context.Context, s *Survey) (Values, error) {
	sample := s.Living()
	lexicons, err := s.comparedLexicons(ctx)
	if err != nil {
		return nil, err
	}
	similarity := make([]float64, len(sample))
	baseline := make([]float64, len(sample))
	for i, agent := range sample {
		rng := random.New(s.Seed(agent, forPermutations))
		similarity[i], baseline[i] = correlateDistances(lexicons[i], rng)
	}
	return Values{s.Means(sample, similarity), s.Means(sample, baseline)}, nil
}

// correlateDistances returns Spearman's correlation, over all pairs, between the number of features in
// which meanings differ and the edit distance of their forms. The baseline is its 95th percentile when
// forms are dealt to meanings at random. Both are NaN if either distance is constant.
func correlateDistances(lexicon []*language.Utterance, rng *random.Stream) (similarity, baseline float64) {
	n := len(lexicon)
	features := featuresOf(lexicon)
	spellings := spell(lexicon)
	meanings := standardRanks(n, func(i, j int) int { return countDifferences(features[i], features[j]) })
	forms := standardRanks(n, func(i, j int) int { return levenshtein.ComputeDistance(spellings[i], spellings[j]) })
	correlation := func(formOf []int) float64 {
		sum := 0.0
		for i := range n {
			for j := range i {
				sum += meanings[i*n+j] * forms[formOf[i]*n+formOf[j]]
			}
		}
		return sum
	}
	order := make([]int, n)
	for i := range order {
		order[i] = i
	}
	similarity = correlation(order)
	byChance := make([]float64, permutations)
	shuffler := rng.Rand()
	for p := range byChance {
		shuffler.Shuffle(n, func(i, j int) { order[i], order[j] = order[j], order[i] })
		byChance[p] = correlation(order)
	}
	slices.Sort(byChance)
	return similarity, byChance[baselineRank-1]
}

// standardRanks returns a symmetric n × n matrix of the ranks of a distance over all pairs, ties
// sharing their mean, centred and scaled so that the squares over the pairs sum to 1.
func standardRanks(n int, distance func(i, j int) int) []float64 {
	type pair struct{ i, j, distance int }
	var pairs []pair
	for i := range n {
		for j := range i {
			pairs = append(pairs, pair{i, j, distance(i, j)})
		}
	}
	slices.SortFunc(pairs, func(a, b pair) int { return cmp.Compare(a.distance, b.distance) })
	ranks := make([]float64, n*n)
	squares := 0.0
	for start, end := 0, 0; start < len(pairs); start = end {
		for end < len(pairs) && pairs[end].distance == pairs[start].distance {
			end++
		}
		rank := float64(start+end-len(pairs)) / 2
		for _, p := range pairs[start:end] {
			ranks[p.i*n+p.j] = rank
			ranks[p.j*n+p.i] = rank
			squares += rank * rank
		}
	}
	floats.Scale(1/math.Sqrt(squares), ranks)
	return ranks
}
