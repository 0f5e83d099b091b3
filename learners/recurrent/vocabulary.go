package recurrent

import (
	"slices"

	"patois/learners"
	"patois/learners/language"
)

// A unit is a token's index in the input and output layers.
type unit = int32

const (
	// boundary is the input that starts a sentence, and the output that ends a form.
	boundary unit = 0
	// noTarget marks a step at which nothing is predicted.
	noTarget unit = -1
)

// A vocabulary gives each token a unit: the boundary, then the words of forms, then the tokens that
// occur only in meanings. Each group is sorted, so the order of hearing does not matter.
type vocabulary struct {
	words []string
	units map[string]unit
	// sayable counts the boundary and the words of forms.
	sayable int
}

func newVocabulary(formWords, meaningTokens []string) *vocabulary {
	v := &vocabulary{units: map[string]unit{}}
	v.add([]string{learners.End})
	v.add(formWords)
	v.sayable = len(v.words)
	v.add(meaningTokens)
	return v
}

// add gives a unit to each of the tokens that has none, in sorted order.
func (v *vocabulary) add(tokens []string) {
	for _, token := range slices.Sorted(slices.Values(tokens)) {
		if _, known := v.units[token]; !known {
			v.units[token] = unit(len(v.words))
			v.words = append(v.words, token)
		}
	}
}

// vocabularyOf returns the vocabulary that has the tokens heard, and no others.
func vocabularyOf(heard []*language.Utterance) *vocabulary {
	return newVocabulary(language.FormTokens(heard), language.MeaningTokens(heard))
}

// appendUnits appends the units of phrase, and reports whether each token has a unit below limit.
func (v *vocabulary) appendUnits(units []unit, phrase language.Phrase, limit int) ([]unit, bool) {
	units = slices.Grow(units, phrase.Len())
	for token := range phrase.All() {
		id, known := v.units[token]
		if !known || int(id) >= limit {
			return units, false
		}
		units = append(units, id)
	}
	return units, true
}

func (v *vocabulary) decode(form []unit) language.Phrase {
	words := make([]string, 0, 32)
	for _, id := range form {
		words = append(words, v.words[id])
	}
	return language.Join(words...)
}
