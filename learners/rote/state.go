package rote

import (
	"fmt"

	"patois/learners"
	"patois/learners/language"
	"patois/learners/random"
)

// Describe writes a line for each utterance.
func (s *speaker) Describe() string {
	text := []byte("# times heard, form, and any meaning\n")
	for e := range s.all.entries {
		text = fmt.Appendf(text, "%d %q", e.count, e.Form)
		if e.Meaning != "" {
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
		p, count, ok := readLine(line)
		if !ok {
			const reason = `expected a count, a form and any meaning, as in 2 "the bird sings"`
			return nil, &language.FileError{File: "state", Line: number, Reason: reason}
		}
		counts[p] += count
	}
	return newSpeaker(counts), nil
}

// readLine returns the utterance on a line and its count, and reports whether the line is well formed.
func readLine(line string) (pair, int, bool) {
	var p pair
	var count int32
	var extra string
	fields, _ := fmt.Sscanf(line, "%d %q %q %s", &count, &p.form, &p.meaning, &extra)
	if fields == 2 { // what follows the form, if anything, is not a meaning
		_, _ = fmt.Sscanf(line, "%d %q %s", &count, &p.form, &extra)
	}
	ok := fields >= 2 && extra == "" && count >= 1 && p.form.Valid() && p.meaning.Valid()
	return p, int(count), ok
}
