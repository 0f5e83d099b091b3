package language

import (
	"cmp"
	"maps"
	"slices"

	"patois/learners/random"
)

// A Source is a language that exists apart from any learner, such as a corpus or a grammar.
type Source interface {
	// Sample draws one utterance.
	Sample(rng *random.Stream) (*Utterance, error)
	// Holds reports whether u is in the language.
	Holds(u *Utterance) bool
	// List returns the whole language, or nil if it is too large for that.
	List() *Listing
	// Tokens and MeaningTokens return the tokens of its forms and of its meanings, sorted.
	Tokens() []string
	MeaningTokens() []string
}

// Draw returns n utterances of a source.
func Draw(source Source, n int, seed uint64) ([]*Utterance, error) {
	drawn := make([]*Utterance, n)
	rng := random.New(seed)
	for i := range drawn {
		u, err := source.Sample(rng)
		if err != nil {
			return nil, err
		}
		drawn[i] = u
	}
	return drawn, nil
}

// IsEmpty reports whether a source is known to say nothing. It need not list a corpus.
func IsEmpty(source Source) bool {
	corpus, isCorpus := source.(*Corpus)
	if isCorpus {
		return len(corpus.Utterances) == 0
	}
	whole := source.List()
	return whole != nil && whole.Total() == 0
}

// HasOneSentence reports whether a source is known to have no second sentence. It need not list a corpus.
func HasOneSentence(source Source) bool {
	corpus, isCorpus := source.(*Corpus)
	if isCorpus {
		differs := func(u *Utterance) bool { return !Equal(u, corpus.Utterances[0]) }
		return !slices.ContainsFunc(corpus.Utterances, differs)
	}
	whole := source.List()
	return whole != nil && whole.Len() < 2
}

// FormTokens returns the tokens of some utterances' forms, sorted.
func FormTokens(utterances []*Utterance) []string {
	return tokensOf(utterances, func(u *Utterance) Phrase { return u.Form })
}

// MeaningTokens returns the tokens of some utterances' meanings, sorted.
func MeaningTokens(utterances []*Utterance) []string {
	return tokensOf(utterances, func(u *Utterance) Phrase { return u.Meaning })
}

func tokensOf(utterances []*Utterance, side func(*Utterance) Phrase) []string {
	seen := map[string]struct{}{}
	for _, u := range utterances {
		for token := range side(u).All() {
			seen[token] = struct{}{}
		}
	}
	return slices.Sorted(maps.Keys(seen))
}

// Compare orders utterances by form, and then by meaning.
func Compare(a, b *Utterance) int {
	return cmp.Or(cmp.Compare(a.Form, b.Form), cmp.Compare(a.Meaning, b.Meaning))
}

// Equal reports whether two utterances have one form and one meaning.
func Equal(a, b *Utterance) bool { return a == b || a.Form == b.Form && a.Meaning == b.Meaning }

// Silent reports whether u has the empty form. That is no utterance: nobody hears or accepts it.
func (u *Utterance) Silent() bool { return u.Form == "" }
