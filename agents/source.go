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
