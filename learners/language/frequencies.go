package language

import (
	"cmp"
	"slices"
)

// TokenFrequencies lists the tokens of some sentences' forms, sorted. Each stands as a form, weighted by how
// often it is said. No other listing may be under way.
func (c *Counter) TokenFrequencies(sentences *Listing) *Listing {
	for i, u := range sentences.Utterances {
		for token := range u.Form.All() {
			c.AddText(Phrase(token), "", sentences.Weights[i])
		}
	}
	return c.sortedListing()
}

// MeaningFrequencies is [Counter.TokenFrequencies] for whole meanings.
func (c *Counter) MeaningFrequencies(sentences *Listing) *Listing {
	for i, u := range sentences.Utterances {
		if u.Meaning != "" {
			c.AddText(u.Meaning, "", sentences.Weights[i])
		}
	}
	return c.sortedListing()
}

// sortedListing is [Counter.Listing] in the order of the forms.
func (c *Counter) sortedListing() *Listing {
	defer c.finishListing()
	order := make([]int, len(c.listed))
	for entry := range order {
		order[entry] = entry
	}
	slices.SortFunc(order, func(a, b int) int { return cmp.Compare(c.listed[a].Form, c.listed[b].Form) })
	return pick(c.listed, c.weights, order)
}
