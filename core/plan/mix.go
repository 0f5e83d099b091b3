package plan

import (
	"cmp"
	"math"
	"slices"

	"patois/core/record"
	"patois/core/scenario"
	"patois/learners"
)

// readMix shares out the agents of a population, or of one group, by largest remainders.
func (p *planner) readMix(point scenario.Point) ([]member, error) {
	if point.Population.Mix == nil {
		return nil, point.Blame("population.mix", "give one, as another group or a later generation has a mix")
	}
	shares, err := p.readShares(point)
	if err != nil {
		return nil, err
	}
	labels := p.mixOrder(point, shares)
	total := 0.0
	for _, label := range labels {
		total += shares[label]
	}
	counts := map[string]int{}
	remainders := map[string]float64{}
	left := point.Population.Size
	for _, label := range labels {
		whole, remainder := math.Modf(shares[label] / total * float64(point.Population.Size))
		counts[label] = int(whole)
		remainders[label] = remainder
		left -= int(whole)
	}
	largestFirst := func(a, b string) int { return cmp.Compare(remainders[b], remainders[a]) }
	for _, label := range slices.SortedStableFunc(slices.Values(labels), largestFirst)[:left] {
		counts[label]++
	}
	var mix []member
	for _, label := range labels {
		if counts[label] > 0 {
			mix = append(mix, member{label, counts[label]})
		} else if shares[label] > 0 {
			return nil, point.Blame("population.mix."+label, "%g of %d agents is none",
				shares[label], point.Population.Size)
		}
	}
	return mix, nil
}

// readShares returns each learner's share of a mix.
func (p *planner) readShares(point scenario.Point) (map[string]float64, error) {
	const slack = 0.011 // allows three shares of 0.33
	shares := map[string]float64{}
	total := 0.0
	rest := ""
	for _, label := range point.Order("population.mix") {
		key := "population.mix." + label
		share := point.Population.Mix[label]
		switch {
		case !slices.Contains(p.Labels, label):
			return nil, point.Blame(key, "no such learner%s", scenario.Suggest(label, p.Labels))
		case share.Value < 0:
			return nil, point.Blame(key, "%g must be at least 0", share.Value)
		case share.Rest && rest != "":
			return nil, point.Blame(key, "%s has the rest already", rest)
		case share.Rest:
			rest = label
		}
		shares[label] = share.Value
		total += share.Value
	}
	if rest != "" {
		const decimals = 1e12 // so that the rest is the number that one would type
		shares[rest] = max(0, math.Round((1-total)*decimals)/decimals)
		total += shares[rest]
	}
	if math.Abs(total-1) > slack {
		return nil, point.Blame("population.mix", "the shares add up to %.4g, not 1", total)
	}
	return shares, nil
}

// mixOrder sorts the learners of a mix by what they are, so that neither renaming nor reordering them
// moves a draw. Only learners that are alike in everything keep the order of the file.
func (p *planner) mixOrder(point scenario.Point, shares map[string]float64) []string {
	card := func(label string) learners.Card { return p.cards[point.Learners[label].Plugin] }
	params := func(label string) string { return record.Hash(p.ChangedParams(point, label)) }
	return slices.SortedStableFunc(slices.Values(point.Order("population.mix")), func(a, b string) int {
		return cmp.Or(
			cmp.Compare(card(a).Name, card(b).Name),
			cmp.Compare(params(a), params(b)),
			cmp.Compare(shares[b], shares[a]),
			cmp.Compare(card(a).Fingerprint, card(b).Fingerprint),
		)
	})
}
