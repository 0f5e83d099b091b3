package signals

import (
	"slices"

	"gonum.org/v1/gonum/stat/combin"

	"patois/learners/language"
)

// A languageType is one of the four below.
type languageType int

const (
	degenerate    languageType = iota // all meanings have one signal
	compositional                     // each has its own, whose parts stand for its features
	holistic                          // each has its own, in any other way
	other                             // some meanings share a signal, but not all
)

// typeNames are the learner's measures.
var typeNames = [...]string{"degenerate", "compositional", "holistic", "other"}

// A candidate is one language.
type candidate struct {
	// cells has the place in a [table] of each meaning with its signal.
	cells []int
	// keeps has, for each meaning, the chance that a speaker keeps its signal.
	keeps []float64
	// distinct is the number of signals that it uses.
	distinct int
	languageType
	// logPrior is up to a constant.
	logPrior float64
}

// listLanguages returns every way of giving each meaning a signal, with a flat prior.
func listLanguages(meanings, signals []language.Phrase, careful bool) []candidate {
	features, tokens := split(meanings), split(signals)
	var all []candidate
	for _, chosen := range combin.Cartesian(slices.Repeat([]int{len(signals)}, len(meanings))) {
		var c candidate
		uses := map[int]int{}
		for _, signal := range chosen {
			uses[signal]++
		}
		var forms [][]string
		for meaning, signal := range chosen {
			keep := 1.0
			if careful {
				keep /= float64(uses[signal])
			}
			c.cells = append(c.cells, meaning*len(signals)+signal)
			c.keeps = append(c.keeps, keep)
			forms = append(forms, tokens[signal])
		}
		c.distinct = len(uses)
		switch {
		case c.distinct == 1:
			c.languageType = degenerate
		case c.distinct < len(meanings):
			c.languageType = other
		case composes(features, forms):
			c.languageType = compositional
		default:
			c.languageType = holistic
		}
		all = append(all, c)
	}
	return all
}

func split(phrases []language.Phrase) [][]string {
	words := make([][]string, len(phrases))
	for i, phrase := range phrases {
		words[i] = phrase.Words()
	}
	return words
}

// composes reports whether, in each place of the meanings' forms, the token depends on one feature alone.
// A feature that tells all the meanings apart is no part of a meaning, and does not count.
func composes(meanings, forms [][]string) bool {
	longest := 0
	for _, form := range forms {
		longest = max(longest, len(form))
	}
	for place := range longest {
		explained := false
		for feature := range meanings[0] {
			values := column(meanings, feature)
			isPart := len(language.Union(values)) < len(meanings)
			explained = explained || isPart && determines(values, column(forms, place))
		}
		if !explained {
			return false
		}
	}
	return true
}

// column returns each phrase's token in one place, which is empty for a phrase that is too short.
func column(phrases [][]string, place int) []string {
	tokens := make([]string, len(phrases))
	for i, phrase := range phrases {
		if place < len(phrase) {
			tokens[i] = phrase[place]
		}
	}
	return tokens
}

// determines reports whether equal values always go with equal tokens.
func determines(values, tokens []string) bool {
	for i, value := range values {
		if tokens[i] != tokens[slices.Index(values, value)] {
			return false
		}
	}
	return true
}

// isTwoByTwo reports whether distinct phrases are the four with one of two tokens in each of two places.
func isTwoByTwo(phrases []language.Phrase) bool {
	notPair := func(p language.Phrase) bool { return p.Len() != 2 }
	if len(phrases) != 4 || slices.ContainsFunc(phrases, notPair) {
		return false
	}
	words := split(phrases)
	return len(language.Union(column(words, 0))) == 2 && len(language.Union(column(words, 1))) == 2
}

// bits returns the length of the description of a language whose meanings and signals are two by two.
func (c candidate) bits() float64 {
	switch {
	case c.languageType == degenerate:
		return 2
	case c.languageType == compositional:
		return 18
	case c.languageType == holistic:
		return 30
	case c.distinct == 2:
		return 15.7
	}
	return 24.7
}
