package srn

import (
	"maps"
	"slices"

	"patois/learners"
	"patois/learners/language"
)

// A unit is a token's place in the input and output layers.
type unit = int32

const (
	// boundary is the input that starts a sentence, and the output that ends a form.
	boundary unit = 0
	// noTarget marks a step at which nothing is predicted.
	noTarget unit = -1
)

// A vocabulary gives each token a unit: the boundary, then the words of forms, then the tokens that
// occur only in meanings. Each group is sorted, so the order of hearing does not matter.
type vocabulary struct {
	words []string
	units map[string]unit
	// sayable counts the boundary and the words of forms.
	sayable int
}

func newVocabulary(formWords, meaningTokens []string) *vocabulary {
	v := &vocabulary{units: map[string]unit{}}
	add := func(words ...string) {
		for _, word := range slices.Sorted(slices.Values(words)) {
			if _, known := v.units[word]; !known {
				v.units[word], v.words = unit(len(v.words)), append(v.words, word)
			}
		}
	}
	add(learners.End)
	add(formWords...)
	v.sayable = len(v.words)
	add(meaningTokens...)
	return v
}

// with returns v, enlarged by the tokens of heard.
func (v *vocabulary) with(heard []*language.Utterance) *vocabulary {
	formWords, meaningTokens := map[string]bool{}, map[string]bool{}
	for _, u := range heard {
		for word := range u.Form.All() {
			formWords[word] = true
		}
		for token := range u.Meaning.All() {
			meaningTokens[token] = true
		}
	}
	return newVocabulary(
		slices.AppendSeq(slices.Clone(v.words[:v.sayable]), maps.Keys(formWords)),
		slices.AppendSeq(slices.Clone(v.words[v.sayable:]), maps.Keys(meaningTokens)))
}

// A script is an utterance as units.
type script struct{ meaning, form []unit }

// encode appends the units of u to buffer. It reports false if u has an unknown token, or a form
// with a token that is known only from meanings.
func (v *vocabulary) encode(buffer *[]unit, u *language.Utterance) (s script, known bool) {
	known = true
	units := func(phrase language.Phrase, limit int) []unit {
		start := len(*buffer)
		for word := range phrase.All() {
			id, ok := v.units[word]
			*buffer, known = append(*buffer, id), known && ok && int(id) < limit
		}
		return slices.Clip((*buffer)[start:])
	}
	s = script{units(u.Meaning, len(v.words)), units(u.Form, v.sayable)}
	return s, known
}

func (v *vocabulary) decode(form []unit) language.Phrase {
	words := make([]string, 0, 32)
	for _, id := range form {
		words = append(words, v.words[id])
	}
	return language.Join(words...)
}

// reading returns the number of steps before the one that predicts the form's first word.
func (s *script) reading() int { return max(len(s.meaning)-1, 0) }

// steps returns the number of steps up to and including the one that predicts the form's end.
func (s *script) steps() int { return s.reading() + len(s.form) + 1 }

// input returns the token on the input at step t.
func (s *script) input(t int) unit {
	switch {
	case len(s.meaning) > 0:
		return s.meaning[min(t, s.reading())]
	case t == 0:
		return boundary
	}
	return s.form[t-1]
}

// target returns the token to be predicted at step t.
func (s *script) target(t int) unit {
	switch place := t - s.reading(); {
	case place < -1:
		return s.meaning[t+1]
	case place == -1:
		return noTarget // the cue comes next
	case place < len(s.form):
		return s.form[place]
	}
	return boundary
}
