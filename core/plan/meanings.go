package plan

import (
	"fmt"

	"patois/core/scenario"
	"patois/learners/language"
)

const maxMeanings = 10_000

// readSpace lists the meanings, the last feature changing fastest.
func readSpace(s section) ([]language.Phrase, error) {
	settings := s.point.Meanings
	if settings == nil {
		return nil, nil
	}
	if err := s.oneOf("sizes", "features"); err != nil {
		return nil, err
	}
	features := settings.Features
	for feature, size := range settings.Sizes {
		var values []string
		for value := range size {
			values = append(values, fmt.Sprintf("%c%d", 'a'+feature, value))
		}
		features = append(features, values)
	}
	space := []language.Phrase{""}
	for _, values := range features {
		if err := s.checkTokens("features", values); err != nil {
			return nil, err
		}
		count := len(space) * len(values)
		if count == 0 || count > maxMeanings {
			return nil, s.blame("", "there must be from 1 to %d meanings", maxMeanings)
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

// readFrequencies returns a weight for each of so many meanings, or none if the point gives none.
func readFrequencies(point scenario.Point, meanings int) ([]float64, error) {
	if point.Meanings == nil || point.Meanings.Frequencies == nil {
		return nil, nil
	}
	weights := *point.Meanings.Frequencies
	if len(weights) == 0 {
		for rank := range meanings {
			weights = append(weights, 1/float64(1+rank))
		}
	}
	if len(weights) != meanings {
		return nil, point.Blame("meanings.frequencies", "it has %d weights for %d meanings", len(weights), meanings)
	}
	return weights, nil
}

func tokensOfSpace(space []language.Phrase) []string {
	var tokens []string
	for _, meaning := range space {
		tokens = append(tokens, meaning.Words()...)
	}
	return language.Union(tokens)
}

// checkWithinSpace refuses a source, named at a key, with a meaning outside the space if there is one.
// Of a source that cannot be listed, it checks a sample.
func checkWithinSpace(s section, key string, source language.Source, space []language.Phrase) error {
	if space == nil {
		return nil
	}
	listing := source.List()
	if listing == nil {
		drawn, err := language.Draw(source, maxMeanings, 0)
		if err != nil {
			return err
		}
		listing = language.Count(drawn)
	}
	inSpace := map[language.Phrase]bool{}
	for _, meaning := range space {
		inSpace[meaning] = true
	}
	for _, u := range listing.Utterances {
		if !inSpace[u.Meaning] {
			return s.blame(key, "%q has the meaning %q, which is not among the scenario's meanings, such as %q",
				u.Form, u.Meaning, space[0])
		}
	}
	return nil
}
