package naming

import (
	"patois/learners/language"
	"patois/learners/random"
)

// A word is a form, with its meaning if there are meanings. Its Memo points back to it, so a hearer in the
// same process need not read its text.
type word struct {
	language.Utterance
	// hash is of the form. Only its first byte has the high bit set, so no search matches across two hashes.
	hash [2]byte
	// digest is of the form and the meaning.
	digest uint64
}

func newWord(form, meaning language.Phrase) *word {
	digest := random.Derive(random.Label(string(form)), random.Label(string(meaning)))
	w := &word{Utterance: language.Utterance{Form: form, Meaning: meaning}, hash: hashOf(form), digest: digest}
	w.Memo = w
	return w
}

func hashOf(form language.Phrase) [2]byte {
	hash := random.Derive(random.Label(string(form)), 0)
	return [2]byte{byte(hash) | 0x80, byte(hash>>8) &^ 0x80}
}

// wordOf returns the word that an utterance is part of, or else a new one.
func wordOf(u *language.Utterance) *word {
	w, hasMemo := u.Memo.(*word)
	if hasMemo && &w.Utterance == u { // a copy of an utterance has its Memo, but may have another form
		return w
	}
	return newWord(u.Form, u.Meaning)
}

// isFor reports whether a word has that meaning. Every word is for the empty meaning.
func isFor(w *word, meaning language.Phrase) bool { return meaning == "" || w.Meaning == meaning }
