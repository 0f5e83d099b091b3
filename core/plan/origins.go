package plan

import (
	"cmp"
	"errors"
	"fmt"

	"patois/agents"
	"patois/core/scenario"
	"patois/learners"
	"patois/learners/language"
)

const maxMeanings = 10_000

// origins is the founders' source, with what a learner is told of it.
type origins struct {
	learners.Setup
	source agents.Source
}

func readOrigins(r reading) (o origins, err error) {
	settings := r.point.Founders
	if err := errors.Join(r.oneOf("random", "corpus", "grammar", "state"), r.checkText()); err != nil {
		return o, err
	}
	if o.Meanings, err = readSpace(reading{r.inputs, r.point, "meanings", r.used}); err != nil {
		return o, err
	}
	switch {
	case settings.State != nil:
		o.State = *settings.State
	case settings.Random != nil:
		o.source, err = randomStrings(r, *settings.Random)
	case settings.Corpus != "":
		o.source, err = r.corpus(settings.Text)
	default:
		o.source, err = r.grammar("grammar", settings.Grammar, settings.Start)
	}
	if err != nil {
		return o, err
	}
	if o.source != nil {
		o.Tokens, o.MeaningTokens = o.source.Tokens(), o.source.MeaningTokens()
	}
	if o.Meanings == nil {
		return o, nil
	}
	space := &language.Corpus{}
	for _, meaning := range o.Meanings {
		space.Utterances = append(space.Utterances, &language.Utterance{Meaning: meaning})
	}
	o.MeaningTokens = space.MeaningTokens()
	return o, checkWithinSpace(r, o)
}

func randomStrings(r reading, settings scenario.Random) (agents.Source, error) {
	if err := checkTokens(r, "random.alphabet", settings.Alphabet); err != nil {
		return nil, err
	}
	if settings.Length[0] > settings.Length[1] {
		return nil, r.blame("random.length", "%d is above %d; give the least length first", settings.Length[0], settings.Length[1])
	}
	return agents.RandomStrings{Alphabet: settings.Alphabet, Shortest: settings.Length[0], Longest: settings.Length[1]}, nil
}

func checkTokens(r reading, key string, tokens []string) error {
	seen := map[string]bool{}
	for _, token := range tokens {
		if phrase := language.Phrase(token); !phrase.Valid() || phrase.Len() != 1 {
			return r.blame(key, "%q is not one token; separate tokens with commas", token)
		}
		if seen[token] {
			return r.blame(key, "%q is given twice", token)
		}
		seen[token] = true
	}
	return nil
}

// readSpace lists the meanings, the last feature changing fastest.
func readSpace(r reading) ([]language.Phrase, error) {
	if r.point.Meanings == nil {
		return nil, nil
	}
	if err := r.oneOf("sizes", "features"); err != nil {
		return nil, err
	}
	features := r.point.Meanings.Features
	for f, size := range r.point.Meanings.Sizes {
		features = append(features, nil)
		for value := range size {
			features[f] = append(features[f], fmt.Sprintf("%c%d", 'a'+f, value))
		}
	}
	space := []language.Phrase{""}
	for _, values := range features {
		if err := checkTokens(r, "features", values); err != nil {
			return nil, err
		}
		if count := len(space) * len(values); count == 0 || count > maxMeanings {
			return nil, r.blame("", "there must be from 1 to %d meanings", maxMeanings)
		}
		var longer []language.Phrase
		for _, meaning := range space {
			for _, value := range values {
				longer = append(longer, language.Join(append(meaning.Words(), value)...))
			}
		}
		space = longer
	}
	return space, nil
}

// checkWithinSpace checks a corpus whole, and a sample of a grammar.
func checkWithinSpace(r reading, o origins) (err error) {
	var utterances []*language.Utterance
	switch source := o.source.(type) {
	case *language.Corpus:
		utterances = source.Utterances
	case *language.Grammar:
		if utterances, err = agents.Draw(source, maxMeanings, 0); err != nil {
			return err
		}
	}
	space := map[language.Phrase]bool{}
	for _, meaning := range o.Meanings {
		space[meaning] = true
	}
	for _, u := range utterances {
		if !space[u.Meaning] {
			return r.blame("", "%q has the meaning %q, which is not among the scenario's meanings, such as %q", u.Form, u.Meaning, o.Meanings[0])
		}
	}
	return nil
}

func founders(point scenario.Point, o origins) (agents.Founders, error) {
	f := agents.Founders{Source: o.source, State: o.State, Sentences: point.Transmission.Sentences}
	corpus, listed := o.source.(*language.Corpus)
	switch sentences := point.Founders.Sentences; {
	case sentences != nil && o.source == nil:
		return f, point.Blame("founders.sentences", "founders restored from a state hear nothing")
	case sentences != nil:
		f.Sentences = *sentences
	case listed:
		f.Sentences, f.Whole = len(corpus.Utterances), true
	}
	return f, nil
}

func describeSource(text scenario.Text, o origins) string {
	content := "sentences"
	if len(o.source.MeaningTokens()) > 0 {
		content = "pairs of a meaning and a form"
	}
	if corpus, ok := o.source.(*language.Corpus); ok {
		return fmt.Sprintf("%s is read as %s: %d, with a vocabulary of %d. The first form is %.60q.",
			text.Corpus, content, len(corpus.Utterances), len(o.Tokens), corpus.Utterances[0].Form)
	}
	return fmt.Sprintf("%s yields %s from %s, with a vocabulary of %d.", text.Grammar, content, cmp.Or(text.Start, "its start symbol"), len(o.Tokens))
}
