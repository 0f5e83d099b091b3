package teaching

import (
	"patois/learners/language"
	"patois/learners/random"
)

// Edit returns u with one token of its form inserted, deleted or replaced by another of tokens,
// which are distinct. Each kind of edit that is possible is as likely, and none empties a form.
func Edit(u *language.Utterance, tokens []string, rng *random.Stream) *language.Utterance {
	return &language.Utterance{Form: editForm(u.Form, tokens, rng), Meaning: u.Meaning}
}

// Edits returns an [Edit] of each utterance that is not silent.
func Edits(said []*language.Utterance, tokens []string, rng *random.Stream) []*language.Utterance {
	edits := make([]*language.Utterance, 0, len(said))
	memory := make([]language.Utterance, len(said)) // one allocation for them all
	for i, u := range said {
		if !u.Silent() {
			memory[i].Form = editForm(u.Form, tokens, rng)
			memory[i].Meaning = u.Meaning
			edits = append(edits, &memory[i])
		}
	}
	return edits
}

func editForm(form language.Phrase, tokens []string, rng *random.Stream) language.Phrase {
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
		return form.Splice(position, 0, drawToken())
	case remove:
		return form.Splice(rng.IntN(length), 1, "")
	}
	position := rng.IntN(length)
	old := form.Slice(position, 1)
	token := drawToken()
	for token == old {
		token = drawToken()
	}
	return form.Splice(position, 1, token)
}
