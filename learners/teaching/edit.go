package teaching

import (
	"patois/learners/language"
	"patois/learners/random"
)

// Edited returns u with one token of its form inserted, deleted or replaced by another of tokens,
// which are distinct. Each kind of edit that is possible is as likely, and none empties a form.
func Edited(u *language.Utterance, tokens []string, rng *random.Stream) *language.Utterance {
	edit := DrawEdit(u.Form, tokens, rng)
	return &language.Utterance{Form: edit.Apply(u.Form), Meaning: u.Meaning}
}

// DrawEdit returns the edit that [Edited] makes to a form.
func DrawEdit(form language.Phrase, tokens []string, rng *random.Stream) language.Edit {
	const insert, remove, replace = 0, 1, 2
	length := form.Len()
	kinds := make([]int, 0, 3)
	if length < language.MaxLength {
		kinds = append(kinds, insert)
	}
	if length > 1 {
		kinds = append(kinds, remove)
	}
	if length > 0 && len(tokens) > 1 {
		kinds = append(kinds, replace)
	}
	drawToken := func() language.Phrase { return language.Phrase(tokens[rng.IntN(len(tokens))]) }

	switch kinds[rng.IntN(len(kinds))] {
	case insert:
		position := rng.IntN(length + 1)
		return language.Edit{Position: position, Inserted: drawToken()}
	case remove:
		return language.Edit{Position: rng.IntN(length), Removed: 1}
	}
	position := rng.IntN(length)
	old := form.Slice(position, 1)
	token := drawToken()
	for token == old {
		token = drawToken()
	}
	return language.Edit{Position: position, Removed: 1, Inserted: token}
}
