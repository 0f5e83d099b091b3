package measure

import (
	"patois/learners/language"
	"patois/learners/random"
)

// frequencies has how often a language uses each token and each meaning, each as the form of an entry.
type frequencies struct{ tokens, meanings *language.Listing }

func countFrequencies(sentences *language.Listing) frequencies {
	return frequencies{sentences.TokenFrequencies(), sentences.MeaningFrequencies()}
}

// A change is one way to turn a sentence into a foil: at one of so many positions, with one of some
// phrases.
type change struct {
	positions int
	phrases   *language.Listing
	apply     func(u language.Utterance, position int, phrase language.Phrase) language.Utterance
}

// noChoice is the phrases of a change that needs none.
var noChoice = language.Count([]*language.Utterance{{Form: "-"}})

// appendChanges appends those that are possible for a sentence. None empties it.
func (f frequencies) appendChanges(changes []change, u *language.Utterance) []change {
	length := u.Form.Len()
	changes = append(changes, change{length, f.tokens, replaceToken})
	if length < language.MaxLength {
		changes = append(changes, change{length + 1, f.tokens, insertToken})
	}
	if length > 1 {
		changes = append(changes, change{length, noChoice, deleteToken}, change{length - 1, noChoice, swapTokens})
	}
	if f.meanings.Len() > 1 {
		changes = append(changes, change{1, f.meanings, replaceMeaning})
	}
	return changes
}

func replaceToken(u language.Utterance, position int, token language.Phrase) language.Utterance {
	return language.Utterance{Form: u.Form.Splice(position, 1, token), Meaning: u.Meaning}
}

func insertToken(u language.Utterance, position int, token language.Phrase) language.Utterance {
	return language.Utterance{Form: u.Form.Splice(position, 0, token), Meaning: u.Meaning}
}

func deleteToken(u language.Utterance, position int, _ language.Phrase) language.Utterance {
	return replaceToken(u, position, "")
}

func swapTokens(u language.Utterance, position int, _ language.Phrase) language.Utterance {
	swapped := u.Form.Slice(position+1, 1) + " " + u.Form.Slice(position, 1)
	return language.Utterance{Form: u.Form.Splice(position, 2, swapped), Meaning: u.Meaning}
}

func replaceMeaning(u language.Utterance, _ int, meaning language.Phrase) language.Utterance {
	return language.Utterance{Form: u.Form, Meaning: meaning}
}

// A foilList gathers weighted foils, leaving out any that is its own sentence again.
type foilList struct {
	foils   []*language.Utterance
	weights []float64
}

func (l *foilList) add(sentence *language.Utterance, foil language.Utterance, weight float64) {
	if !language.Equal(sentence, &foil) {
		l.foils = append(l.foils, &foil)
		l.weights = append(l.weights, weight)
	}
}

// drawFoils makes count foils. For each it draws a sentence by its weight, a change and a position
// uniformly, and a phrase by its frequency.
func (f frequencies) drawFoils(sentences *language.Listing, count int, seed uint64) *language.Listing {
	list := foilList{make([]*language.Utterance, 0, count), make([]float64, 0, count)}
	var changes []change
	rng := random.New(seed)
	for range count {
		u := sentences.Draw(rng)
		changes = f.appendChanges(changes[:0], u)
		c := changes[rng.IntN(len(changes))]
		position := rng.IntN(c.positions)
		list.add(u, c.apply(*u, position, c.phrases.Draw(rng).Form), 1)
	}
	return language.Weigh(list.foils, list.weights)
}

// allFoils returns every foil that drawFoils could make, weighted by its chance.
func (f frequencies) allFoils(sentences *language.Listing) *language.Listing {
	var list foilList
	for i, u := range sentences.Utterances {
		changes := f.appendChanges(nil, u)
		for _, c := range changes {
			weight := sentences.Weights[i] / float64(len(changes)*c.positions) / c.phrases.Total()
			for position := range c.positions {
				for k, phrase := range c.phrases.Utterances {
					list.add(u, c.apply(*u, position, phrase.Form), weight*c.phrases.Weights[k])
				}
			}
		}
	}
	return language.Weigh(list.foils, list.weights)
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
