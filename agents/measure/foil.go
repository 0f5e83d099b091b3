package measure

import (
	"patois/learners/language"
	"patois/learners/random"
)

// frequencies has how often a language uses each token and each meaning, each as the form of an entry.
type frequencies struct{ tokens, meanings *language.Listing }

func countFrequencies(counter *language.Counter, sentences *language.Listing) frequencies {
	return frequencies{counter.TokenFrequencies(sentences), counter.MeaningFrequencies(sentences)}
}

// A change is one way to turn a sentence into a foil: at one of so many positions, with one of some phrases.
type change struct {
	kind      changeKind
	positions int
	phrases   *language.Listing
}

type changeKind int

const (
	replaceToken changeKind = iota
	insertToken
	deleteToken
	swapTokens
	replaceMeaning
	changeKinds // their number
)

// noChoice is the phrases of a change that needs none.
var noChoice = language.Count([]*language.Utterance{{Form: "-"}})

// appendChanges appends those that are possible for a sentence. None empties it.
func (f frequencies) appendChanges(changes []change, u *language.Utterance) []change {
	length := u.Form.Len()
	changes = append(changes, change{replaceToken, length, f.tokens})
	if length < language.MaxLength {
		changes = append(changes, change{insertToken, length + 1, f.tokens})
	}
	if length > 1 {
		changes = append(changes, change{deleteToken, length, noChoice}, change{swapTokens, length - 1, noChoice})
	}
	if f.meanings.Len() > 1 {
		changes = append(changes, change{replaceMeaning, 1, f.meanings})
	}
	return changes
}

// addFoil adds u with the change made, unless that is u again.
func (c change) addFoil(
	counter *language.Counter, u *language.Utterance, position int, phrase language.Phrase, weight float64,
) {
	switch c.kind {
	case replaceToken:
		counter.AddEdited(u, language.Edit{Position: position, Removed: 1, Inserted: phrase}, weight)
	case insertToken:
		counter.AddEdited(u, language.Edit{Position: position, Inserted: phrase}, weight)
	case deleteToken:
		counter.AddEdited(u, language.Edit{Position: position, Removed: 1}, weight)
	case swapTokens:
		swapped := u.Form.Slice(position+1, 1) + " " + u.Form.Slice(position, 1)
		counter.AddEdited(u, language.Edit{Position: position, Removed: 2, Inserted: swapped}, weight)
	case replaceMeaning:
		if phrase != u.Meaning {
			counter.AddText(u.Form, phrase, weight)
		}
	}
}

// drawFoils makes count foils. For each it draws a sentence by its weight, a change and a position
// uniformly, and a phrase by its frequency.
func (f frequencies) drawFoils(
	counter *language.Counter, sentences *language.Listing, count int, seed uint64,
) *language.Listing {
	changes := make([]change, 0, changeKinds)
	rng := random.New(seed)
	for range count {
		u := sentences.Draw(rng)
		changes = f.appendChanges(changes[:0], u)
		c := changes[rng.IntN(len(changes))]
		position := rng.IntN(c.positions)
		c.addFoil(counter, u, position, c.phrases.Draw(rng).Form, 1)
	}
	return counter.Listing()
}

// allFoils returns every foil that drawFoils could make, weighted by its chance.
func (f frequencies) allFoils(counter *language.Counter, sentences *language.Listing) *language.Listing {
	for i, u := range sentences.Utterances {
		changes := f.appendChanges(nil, u)
		for _, c := range changes {
			weight := sentences.Weights[i] / float64(len(changes)*c.positions) / c.phrases.Total()
			for position := range c.positions {
				for k, phrase := range c.phrases.Utterances {
					c.addFoil(counter, u, position, phrase.Form, weight*c.phrases.Weights[k])
				}
			}
		}
	}
	return counter.Listing()
}

// countFoils returns the number of foils that allFoils would make, repeats included.
func (f frequencies) countFoils(sentences *language.Listing) int {
	count := 0
	for _, u := range sentences.Utterances {
		for _, c := range f.appendChanges(nil, u) {
			count += c.positions * c.phrases.Len()
		}
	}
	return count
}
