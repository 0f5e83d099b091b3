package naming

import (
	"slices"

	"patois/learners/random"
)

// An urn has the weight of each of some choices. It never changes.
type urn []float64

func (u urn) total() float64 {
	total := 0.0
	for _, weight := range u {
		total += weight
	}
	return total
}

// draw returns a choice in proportion to its weight.
func (u urn) draw(rng *random.Stream) int {
	point := rng.Float64() * u.total()
	for choice, weight := range u {
		point -= weight
		if point < 0 {
			return choice
		}
	}
	return len(u) - 1
}

// likeliest returns the first choice with the greatest weight.
func (u urn) likeliest() int { return slices.Index(u, slices.Max(u)) }

// favoured returns the choices that have at least half the greatest weight.
func (u urn) favoured() []int {
	var choices []int
	least := slices.Max(u) / 2
	for choice, weight := range u {
		if weight >= least {
			choices = append(choices, choice)
		}
	}
	return choices
}

// reinforced returns some urns with 1 added to a choice in one of them. It shares the others.
func reinforced(urns []urn, which, choice int) []urn {
	urns = slices.Clone(urns)
	urns[which] = slices.Clone(urns[which])
	urns[which][choice]++
	return urns
}
