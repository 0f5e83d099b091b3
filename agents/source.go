package agents

import (
	"slices"

	"patois/learners/language"
	"patois/learners/random"
)

// A Source is a language that exists before any agent: a corpus, a grammar or random strings.
type Source interface {
	Sample(rng *random.Stream) (*language.Utterance, error)
	Tokens() []string
	MeaningTokens() []string
}

// Draw returns n utterances of a source.
func Draw(source Source, n int, seed uint64) (drawn []*language.Utterance, err error) {
	drawn = make([]*language.Utterance, n)
	rng := random.New(seed)
	for i := 0; i < n && err == nil; i++ {
		drawn[i], err = source.Sample(rng)
	}
	return drawn, err
}

// RandomStrings is a source whose lengths, and then tokens, are uniform.
type RandomStrings struct {
	Alphabet          []string
	Shortest, Longest int
}

// Sample returns a new random string.
func (r RandomStrings) Sample(rng *random.Stream) (*language.Utterance, error) {
	form := make([]byte, 0, 64)
	for range r.Shortest + rng.IntN(r.Longest-r.Shortest+1) {
		form = append(append(form, ' '), r.Alphabet[rng.IntN(len(r.Alphabet))]...)
	}
	return &language.Utterance{Form: language.Phrase(form[1:])}, nil
}

// Tokens returns the alphabet, sorted.
func (r RandomStrings) Tokens() []string { return slices.Sorted(slices.Values(r.Alphabet)) }

// MeaningTokens returns none.
func (RandomStrings) MeaningTokens() []string { return nil }

// holistic returns a language with one unrelated string for each meaning.
func (r RandomStrings) holistic(space []language.Phrase, seed uint64) Source {
	utterances, _ := Draw(r, len(space), seed) // random strings cannot fail
	for i, meaning := range space {
		utterances[i].Meaning = meaning
	}
	return &language.Corpus{Utterances: utterances}
}

// Edit returns u with one token of its form inserted, deleted or replaced by another of tokens,
// which are sorted. Each kind of edit that is possible is as likely, and none empties a form.
func Edit(u *language.Utterance, tokens []string, rng *random.Stream) *language.Utterance {
	const insert, remove, replace = 0, 1, 2
	words := u.Form.Words()
	kinds := append(make([]int, 0, 3), insert)
	if len(words) > 1 {
		kinds = append(kinds, remove)
	}
	if len(words) > 0 && len(tokens) > 1 {
		kinds = append(kinds, replace)
	}
	switch kinds[rng.IntN(len(kinds))] {
	case insert:
		words = slices.Insert(words, rng.IntN(len(words)+1), tokens[rng.IntN(len(tokens))])
	case remove:
		at := rng.IntN(len(words))
		words = slices.Delete(words, at, at+1)
	case replace:
		at := rng.IntN(len(words))
		for old := words[at]; words[at] == old; {
			words[at] = tokens[rng.IntN(len(tokens))]
		}
	}
	return &language.Utterance{Form: language.Join(words...), Meaning: u.Meaning}
}
