package measure

import (
	"unicode/utf8"

	"github.com/agnivade/levenshtein"

	"patois/learners/language"
)

// This file has the distances between forms and between meanings. It defines no measure itself.

// spell writes each form with one character for each token.
func spell(lexicon []*language.Utterance) []string {
	characters := map[string]rune{}
	spellings := make([]string, len(lexicon))
	for i, u := range lexicon {
		var spelling []rune
		for word := range u.Form.All() {
			if characters[word] == 0 {
				characters[word] = nthCharacter(len(characters))
			}
			spelling = append(spelling, characters[word])
		}
		spellings[i] = string(spelling)
	}
	return spellings
}

// nthCharacter counts from 1, so that a small vocabulary takes a byte a token.
func nthCharacter(n int) rune {
	const firstSurrogate, surrogates = 0xd800, 0x800 // they are not characters
	if 1+n >= firstSurrogate {
		n += surrogates
	}
	return rune(1 + n)
}

// normalisedDistance is the edit distance of two spellings over the length of the longer, which is not empty.
func normalisedDistance(a, b string) float64 {
	longer := max(utf8.RuneCountInString(a), utf8.RuneCountInString(b))
	return float64(levenshtein.ComputeDistance(a, b)) / float64(longer)
}

// featuresOf returns the tokens of each meaning.
func featuresOf(lexicon []*language.Utterance) [][]string {
	return each(lexicon, func(u *language.Utterance) []string { return u.Meaning.Words() })
}

// countDifferences counts the positions at which two meanings differ, or at which only one has a token.
func countDifferences(a, b []string) int {
	count := max(len(a), len(b))
	for i := range min(len(a), len(b)) {
		if a[i] == b[i] {
			count--
		}
	}
	return count
}
