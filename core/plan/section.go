package plan

import (
	"errors"
	"slices"

	"github.com/dustin/go-humanize/english"

	"patois/core/scenario"
	"patois/learners/language"
)

// A section is the mapping at one key of a point. It reads the files that are named there, and blames
// faults on the right line.
type section struct {
	inputs *inputs
	point  scenario.Point
	key    string
	// used gains each file that it reads.
	used fileHashes
}

func (in *inputs) section(point scenario.Point, key string, used fileHashes) section {
	return section{in, point, key, used}
}

// below returns the section at one of its keys.
func (s section) below(key string) section {
	s.key += "." + key
	return s
}

// blame returns an error about one of its keys or, with an empty key, about the section itself.
func (s section) blame(key, format string, args ...any) error {
	if key != "" {
		s = s.below(key)
	}
	return s.point.Blame(s.key, format, args...)
}

// given returns those of some keys that the section has, in the order of the file.
func (s section) given(keys ...string) []string {
	other := func(key string) bool { return !slices.Contains(keys, key) }
	return slices.DeleteFunc(slices.Clone(s.point.Order(s.key)), other)
}

// oneOf checks that the section has exactly one of some keys.
func (s section) oneOf(keys ...string) error {
	if len(s.given(keys...)) == 0 {
		return s.blame("", "give one of %s", english.WordSeries(keys, "and"))
	}
	return s.atMostOneOf(keys...)
}

func (s section) atMostOneOf(keys ...string) error {
	given := s.given(keys...)
	if len(given) > 1 {
		return s.blame(given[1], "give only one of %s", english.WordSeries(given, "and"))
	}
	return nil
}

// onlyWith refuses any of some keys in a section that has none of the owners that they belong to.
func (s section) onlyWith(owners []string, keys ...string) error {
	var faults []error
	if len(s.given(owners...)) == 0 {
		for _, key := range s.given(keys...) {
			faults = append(faults, s.blame(key, "it applies only with %s", english.WordSeries(owners, "or")))
		}
	}
	return errors.Join(faults...)
}

// checkTokens refuses a list in which an item is not one token, or is there twice.
func (s section) checkTokens(key string, tokens []string) error {
	seen := map[string]bool{}
	for _, token := range tokens {
		phrase := language.Phrase(token)
		if !phrase.Valid() || phrase.Len() != 1 {
			return s.blame(key, "%q is not one token; separate tokens with commas", token)
		}
		if seen[token] {
			return s.blame(key, "%q is given twice", token)
		}
		seen[token] = true
	}
	return nil
}
