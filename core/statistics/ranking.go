package statistics

import (
	"cmp"
	"fmt"
	"slices"

	"patois/core/results"
)

// A Comparison ranks the learners at each point of a sweep. All its differences are one family.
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
}

// A Standing is one learner's place in a ranking.
type Standing struct {
	Summary Summary `json:"-"`
	Learner string  `json:"learner"`
	Score   Sample  `json:"score"`
	Failed  int     `json:"failed"`
	Seconds float64 `json:"seconds"`
	// Remark is what the score hides, and Last whether the learner is listed last for it.
	Remark string `json:"remark,omitempty"`
	Last   bool   `json:"listed_last"`
}

// A Pair is the score of one learner less that of one ranked below it.
type Pair struct {
	Above string `json:"above"`
	Below string `json:"below"`
	Difference
}

// Compare ranks the learners of some summaries, pairing their runs by replicate.
func Compare(f *results.Folder, summaries []Summary, by Criterion) (*Comparison, error) {
	return stored(f).compare(summaries, by)
}

func (r runs) compare(summaries []Summary, by Criterion) (*Comparison, error) {
	c := &Comparison{Criterion: by}
	var family []*Difference
	for _, rivals := range byPoint(summaries) {
		ranking, err := r.rank(rivals, by)
		if err != nil {
			return nil, err
		}
		for i := range ranking.Pairs {
			family = append(family, &ranking.Pairs[i].Difference)
		}
		c.Rankings = append(c.Rankings, ranking)
	}
	test(family)
	return c, nil
}

func (r runs) rank(rivals []Summary, by Criterion) (Ranking, error) {
	ranking := Ranking{Values: rivals[0].Values, Generation: by.generation(rivals), Pairs: []Pair{}}
	n := len(rivals)
	scores, gaps, shrunk := make([]Sample, n), make([]Sample, n*n), make([]int, n)
	latest, bars := make([]float64, n), make([]float64, n)
	for i, s := range rivals {
		bars[i] = s.leastDiversity()
	}
	for replicate := range r.replicates {
		for i, s := range rivals {
			values, err := r.valuesAt(s.Condition, replicate, ranking.Generation, by.Column, by.Penalty, "diversity")
			if err != nil {
				return ranking, err
			}
			if latest[i] = values[0]; by.Penalty != "" {
				latest[i] -= values[1]
			}
			scores[i].Add(latest[i])
			if values[2] < bars[i] {
				shrunk[i]++
			}
		}
		for pair := range gaps {
			gaps[pair].Add(latest[pair/n] - latest[pair%n])
		}
	}

	standings, order := make([]Standing, n), make([]int, n)
	for i, s := range rivals {
		standings[i], order[i] = by.judge(s, scores[i], shrunk[i]), i
	}
	slices.SortStableFunc(order, func(a, b int) int { return by.order(standings[a], standings[b]) })
	for place, i := range order {
		ranking.Standings = append(ranking.Standings, standings[i])
		for _, j := range order[place+1:] {
			ranking.Pairs = append(ranking.Pairs, Pair{rivals[i].Learner, rivals[j].Learner, Difference{Paired: gaps[i*n+j]}})
		}
	}
	return ranking, nil
}

// generation is the last one or, for a column such as a probe's, the last in which it was taken.
func (c Criterion) generation(rivals []Summary) int {
	latest := -1
	for _, s := range rivals {
		if at := s.Place(c.Column); at >= 0 {
			latest = max(latest, s.LastAt[at])
		}
	}
	if latest < 0 {
		return rivals[0].Generations
	}
	return latest
}

func (c Criterion) order(a, b Standing) int {
	tier := func(s Standing) int {
		switch {
		case s.Score.N == 0:
			return 2
		case s.Last:
			return 1
		}
		return 0
	}
	if c.Lowest {
		return cmp.Or(tier(a)-tier(b), cmp.Compare(a.Score.Mean(), b.Score.Mean()))
	}
	return cmp.Or(tier(a)-tier(b), cmp.Compare(b.Score.Mean(), a.Score.Mean()))
}

// indiscriminate is the overacceptance from which a learner counts as accepting everything.
const indiscriminate = 0.95

// judge gives a learner its standing. Its language shrank to less than half in so many runs.
func (c Criterion) judge(s Summary, score Sample, shrunk int) Standing {
	standing := Standing{Summary: s, Learner: s.Learner, Score: score, Failed: len(s.Failures), Seconds: s.Seconds, Last: true}
	diversity, start, foils := s.Of("diversity").Mean(), s.startingDiversity(), s.Of("overacceptance").Mean()
	switch {
	case s.Finished == 0:
		standing.Remark = "none of its runs finished"
	case score.N == 0 && c.Penalty != "" && s.Place(c.Column) >= 0:
		standing.Remark = "it has no overacceptance, as the founders' language holds every foil"
	case score.N == 0:
		standing.Remark = "it has no " + c.Column
	case diversity < s.leastDiversity():
		standing.Remark = fmt.Sprintf("it shrank the language: diversity fell from %.2f bits to %.2f", start, diversity)
	case diversity == 0:
		standing.Remark = "it says only one sentence"
	case foils >= indiscriminate:
		standing.Remark = fmt.Sprintf("it accepts nearly anything: %.0f%% of foils", 100*foils)
	default:
		if standing.Last = false; shrunk > 0 {
			standing.Remark = fmt.Sprintf("its diversity fell below half in %d of %d runs", shrunk, s.Finished)
		}
	}
	standing.Last = standing.Last && (c.Penalty != "" || score.N == 0)
	return standing
}
