package language

import (
	"cmp"
	"slices"
)

// TokenFrequencies lists the tokens of the forms, sorted. Each stands as a form, weighted by how often it is said.
func (l *Listing) TokenFrequencies() *Listing {
	t := borrowTally(l.Len())
	defer t.giveBack()
	for i, u := range l.Utterances {
		for token := range u.Form.All() {
			t.addForm(Phrase(token), l.Weights[i])
		}
	}
	return t.sortedByForm()
}

// MeaningFrequencies is [Listing.TokenFrequencies] for whole meanings.
func (l *Listing) MeaningFrequencies() *Listing {
	t := borrowTally(l.Len())
	defer t.giveBack()
	for i, u := range l.Utterances {
		if u.Meaning != "" {
			t.addForm(u.Meaning, l.Weights[i])
		}
	}
	return t.sortedByForm()
}

func (t *tally) sortedByForm() *Listing {
	order := make([]int, len(t.distinct))
	for number := range order {
		order[number] = number
	}
	slices.SortFunc(order, func(a, b int) int { return cmp.Compare(t.distinct[a].Form, t.distinct[b].Form) })
	return pick(t.distinct, t.weights, order)
}
