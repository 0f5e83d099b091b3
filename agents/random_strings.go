package agents

import (
	"slices"

	"patois/learners/language"
	"patois/learners/random"
)

// RandomStrings is a source whose lengths, and then tokens, are uniform.
type RandomStrings struct {
	Alphabet          []string
	Shortest, Longest int
}

// Sample returns a new random string.
func (r RandomStrings) Sample(rng *random.Stream) (*language.Utterance, error) {
	form := make([]byte, 0, 64)
	length := r.Shortest + rng.IntN(r.Longest-r.Shortest+1)
	for range length {
		form = append(form, ' ')
		form = append(form, r.Alphabet[rng.IntN(len(r.Alphabet))]...)
	}
	return &language.Utterance{Form: language.Phrase(form[1:])}, nil
}

// Holds reports whether u is a string that could be drawn.
func (r RandomStrings) Holds(u *language.Utterance) bool {
	length := 0
	for token := range u.Form.All() {
		if !slices.Contains(r.Alphabet, token) {
			return false
		}
		length++
	}
	return r.Shortest <= length && length <= r.Longest
}

// List returns nil: random strings are only ever sampled.
func (RandomStrings) List() *language.Listing { return nil }

// Tokens returns the alphabet, sorted.
func (r RandomStrings) Tokens() []string { return slices.Sorted(slices.Values(r.Alphabet)) }

// MeaningTokens returns none.
func (RandomStrings) MeaningTokens() []string { return nil }

// For returns the source that one run's founders hear: with a space of meanings, one unrelated string
// for each meaning, and otherwise r itself. Any frequencies weight the meanings.
func (r RandomStrings) For(space []language.Phrase, frequencies []float64, seed uint64) language.Source {
	if len(space) == 0 {
		return r
	}
	utterances, _ := language.Draw(r, len(space), seed) // random strings cannot fail
	for i, meaning := range space {
		utterances[i].Meaning = meaning
	}
	if frequencies != nil {
		return language.Weigh(utterances, frequencies)
	}
	return &language.Corpus{Utterances: utterances}
}
