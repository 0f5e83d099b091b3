package rote

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"patois/learners"
	"patois/learners/language"
)

// Interpret returns the meanings that form was heard with most often.
func (s *speaker) Interpret(form language.Phrase) ([]language.Phrase, error) {
	var meanings []language.Phrase
	for _, u := range s.byForm.get(form).commonest() {
		if u.Meaning != "" {
			meanings = append(meanings, u.Meaning)
		}
	}
	return meanings, nil
}

// Produce gives the form that each meaning was heard with most often; of equals, the first in order.
func (s *speaker) Produce(meanings []language.Phrase) ([]language.Phrase, error) {
	forms := make([]language.Phrase, len(meanings))
	for i, meaning := range meanings {
		best := s.byMeaning.get(meaning).commonest()
		if len(best) > 0 {
			forms[i] = best[0].Form
		}
	}
	return forms, nil
}

// Predict gives the shares of the tokens that were heard after prefix, and none if it never was.
func (s *speaker) Predict(prefix *language.Utterance) ([]string, []float64, error) {
	counts := map[string]int{}
	total := 0
	// Among the utterances of one meaning, those that begin with the prefix are neighbours.
	oneMeaning := prefix.Meaning != "" || s.byMeaning.isEmpty()
	for e := range s.heardFor(prefix.Meaning).from(prefix) {
		begins := strings.HasPrefix(string(e.Form), string(prefix.Form))
		if oneMeaning && !begins {
			break
		}
		next, ok := tokenAfter(prefix.Form, e.Form)
		if ok {
			counts[next] += e.count
			total += e.count
		}
	}
	tokens := slices.Sorted(maps.Keys(counts))
	var probabilities []float64
	for _, token := range tokens {
		probabilities = append(probabilities, float64(counts[token])/float64(total))
	}
	return tokens, probabilities, nil
}

// tokenAfter returns the token, or the end, that follows prefix in form, if form begins with prefix.
func tokenAfter(prefix, form language.Phrase) (string, bool) {
	if form == prefix {
		return learners.End, true
	}
	rest, ok := strings.CutPrefix(string(form), string(prefix))
	if ok && prefix != "" {
		rest, ok = strings.CutPrefix(rest, " ")
	}
	next, _, _ := strings.Cut(rest, " ")
	return next, ok
}

// Entropy is that of the utterances heard.
func (s *speaker) Entropy() float64 {
	bits := 0.0
	for e := range s.all.entries {
		share := float64(e.count) / float64(s.all.size())
		bits -= share * math.Log2(share)
	}
	return bits
}

// Measure gives language_size, the number of distinct utterances.
func (s *speaker) Measure(string) float64 { return float64(s.all.len()) }

// Name is a digest of the distinct utterances.
func (s *speaker) Name() string {
	var text []byte
	for e := range s.all.entries {
		text = append(text, e.Meaning+"\t"+e.Form+"\n"...)
	}
	return fmt.Sprintf("%.8x", sha256.Sum256(text))
}
