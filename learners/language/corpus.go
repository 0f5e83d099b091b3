package language

import (
	"slices"
	"sync"

	"patois/learners/random"
)

// A Corpus is the utterances of a file, in order. Equal utterances share a pointer.
type Corpus struct {
	Utterances []*Utterance

	listOnce sync.Once
	listing  *Listing

	tokensOnce, meaningTokensOnce sync.Once
	tokens, meaningTokens         []string
}

// Sample draws a line uniformly, so an utterance comes as often as it occurs.
func (c *Corpus) Sample(rng *random.Stream) (*Utterance, error) {
	if len(c.Utterances) == 0 {
		return nil, errNoSentences
	}
	return c.Utterances[rng.IntN(len(c.Utterances))], nil
}

// List returns the distinct lines with their counts, in the order of [Compare].
func (c *Corpus) List() *Listing {
	c.listOnce.Do(func() {
		c.listing = Count(slices.SortedFunc(slices.Values(c.Utterances), Compare))
	})
	return c.listing
}

// Holds reports whether u is one of the lines.
func (c *Corpus) Holds(u *Utterance) bool { return c.List().Holds(u) }

// Tokens returns the tokens of the forms, sorted.
func (c *Corpus) Tokens() []string {
	c.tokensOnce.Do(func() { c.tokens = FormTokens(c.Utterances) })
	return slices.Clone(c.tokens)
}

// MeaningTokens returns the tokens of the meanings, sorted.
func (c *Corpus) MeaningTokens() []string {
	c.meaningTokensOnce.Do(func() { c.meaningTokens = MeaningTokens(c.Utterances) })
	return slices.Clone(c.meaningTokens)
}
