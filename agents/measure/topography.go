package measure

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/agnivade/levenshtein"
	"gonum.org/v1/gonum/floats"

	"patois/agents"
	"patois/learners"
	"patois/learners/language"
	"patois/learners/random"
)

var (
	mapping   = agents.NewPurpose("mapping")
	permuting = agents.NewPurpose("permuting")
)

const (
	// mappedMeanings bounds the meanings that one agent is asked for, as their pairs are compared.
	mappedMeanings = 100
	permutations   = 99
	// baselineRank is the permuted value that one in twenty structureless languages exceeds.
	baselineRank = 95
)

func (m *Meter) topography() measure {
	return measure{
		name: "topographic_similarity", columns: []string{"topographic_similarity", "topographic_baseline"},
		unfit: unless(len(m.rules.Space) > 2, "it needs a space of meanings"),
		take: func(ctx context.Context, s *survey) ([][]float64, error) {
			subjects := s.sample()
			lexicons, err := s.utterances(ctx, subjects, mappedMeanings, s.lexicons)
			if err != nil {
				return nil, err
			}
			similarity, baseline := make([]float64, len(subjects)), make([]float64, len(subjects))
			for i, subject := range subjects {
				similarity[i], baseline[i] = topographicSimilarity(lexicons[i], random.New(s.seed(subject, permuting)))
			}
			return [][]float64{Means(subjects, similarity), Means(subjects, baseline)}, nil
		},
	}
}

// lexicons is the voice in which each subject says each meaning once.
func (s *survey) lexicons(subjects []Subject) (speech learners.Speech, _ error) {
	for _, subject := range subjects {
		seed := s.seed(subject, mapping)
		chosen := agents.Choose(mappedMeanings, len(s.Space), random.Derive(seed, 0))
		for _, i := range chosen {
			speech.Meanings = append(speech.Meanings, s.Space[i])
		}
		speech.Counts = append(speech.Counts, uint32(len(chosen)))
		speech.Speakers, speech.Seeds = append(speech.Speakers, subject.Slot), append(speech.Seeds, seed)
	}
	return speech, nil
}

// topographicSimilarity returns Spearman's correlation, over all pairs, between the number of
// features in which meanings differ and the edit distance of their forms. The baseline is its 95th
// percentile when forms are dealt to meanings at random. Both are NaN if either distance is constant.
func topographicSimilarity(lexicon []*language.Utterance, rng *random.Stream) (similarity, baseline float64) {
	n := len(lexicon)
	features, spellings := make([][]string, n), spell(lexicon)
	for i, u := range lexicon {
		features[i] = u.Meaning.Words()
	}
	meanings := standardRanks(n, func(i, j int) (differences int) {
		for f := range features[i] {
			if features[i][f] != features[j][f] {
				differences++
			}
		}
		return differences
	})
	forms := standardRanks(n, func(i, j int) int { return levenshtein.ComputeDistance(spellings[i], spellings[j]) })
	correlation := func(formOf []int) (sum float64) {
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
	chance, shuffler := make([]float64, permutations), rng.Rand()
	for p := range chance {
		shuffler.Shuffle(n, func(i, j int) { order[i], order[j] = order[j], order[i] })
		chance[p] = correlation(order)
	}
	slices.Sort(chance)
	return similarity, chance[baselineRank-1]
}

// spell writes each form with one character for each token.
func spell(lexicon []*language.Utterance) []string {
	const firstCharacter = 0x10000 // above the surrogates, which are not characters
	characters, spellings := map[string]rune{}, make([]string, len(lexicon))
	for i, u := range lexicon {
		var spelling []rune
		for word := range u.Form.All() {
			if characters[word] == 0 {
				characters[word] = rune(firstCharacter + len(characters))
			}
			spelling = append(spelling, characters[word])
		}
		spellings[i] = string(spelling)
	}
	return spellings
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
	ranks, squares := make([]float64, n*n), 0.0
	for start, end := 0, 0; start < len(pairs); start = end {
		for end < len(pairs) && pairs[end].distance == pairs[start].distance {
			end++
		}
		rank := float64(start+end-len(pairs)) / 2
		for _, p := range pairs[start:end] {
			ranks[p.i*n+p.j], ranks[p.j*n+p.i] = rank, rank
			squares += rank * rank
		}
	}
	floats.Scale(1/math.Sqrt(squares), ranks)
	return ranks
}
