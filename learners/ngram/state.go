package ngram

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"patois/learners"
	"patois/learners/language"
	"patois/learners/random"
)

// boundaryMark writes the boundary. Words are quoted, so none is mistaken for it.
const boundaryMark = "."

// Describe writes the length of the longest sentence heard, and then each n-gram after its count.
func (m *model) Describe() string {
	written := []string{boundaryMark}
	for _, word := range m.words[1:] {
		written = append(written, strconv.Quote(word))
	}
	var lines []string
	for index, h := range m.histories {
		var before []string
		for at := uint32(index); at != 0; at = m.histories[at].shorter {
			before = append(before, written[m.histories[at].oldest])
		}
		for i := 0; i < len(h.followers) && len(before) == m.Order-1; i++ {
			gram := strings.Join(append(before, written[h.followers[i].token]), " ")
			lines = append(lines, strconv.Itoa(h.followers[i].count)+" "+gram+"\n")
		}
	}
	slices.SortFunc(lines, func(a, b string) int {
		return strings.Compare(a[strings.IndexByte(a, ' '):], b[strings.IndexByte(b, ' '):])
	})
	return fmt.Sprintf("longest %d\n%s", m.longest, strings.Join(lines, ""))
}

// Restore reads what Describe wrote, with the learner's own lambda and accept_ratio.
func (l learner) Restore(text string, _ *random.Stream) (learners.Speaker, error) {
	var grams [][]string
	var times []int
	longest, vocabulary := 0, map[string]bool{}
	for number, line := range language.Lines(text) {
		fields := strings.Fields(line)
		if len(fields) == 2 && fields[0] == "longest" {
			if n, err := strconv.Atoi(fields[1]); err == nil && n >= 0 && n <= language.MaxLength {
				longest = n
				continue
			}
		}
		count, err := strconv.ParseUint(fields[0], 10, 31)
		gram, ok := unquote(fields[1:])
		if err != nil || count == 0 || !ok || len(gram) != l.Order {
			return nil, &language.FileError{File: "state", Line: number, Reason: fmt.Sprintf(
				"expected a count and, as order is %d, that many quoted words or %s for a boundary", l.Order, boundaryMark)}
		}
		grams, times = append(grams, gram), append(times, int(count))
		vocabulary[gram[l.Order-1]] = true
	}
	if len(grams) > 0 && !vocabulary[learners.End] {
		return nil, &language.FileError{File: "state", Reason: "no n-gram ends a sentence"}
	}
	delete(vocabulary, learners.End)
	m, counts := l.newModel(slices.Sorted(maps.Keys(vocabulary))), counts{}
	tokens := make([]token, l.Order)
	for i, gram := range grams {
		for j, word := range gram {
			if tokens[j] = m.numbers[word]; tokens[j] == boundary && word != learners.End {
				return nil, &language.FileError{File: "state", Reason: fmt.Sprintf("%q ends no n-gram, so it was never heard", word)}
			}
		}
		m.count(counts, tokens, times[i])
	}
	m.longest = longest
	m.estimate(counts)
	return m, nil
}

// unquote turns fields into words in place, with the boundary as learners.End.
func unquote(fields []string) ([]string, bool) {
	for i, field := range fields {
		word, err := strconv.Unquote(field)
		if field != boundaryMark && (err != nil || !language.Phrase(word).Valid() || language.Phrase(word).Len() != 1) {
			return nil, false
		}
		fields[i] = word
	}
	return fields, true
}
