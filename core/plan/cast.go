package plan

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"patois/core/scenario"
)

// A cast is the learners of one population, with the number of founders of each. One with none is
// there to be taught, for cross-learnability.
type cast struct {
	labels   []string
	founders []int
}

func (c cast) label() string {
	var present []string
	for i, label := range c.labels {
		if c.founders[i] > 0 {
			present = append(present, label)
		}
	}
	return strings.Join(present, "+")
}

// casts returns the one mixed population of a point, or else one for each learner.
func (p *planner) casts(point scenario.Point) ([]cast, error) {
	var populations []map[string]int
	labels := p.Labels
	if point.Population.Mix != nil {
		labels = slices.Sorted(slices.Values(labels)) // so that the order of the file moves no number
		founders, err := p.apportion(point)
		if err != nil {
			return nil, err
		}
		populations = append(populations, founders)
	} else {
		for _, label := range p.Labels {
			populations = append(populations, map[string]int{label: point.Population.Size})
		}
	}
	casts := make([]cast, len(populations))
	for i, founders := range populations {
		for _, label := range labels {
			if founders[label] > 0 || point.CrossLearnability {
				casts[i].labels, casts[i].founders = append(casts[i].labels, label), append(casts[i].founders, founders[label])
			}
		}
	}
	return casts, nil
}

// apportion shares out the founders of a mix, by largest remainders.
func (p *planner) apportion(point scenario.Point) (map[string]int, error) {
	const slack = 0.011 // allows three shares of 0.33
	mix, labels, total := point.Population.Mix, point.Order("population.mix"), 0.0
	for _, label := range labels {
		if !slices.Contains(p.Labels, label) {
			return nil, point.Blame("population.mix."+label, "no such learner%s", scenario.Suggest(label, p.Labels))
		}
		if mix[label] < 0 {
			return nil, point.Blame("population.mix."+label, "%g must be at least 0", mix[label])
		}
		total += mix[label]
	}
	if math.Abs(total-1) > slack {
		return nil, point.Blame("population.mix", "the shares add up to %.4g, not 1", total)
	}
	founders, remainders, left := map[string]int{}, map[string]float64{}, point.Population.Size
	for _, label := range labels {
		whole, part := math.Modf(mix[label] / total * float64(point.Population.Size))
		founders[label], remainders[label], left = int(whole), part, left-int(whole)
	}
	labels = slices.SortedFunc(slices.Values(labels), func(a, b string) int {
		return cmp.Or(cmp.Compare(remainders[b], remainders[a]), strings.Compare(a, b))
	})
	for i, label := range labels {
		if i < left {
			founders[label]++
		}
		if founders[label] == 0 && mix[label] > 0 {
			return nil, point.Blame("population.mix."+label, "%g of %d agents is none", mix[label], point.Population.Size)
		}
	}
	return founders, nil
}
