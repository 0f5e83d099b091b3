package automaton

import (
	"strings"

	"patois/learners/inducer/grammar"
	"patois/learners/language"
)

// A lexicon spells each word as the same number of hexadecimal digits, which label the edges. So no
// state has more than 16, and adding a few strings to a set copies little, however many words there are.
type lexicon struct {
	numbers map[string]uint32
	words   []string
	places  int
}

func lexiconOf(rules []grammar.Rule) lexicon {
	l := lexicon{numbers: map[string]uint32{}, places: 1}
	for _, rule := range rules {
		for word := range rule.Words.All() {
			if _, known := l.numbers[word]; !known {
				l.numbers[word], l.words = uint32(len(l.words)), append(l.words, word)
			}
		}
	}
	for len(l.words) > 1<<(4*l.places) {
		l.places++
	}
	return l
}

func digit(number uint32, place int) uint32 { return number >> (4 * place) & 15 }

// spell appends the digits of form's words, from the last word to the first, if it knows them all.
func (l *lexicon) spell(digits []uint32, form language.Phrase) ([]uint32, bool) {
	for rest, cut := string(form), 0; cut >= 0; rest = rest[:max(cut, 0)] {
		cut = strings.LastIndexByte(rest, ' ')
		number, known := l.numbers[rest[cut+1:]]
		if !known {
			return nil, false
		}
		for place := range l.places {
			digits = append(digits, digit(number, place))
		}
	}
	return digits, true
}

// write undoes spell.
func (l *lexicon) write(form []byte, digits []uint32) []byte {
	for end := len(digits); end > 0; end -= l.places {
		var number uint32
		for place, d := range digits[end-l.places : end] {
			number |= d << (4 * place)
		}
		form = append(append(form, l.words[number]...), ' ')
	}
	return form[:len(form)-1]
}
