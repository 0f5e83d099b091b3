package plan

import (
	"errors"
	"slices"

	"gonum.org/v1/gonum/floats"

	"patois/agents"
	"patois/core/record"
	"patois/core/scenario"
	"patois/learners"
	"patois/learners/language"
)

// maxHeard bounds the sentences that one agent hears.
const maxHeard = 10_000_000

// A founderSource is where the founders come from, with what a learner is told of it.
type founderSource struct {
	origin record.Source
	// source is what they hear, or nil if they hear nothing. It never says the sentences of founders.test.
	source  language.Source
	heldOut *language.Listing
	setup   learners.Setup
	// splitting made the tokens of its corpus, and is the default of every probe.
	splitting scenario.Splitting
	// id is the same for sources that were read from the same settings.
	id string
}

// readFounders reads the section founders, and the meanings.
func readFounders(s section) (founderSource, error) {
	settings := s.point.Founders
	settings.Sentences = nil // neither changes the source
	settings.Draw = ""
	id := []any{settings, s.point.Meanings, s.point.Founders.Blank()}
	return once(s, id, func(s section) (founderSource, error) {
		f, err := readSource(s)
		f.id = record.Hash(id)
		return f, err
	})
}

func readSource(s section) (founderSource, error) {
	var f founderSource
	origin, badOrigin := readOrigin(s)
	err := errors.Join(
		badOrigin,
		s.atMostOneOf("holdout", "test"),
		s.onlyWith([]string{"corpus", "grammar"}, "holdout", "test"),
		s.onlyWith([]string{"corpus", "test"}, slices.Concat(layoutKeys, splittingKeys)...),
		s.onlyWith([]string{"corpus"}, "draw", "min_count"),
		s.onlyWith([]string{"grammar"}, "start"),
	)
	if err != nil {
		return f, err
	}
	f.setup.Meanings, err = readSpace(s.inputs.section(s.point, "meanings", s.used))
	if err != nil {
		return f, err
	}
	corpus, test, err := readCorpora(s)
	if err != nil {
		return f, err
	}
	settings := s.point.Founders
	f.origin = origin
	f.splitting = settings.Splitting
	switch f.origin {
	case record.FromState:
		f.setup.State = *settings.State
	case record.FromRandom:
		f.source, err = readRandomStrings(s, *settings.Random)
	case record.FromCorpus:
		f.source = corpus
	case record.FromGrammar:
		f.source, err = s.grammar("grammar", settings.Grammar, settings.Start)
	}
	if err != nil {
		return f, err
	}
	if f.origin.IsLanguage() {
		if err := checkWithinSpace(s, "", f.source, f.setup.Meanings); err != nil {
			return f, err
		}
		if err := f.holdOut(s, test); err != nil {
			return f, err
		}
	}
	return f, f.listTokens(s)
}

// readOrigin returns the sort of the founders' one source.
func readOrigin(s section) (record.Source, error) {
	if s.point.Founders.Blank() {
		return record.FromNothing, nil
	}
	origins := []string{"random", "corpus", "grammar", "state"}
	if len(s.given(origins...)) == 0 {
		return "", s.blame("", "give one of random, corpus, grammar and state, or sentences: 0 to start with nothing")
	}
	return record.Source(s.given(origins...)[0]), s.oneOf(origins...)
}

func readRandomStrings(s section, settings scenario.Random) (language.Source, error) {
	if err := s.checkTokens("random.alphabet", settings.Alphabet); err != nil {
		return nil, err
	}
	shortest, longest := settings.Length[0], settings.Length[1]
	if shortest > longest {
		return nil, s.blame("random.length", "%d is above %d; give the least length first", shortest, longest)
	}
	return agents.RandomStrings{Alphabet: settings.Alphabet, Shortest: shortest, Longest: longest}, nil
}

// holdOut checks that founders.holdout can be met, or takes the sentences of a test from the source.
func (f *founderSource) holdOut(s section, test *language.Corpus) error {
	if s.point.Founders.Holdout > 0 && language.HasOneSentence(f.source) {
		return s.blame("holdout", "the source has only one sentence, so none can be held out")
	}
	if test == nil {
		return nil
	}
	if contentOf(test) != contentOf(f.source) {
		return s.blame("test", "it has %s, but the founders hear %s", contentOf(test), contentOf(f.source))
	}
	if err := checkWithinSpace(s, "test", test, f.setup.Meanings); err != nil {
		return err
	}
	f.heldOut = test.List()
	f.source = language.Without(f.source, f.heldOut)
	if language.IsEmpty(f.source) {
		return s.blame("test", "it holds every sentence of the source, which leaves the founders nothing to hear")
	}
	return nil
}

// listTokens tells learners the tokens of what the founders hear, and of the meanings.
func (f *founderSource) listTokens(s section) error {
	if f.source != nil {
		f.setup.Tokens = f.source.Tokens()
		f.setup.MeaningTokens = f.source.MeaningTokens()
		if len(f.setup.Tokens) == 0 {
			return s.blame("", "their language has no tokens")
		}
	}
	minCount := s.point.Founders.MinCount
	if minCount > 1 {
		f.setup.Tokens = language.CommonWords(f.source.(*language.Corpus).Utterances, minCount).Tokens()
		if len(f.setup.Tokens) == 1 {
			return s.blame("min_count", "no word occurs %d times", minCount)
		}
	}
	if f.setup.Meanings != nil {
		f.setup.MeaningTokens = tokensOfSpace(f.setup.Meanings)
	}
	return nil
}

// rules says how much of the source the founders hear at a point.
func (f founderSource) rules(point scenario.Point) (agents.Founders, error) {
	founders := agents.Founders{
		Source: f.source, Holdout: point.Founders.Holdout, HeldOut: f.heldOut, State: f.setup.State,
		MinCount: point.Founders.MinCount, Blank: point.Founders.Blank(),
	}
	sentences := point.Founders.Sentences
	corpus, isCorpus := f.source.(*language.Corpus)
	switch {
	case founders.Blank:
	case sentences != nil && f.source == nil:
		return founders, point.Blame("founders.sentences", "founders restored from a state hear nothing")
	case sentences != nil:
		founders.Sentences = *sentences
		founders.Draw = agents.Draw(point.Founders.Draw)
	case isCorpus && len(corpus.Utterances) > maxHeard:
		return founders, point.Blame("founders.corpus",
			"its %d sentences are past the limit of %d for one agent; set founders.sentences",
			len(corpus.Utterances), maxHeard)
	case isCorpus:
		founders.Sentences = len(corpus.Utterances)
		founders.Whole = true
	default:
		founders.Sentences = point.Transmission.Sentences
		founders.AsChildren = true
	}
	return founders, nil
}

// checkSupply refuses founders who would run out of sentences in some replicate.
func checkSupply(point scenario.Point, founders agents.Founders, seed uint64) error {
	err := founders.CheckSupply()
	if err == nil && founders.Draw.Exhausts() && founders.Holdout > 0 && mayRunOut(founders) {
		founders.MinCount = 0 // folding takes time, and no sentence
		rules := agents.Rules{Seed: seed, Founders: founders}
		for replicate := 0; replicate < point.Replicates && err == nil; replicate++ {
			_, err = rules.InReplicate(replicate)
		}
	}
	if err != nil {
		return point.Blame("founders.sentences", "%v", err)
	}
	return nil
}

// mayRunOut reports whether too few sentences would be left if the commonest were held out.
func mayRunOut(founders agents.Founders) bool {
	weights := slices.Sorted(slices.Values(founders.Source.List().Weights))
	kept := len(weights) - language.HeldOutCount(len(weights), founders.Holdout)
	return floats.Sum(weights[:kept]) < float64(founders.Sentences)
}

func contentOf(source language.Source) string {
	if len(source.MeaningTokens()) > 0 {
		return "pairs of a meaning and a form"
	}
	return "sentences"
}
