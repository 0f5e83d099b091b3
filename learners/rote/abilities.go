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
	"patois/learners/random"
)

// Interpret returns the meanings that form was heard with most often.
func (s *speaker) Interpret(form language.Phrase) (meanings []language.Phrase, _ error) {
	for _, u := range s.byForm[form].commonest() {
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
		if best := s.byMeaning[meaning].commonest(); len(best) > 0 {
			forms[i] = best[0].Form
		}
	}
	return forms, nil
}

// Predict gives the shares of the tokens that were heard after prefix, and none if it never was.
func (s *speaker) Predict(prefix *language.Utterance) (tokens []string, probabilities []float64, _ error) {
	choices := s.all
	if prefix.Meaning != "" {
		choices = s.byMeaning[prefix.Meaning]
	}
	counts, total := map[string]int{}, 0
	for _, e := range choices {
		rest, ok := strings.CutPrefix(string(e.Form), string(prefix.Form))
		if ok && (rest == "" || rest[0] == ' ' || prefix.Form == "") {
			next, _, _ := strings.Cut(strings.TrimPrefix(rest, " "), " ") // at the end, this is learners.End
			counts[next] += e.count
			total += e.count
		}
	}
	tokens = slices.Sorted(maps.Keys(counts))
	for _, token := range tokens {
		probabilities = append(probabilities, float64(counts[token])/float64(total))
	}
	return tokens, probabilities, nil
}

// Entropy is that of the utterances heard.
func (s *speaker) Entropy() (bits float64) {
	for _, e := range s.all {
		share := float64(e.count) / float64(s.all.size())
		bits -= share * math.Log2(share)
	}
	return bits
}

// Measure gives language_size, the number of distinct utterances.
func (s *speaker) Measure(string) float64 { return float64(len(s.all)) }

// Name is a digest of the distinct utterances.
func (s *speaker) Name() string {
	var text []byte
	for _, e := range s.all {
		text = append(text, e.Meaning+"\t"+e.Form+"\n"...)
	}
	return fmt.Sprintf("%.8x", sha256.Sum256(text))
}

// Describe writes a line for each utterance.
func (s *speaker) Describe() string {
	text := []byte("# times heard, form, and any meaning\n")
	for _, e := range s.all {
		if text = fmt.Appendf(text, "%d %q", e.count, e.Form); e.Meaning != "" {
			text = fmt.Appendf(text, " %q", e.Meaning)
		}
		text = append(text, '\n')
	}
	return string(text)
}

// Restore reads what Describe wrote.
func (learner) Restore(text string, _ *random.Stream) (learners.Speaker, error) {
	counts := map[pair]int{}
	for number, line := range language.Lines(text) {
		var count int32
		var p pair
		var extra string
		read, _ := fmt.Sscanf(line, "%d %q %q %s", &count, &p.form, &p.meaning, &extra)
		if read == 2 { // what follows the form, if anything, is not a meaning
			_, _ = fmt.Sscanf(line, "%d %q %s", &count, &p.form, &extra)
		}
		if read < 2 || extra != "" || count < 1 || !p.form.Valid() || !p.meaning.Valid() {
			return nil, &language.FileError{File: "state", Line: number, Reason: `expected a count, a form and any meaning, as in 2 "the bird sings"`}
		}
		counts[p] += int(count)
	}
	return newSpeaker(counts), nil
}
