package statistics

import (
	"math"
	"slices"
)

// A Comparison ranks the learners by one criterion, at each point of a sweep.
type Comparison struct {
	Criterion Criterion `json:"by"`
	Rankings  []Ranking `json:"rankings"`
}

// A Ranking is that of one point of the sweep.
type Ranking struct {
	Values     []string `json:"values,omitempty"`
	Generation int      `json:"generation"`
	// Standings has the best first, and Pairs every two of them, in that order.
	Standings []Standing `json:"standings"`
	Pairs     []Pair     `json:"pairs"`
	// Winner is the only one of the [Ranking.Leaders], if it has a rival, more than one run, and a
	// score that is clearly above any floor.
	Winner string `json:"winner,omitempty"`
}

// A Pair is the score of one learner less that of one ranked below it.
type Pair struct {
	Above string `json:"above"`
	Below string `json:"below"`
	Difference
}

// Compare ranks the learners of some summaries by each criterion, pairing their runs by replicate.
// All the differences between learners are tested as one family.
func Compare(runs Reader, summaries []Summary, criteria []Criterion) ([]Comparison, error) {
	var comparisons []Comparison
	var family []*Difference
	for _, by := range criteria {
		comparison := Comparison{Criterion: by}
		for _, rivals := range byPoint(summaries) {
			ranking, err := rank(runs, rivals, by)
			if err != nil {
				return nil, err
			}
			for i := range ranking.Pairs {
				family = append(family, &ranking.Pairs[i].Difference)
			}
			comparison.Rankings = append(comparison.Rankings, ranking)
		}
		comparisons = append(comparisons, comparison)
	}
	JudgeFamily(family)
	for _, comparison := range comparisons {
		for i, ranking := range comparison.Rankings {
			comparison.Rankings[i].Winner = ranking.winner(comparison.Criterion)
		}
	}
	return comparisons, nil
}

// rank orders the learners of one point. It leaves their differences untested.
func rank(runs Reader, rivals []Summary, by Criterion) (Ranking, error) {
	ranking := Ranking{Values: rivals[0].Values, Generation: by.generation(rivals), Pairs: []Pair{}}
	for _, s := range rivals {
		standing, err := newStanding(runs, s, by, ranking.Generation)
		if err != nil {
			return Ranking{}, err
		}
		ranking.Standings = append(ranking.Standings, standing)
	}
	slices.SortStableFunc(ranking.Standings, by.order)
	for i, above := range ranking.Standings {
		for _, below := range ranking.Standings[i+1:] {
			ranking.Pairs = append(ranking.Pairs, newPair(above, below))
		}
	}
	return ranking, nil
}

func newPair(above, below Standing) Pair {
	pair := Pair{Above: above.Learner, Below: below.Learner}
	if above.Score.N == 0 || below.Score.N == 0 {
		return pair
	}
	for replicate, score := range above.scores {
		pair.Paired.Add(score - below.scores[replicate])
	}
	return pair
}

// Leaders returns the first learner and those that may be as good: any that is clearly behind nobody,
// and any that is listed last though it is further ahead of its control on average. It returns none if
// the first is listed last.
func (r Ranking) Leaders() []Standing {
	first := r.Standings[0]
	if first.Last {
		return nil
	}
	leaders := []Standing{first}
	for i, other := range r.Standings[1:] {
		mayBeAsGood := !r.isClearlyBehind(1 + i)
		if other.Last {
			mayBeAsGood = other.LeadOverControl() > first.LeadOverControl()
		}
		if mayBeAsGood {
			leaders = append(leaders, other)
		}
	}
	return leaders
}

// isClearlyBehind reports whether any learner is clearly ahead of the one in a place.
func (r Ranking) isClearlyBehind(place int) bool {
	below := r.Standings[place]
	for _, above := range r.Standings[:place] {
		pair := r.Pair(above.Learner, below.Learner)
		// With failed runs, the replicates that two learners share can disagree with the order of their means.
		gap := above.Score.Mean() - below.Score.Mean()
		if pair.Clear && gap != 0 && math.Signbit(gap) == math.Signbit(pair.Paired.Mean()) {
			return true
		}
	}
	return false
}

// Pair returns that of two learners, of which the first is ranked higher.
func (r Ranking) Pair(above, below string) Pair {
	return r.Pairs[slices.IndexFunc(r.Pairs, func(p Pair) bool { return p.Above == above && p.Below == below })]
}

// HasRival reports whether a learner besides the first has a score.
func (r Ranking) HasRival() bool { return len(r.Standings) > 1 && r.Standings[1].Score.N > 0 }

func (r Ranking) winner(by Criterion) string {
	first := r.Standings[0]
	aboveAnyFloor := by.Question == "" || first.AboveFloor
	if r.HasRival() && len(r.Leaders()) == 1 && first.Score.N > 1 && aboveAnyFloor {
		return first.Learner
	}
	return ""
}
