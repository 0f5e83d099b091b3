package signals

import (
	"fmt"
	"strconv"
	"strings"

	"patois/learners"
	"patois/learners/language"
	"patois/learners/random"
)

// beforeMeaning ends a line's counts, as in "5 0 1 0 for a0 b1".
const beforeMeaning = " for "

// Describe writes a line for each meaning, with the times that it had each signal.
func (s *speaker) Describe() string {
	text := fmt.Appendf(nil, "# times heard with each of %q\n", s.Signals)
	for meaning, phrase := range s.meanings {
		var counts []string
		for _, count := range s.counts.row(meaning) {
			counts = append(counts, strconv.FormatFloat(count, 'f', 0, 64))
		}
		text = fmt.Appendf(text, "%s%s%s\n", strings.Join(counts, " "), beforeMeaning, phrase)
	}
	return string(text)
}

// Restore reads what Describe wrote. A meaning that has no line was never heard.
func (l *learner) Restore(text string, _ *random.Stream) (learners.Speaker, error) {
	counts := l.newTable()
	for number, line := range language.Lines(text) {
		if err := l.addLine(counts, line); err != nil {
			return nil, &language.FileError{File: "state", Line: number, Reason: err.Error()}
		}
	}
	return l.speakerOf(counts), nil
}

func (l *learner) addLine(counts table, line string) error {
	numbers, phrase, found := strings.Cut(line, beforeMeaning)
	fields := strings.Fields(numbers)
	if !found || len(fields) != len(l.Signals) {
		return fmt.Errorf("expected a count for each of the %d signals, and then a meaning, as in ...%s%s",
			len(l.Signals), beforeMeaning, l.meanings[0])
	}
	meaning, known := l.meaningNumbers[language.Phrase(strings.TrimLeft(phrase, " "))]
	if !known {
		return fmt.Errorf("%q is not a meaning of the space, as %q is", phrase, l.meanings[0])
	}
	for signal, field := range fields {
		count, err := strconv.ParseUint(field, 10, 48)
		if err != nil {
			return fmt.Errorf("%q is not a count", field)
		}
		counts.row(meaning)[signal] += float64(count)
	}
	return nil
}
