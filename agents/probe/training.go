package probe

import (
	"slices"
	"strings"

	"patois/learners/language"
)

// training is what one agent heard.
type training struct {
	// sentences holds each form, with a space after every token, and sorted so as to find prefixes.
	sentences []string
	pairs     map[[2]language.Phrase]bool
	words     map[string]bool
}

func newTraining(heard []*language.Utterance) *training {
	t := &training{pairs: map[[2]language.Phrase]bool{}, words: map[string]bool{}}
	for _, u := range heard {
		pair := [2]language.Phrase{u.Meaning, u.Form}
		if t.pairs[pair] {
			continue
		}
		t.pairs[pair], t.sentences = true, append(t.sentences, terminated(u.Form))
		for _, phrase := range pair {
			for word := range phrase.All() {
				t.words[word] = true
			}
		}
	}
	slices.Sort(t.sentences)
	return t
}

func terminated(form language.Phrase) string { return strings.TrimPrefix(string(form)+" ", " ") }

// has reports whether u was heard. One without a meaning counts if its form was, with any meaning.
func (t *training) has(u *language.Utterance) bool {
	if u.Meaning != "" {
		return t.pairs[[2]language.Phrase{u.Meaning, u.Form}]
	}
	_, found := slices.BinarySearch(t.sentences, terminated(u.Form))
	return found
}

// hasPrefix reports whether any form that was heard starts with u's.
func (t *training) hasPrefix(u *language.Utterance) bool {
	prefix := terminated(u.Form)
	at, _ := slices.BinarySearch(t.sentences, prefix)
	return at < len(t.sentences) && strings.HasPrefix(t.sentences[at], prefix)
}

func (t *training) hasUnknownWord(u *language.Utterance) bool {
	return slices.ContainsFunc(append(u.Meaning.Words(), u.Form.Words()...), func(word string) bool { return !t.words[word] })
}
