package agents

import (
	"strings"

	"patois/learners/language"
	"patois/learners/random"
)

// Edit returns u with one token of its form inserted, deleted or replaced by another of tokens,
// which are distinct. Each kind of edit that is possible is as likely, and none empties a form.
func Edit(u *language.Utterance, tokens []string, rng *random.Stream) *language.Utterance {
	const insert, remove, replace = 0, 1, 2
	length, kinds := u.Form.Len(), make([]int, 0, 3)
	if length < language.MaxLength {
		kinds = append(kinds, insert)
	}
	if length > 1 {
		kinds = append(kinds, remove)
	}
	if length > 0 && len(tokens) > 1 {
		kinds = append(kinds, replace)
	}
	var before, word, after string
	if kind := kinds[rng.IntN(len(kinds))]; kind == insert {
		before, after = cutAt(string(u.Form), rng.IntN(length+1))
		word = tokens[rng.IntN(len(tokens))]
	} else {
		before, after = cutAt(string(u.Form), rng.IntN(length))
		var old string
		old, after, _ = strings.Cut(after, " ")
		for kind == replace && (word == "" || word == old) {
			word = tokens[rng.IntN(len(tokens))]
		}
	}
	form := before + space(before, word) + word
	return &language.Utterance{Form: language.Phrase(form + space(form, after) + after), Meaning: u.Meaning}
}

// cutAt divides a phrase after n tokens.
func cutAt(phrase string, n int) (before, after string) {
	for after = phrase; n > 0; n-- {
		_, after, _ = strings.Cut(after, " ")
	}
	return strings.TrimSuffix(phrase[:len(phrase)-len(after)], " "), after
}

// space returns what stands between two phrases.
func space(a, b string) string {
	if a == "" || b == "" {
		return ""
	}
	return " "
}
