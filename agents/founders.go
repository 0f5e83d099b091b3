package agents

import (
	"fmt"

	"patois/learners/language"
	"patois/learners/random"
)

// Founders says where generation 0 comes from.
type Founders struct {
	// Source is what they hear. Without one, each is restored from State, unless they are Blank: learned
	// from nothing.
	Source language.Source
	State  string
	Blank  bool
	// Starts, if set, has corpora that replicates hear in turn, by [Rules.InReplicate]. Until then, Source
	// stands for them all.
	Starts []*language.Corpus
	// Holdout is the share of Source that is still to be held out, by [Rules.InReplicate].
	Holdout float64
	// HeldOut, if set, has sentences of the same language that Source never says, unless one has
	// become equal to a sentence of Source by the folding of rare words.
	HeldOut *language.Listing
	// Sentences is how many each hears, unless Whole: all of a corpus, in order.
	Sentences int
	Whole     bool
	// HearSet says that they hear the source's set, as a child hears its parent's. Sentences then bounds its
	// size, and Whole says that they hear all of a corpus, in a random order.
	HearSet bool
	// AsChildren says that Sentences is the number that children hear. KindSentences, if set, then takes
	// its place with a number for each kind.
	AsChildren    bool
	KindSentences []int
	// Draw says how a corpus's Sentences are picked.
	Draw Draw
	// MinCount, if above 1, is how often a word of a corpus must occur for [Rules.InReplicate] to keep it
	// in Vocabulary. It folds the others.
	MinCount   int
	Vocabulary language.Vocabulary
}

// A Draw is a way to pick the sentences of a corpus. The zero Draw picks with replacement.
type Draw string

// These never pick a line twice.
const (
	WithoutReplacement Draw = "without_replacement"
	InOrder            Draw = "in_order"
)

// Exhausts reports whether it can pick no more sentences than the corpus has.
func (d Draw) Exhausts() bool { return d == WithoutReplacement || d == InOrder }

// HearLanguage reports whether the founders hear a corpus or a grammar.
func (f Founders) HearLanguage() bool {
	_, random := f.Source.(RandomStrings)
	return f.Source != nil && !random
}

// SentencesFor returns the number that a founder of some kind hears.
func (f Founders) SentencesFor(kind int) int {
	if f.KindSentences != nil {
		return f.KindSentences[kind]
	}
	return f.Sentences
}

// Restored reports whether the founders come from a state.
func (f Founders) Restored() bool { return f.Source == nil && !f.Blank }

// VaryByReplicate reports whether they need [Rules.InReplicate].
func (f Founders) VaryByReplicate() bool {
	return f.Starts != nil || f.Holdout > 0 || f.MinCount > 1 && f.Vocabulary == nil
}

// sourceFor returns their source as one replicate has it. The seed settles any random strings.
func (f Founders) sourceFor(rules *Rules, seed uint64) language.Source {
	strings, areRandom := f.Source.(RandomStrings)
	if areRandom {
		return strings.For(rules.Space, rules.Frequencies, seed)
	}
	return f.Source
}

// corpus returns the lines of a Source that is a corpus.
func (f Founders) corpus() []*language.Utterance { return f.Source.(*language.Corpus).Utterances }

// CheckSupply returns an error if the founders are to hear more sentences than they can draw.
func (f Founders) CheckSupply() error {
	if f.Draw.Exhausts() && f.Sentences > len(f.corpus()) {
		return fmt.Errorf("%d sentences cannot be drawn %s from the %d that founders may hear",
			f.Sentences, f.Draw, len(f.corpus()))
	}
	return nil
}

// InReplicate returns the rules of one replicate of founders that vary by it. Each replicate holds out
// other sentences, so that an interval over replicates allows for the luck of that draw. Only then are
// rare words folded, so the held-out sentences have no say in which those are.
func (r Rules) InReplicate(replicate int) (*Rules, error) {
	founders := &r.Founders
	if founders.Starts != nil {
		start := founders.Starts[replicate%len(founders.Starts)]
		founders.Source = start
		founders.Sentences = len(start.Utterances)
		return &r, nil
	}
	if founders.Holdout > 0 {
		seed := random.Derive(r.Seed, uint64(replicate), uint64(forHoldout))
		if err := founders.holdOut(seed); err != nil {
			return nil, err
		}
	}
	if err := founders.CheckSupply(); err != nil {
		return nil, err
	}
	if founders.MinCount <= 1 {
		r.Tokens = founders.Source.Tokens()
		return &r, nil
	}
	founders.foldRareWords()
	r.Tokens = founders.Vocabulary.Tokens()
	return &r, nil
}

func (f *Founders) holdOut(seed uint64) error {
	heldOut, err := language.HoldOut(f.Source, f.Holdout, seed)
	if err != nil {
		return err
	}
	f.Holdout = 0
	f.HeldOut = heldOut
	f.Source = language.Without(f.Source, heldOut)
	if f.Whole {
		f.Sentences = len(f.corpus())
	}
	return nil
}

// foldRareWords counts words in the whole source, however few of its lines a founder hears. So every
// point of a learning curve has one vocabulary, without which perplexities could not be compared.
func (f *Founders) foldRareWords() {
	f.Vocabulary = language.CommonWords(f.corpus(), f.MinCount)
	f.Source = &language.Corpus{Utterances: f.Vocabulary.Fold(f.corpus())}
	if f.HeldOut != nil {
		f.HeldOut = f.Vocabulary.FoldListing(f.HeldOut)
	}
}
