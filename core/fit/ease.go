package fit

import (
	"math"

	"gonum.org/v1/gonum/stat"

	"patois/core/statistics"
)

// An Ease says how well a learner, at its best setting, does on the people's items that it did not hear.
// By likelihood, that is its gain over P0 for each token. By acceptance, it is the share that it accepts.
type Ease struct {
	Learner Learner
	Course  Course
	// Slope has, for each chain, the least-squares change from one generation to the next.
	Slope statistics.Difference
	// Unheard counts the items. Possible says that the learner gives some of them a probability, or accepts
	// some. If not, their scores say nothing of how easy they are, and there is no course and no slope.
	Unheard  int
	Possible bool
}

// Eases returns that of each learner but the baseline. Their slopes are tested as one family.
func (f *Fit) Eases() []Ease {
	var eases []Ease
	for _, learner := range f.Learners {
		if learner.Label != BaselineName {
			eases = append(eases, f.easeOf(learner))
		}
	}
	family := make([]*statistics.Difference, len(eases))
	for i := range eases {
		family[i] = &eases[i].Slope
	}
	statistics.JudgeFamily(family)
	return eases
}

// An unheardScore is the part that one item has in an [Ease], which is a sum of gains over a sum of sizes.
type unheardScore struct {
	gain, size float64
	possible   bool
}

func (f *Fit) unheardScore(s *Setting, chain, item int) unheardScore {
	if s.Sort == ByAcceptance {
		accepted := s.Scores[chain].Accepted[item]
		return unheardScore{gain: accepted, size: 1, possible: accepted > 0}
	}
	scored := f.Chains[chain].Items[item]
	logProb := s.Scores[chain].LogProbs[item]
	return unheardScore{
		gain:     Mixture(logProb, scored.Baseline, s.Lapses[chain]) - scored.Baseline,
		size:     float64(scored.Form.Len()),
		possible: !math.IsInf(logProb, -1),
	}
}

func (f *Fit) easeOf(learner Learner) Ease {
	ease := Ease{Learner: learner, Course: f.newCourse()}
	for c, chain := range f.Chains {
		gains := make([]float64, len(chain.Generations))
		sizes := make([]float64, len(chain.Generations))
		for i, item := range chain.Items {
			if item.Heard {
				continue
			}
			score := f.unheardScore(learner.Best, c, i)
			gains[item.Generation-chain.First] += score.gain
			sizes[item.Generation-chain.First] += score.size
			ease.Unheard++
			ease.Possible = ease.Possible || score.possible
		}
		ease.addChain(gains, sizes)
	}
	if !ease.Possible {
		return Ease{Learner: learner, Unheard: ease.Unheard}
	}
	return ease
}

// addChain takes a chain's sums for each generation. It leaves out a generation with nothing unheard.
func (e *Ease) addChain(gains, sizes []float64) {
	var steps, values []float64
	for step, size := range sizes {
		if size > 0 {
			e.Course[step].Add(gains[step] / size)
			steps = append(steps, float64(step))
			values = append(values, gains[step]/size)
		}
	}
	if len(steps) > 1 {
		_, slope := stat.LinearRegression(steps, values, nil, false)
		e.Slope.Paired.Add(slope)
	}
}
