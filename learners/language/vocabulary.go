package language

import (
	"maps"
	"slices"
)

// Rare is the token that stands for every word outside a [Vocabulary].
const Rare = "<unk>"

// A Vocabulary is the tokens of forms that are common enough to keep. It folds every other into [Rare].
type Vocabulary map[string]bool

// CommonWords returns the tokens that occur at least minCount times in some forms.
func CommonWords(utterances []*Utterance, minCount int) Vocabulary {
	counts := map[string]int{}
	for _, u := range utterances {
		for token := range u.Form.All() {
			counts[token]++
		}
	}
	common := Vocabulary{Rare: true}
	for token, count := range counts {
		if count >= minCount {
			common[token] = true
		}
	}
	return common
}

// Tokens returns those that a folded form may have, sorted.
func (v Vocabulary) Tokens() []string { return slices.Sorted(maps.Keys(v)) }

// Fold returns some utterances with [Rare] in place of each other word of their forms.
func (v Vocabulary) Fold(utterances []*Utterance) []*Utterance {
	folded := make([]*Utterance, len(utterances))
	c := BorrowCounter(len(utterances))
	defer c.GiveBack()
	for i, u := range utterances {
		number := c.number(&Utterance{Form: v.foldForm(u.Form), Meaning: u.Meaning})
		folded[i] = c.distinct[number]
	}
	return folded
}

// FoldListing is Fold for a listing. Utterances that become equal add their weights.
func (v Vocabulary) FoldListing(l *Listing) *Listing { return Weigh(v.Fold(l.Utterances), l.Weights) }

func (v Vocabulary) foldForm(form Phrase) Phrase {
	words := form.Words()
	isRare := func(word string) bool { return !v[word] }
	if !slices.ContainsFunc(words, isRare) {
		return form
	}
	for i, word := range words {
		if isRare(word) {
			words[i] = Rare
		}
	}
	return Join(words...)
}
