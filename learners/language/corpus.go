package language

import (
	"errors"
	"maps"
	"regexp"
	"slices"
	"strings"

	"patois/learners/random"
)

// A Corpus is the utterances of a file, in order. Equal utterances share a pointer.
type Corpus struct{ Utterances []*Utterance }

// ReadCorpus reads a file in which every line is a sentence, or every line is a meaning, a tab and
// a form. With letters, forms are split by letter; meanings are always split into words.
func ReadCorpus(name string, data []byte, letters bool) (*Corpus, error) {
	text, err := Text(name, data)
	if err != nil {
		return nil, err
	}
	corpus, seen, first := new(Corpus), map[[2]Phrase]*Utterance{}, 0
	var wanted bool // whether the first line has a meaning
	for number, line := range Lines(text) {
		line = strings.TrimSpace(line)
		meaning, form, paired := strings.Cut(line, "\t")
		if !paired {
			meaning, form = "", line
		}
		if first == 0 {
			if err := RefuseHeader(name, Row{number, strings.Split(line, "\t")}); err != nil {
				return nil, err
			}
			first, wanted = number, paired
		}
		switch {
		case strings.Contains(form, "\t"):
			return nil, faultf(name, number, "found %d tab-separated columns; a line is a sentence, or a meaning, one tab and a form. %s",
				strings.Count(line, "\t")+1, tabAdvice)
		case paired && !wanted:
			return nil, faultf(name, number, "this line has a tab, so it is a meaning and a form, but line %d is a sentence alone. %s", first, tabAdvice)
		case wanted && !paired:
			return nil, faultf(name, number, "expected a meaning, a tab and a form, as on line %d, but found %s", first, excerpt(line))
		case paired:
			meaning, form = cell(meaning), cell(form)
		}
		key := [2]Phrase{Tokenise(form, letters), Tokenise(meaning, false)}
		if seen[key] == nil {
			if length := max(key[0].Len(), key[1].Len()); length > MaxLength {
				return nil, faultf(name, number, "%d tokens is over the limit of %d; put each sentence on its own line", length, MaxLength)
			}
			seen[key] = &Utterance{Form: key[0], Meaning: key[1]}
		}
		corpus.Utterances = append(corpus.Utterances, seen[key])
	}
	if first == 0 {
		return nil, faultf(name, 0, "the file has no sentences")
	}
	return corpus, nil
}

const tabAdvice = "In plain text, replace the tabs with spaces"

var headings = regexp.MustCompile(`(?i)^(meaning|form|sentence|utterance|text|prefix|label|rival|input|output|source|target|(sentence.)?(good|bad)|(un)?grammatical)s?$`)

// RefuseHeader returns an error if the first row of a file without a header has only the names of columns.
func RefuseHeader(name string, first Row) error {
	if slices.ContainsFunc(first.Fields, func(field string) bool { return !headings.MatchString(cell(field)) }) {
		return nil
	}
	return faultf(name, first.Line, "%s looks like a header, and this file has none: put # before it or, if it is data, move it down",
		excerpt(strings.Join(first.Fields, " ")))
}

// Sample draws a line uniformly, so an utterance comes as often as it occurs.
func (c *Corpus) Sample(rng *random.Stream) (*Utterance, error) {
	if len(c.Utterances) == 0 {
		return nil, errors.New("the corpus has no sentences")
	}
	return c.Utterances[rng.IntN(len(c.Utterances))], nil
}

// Tokens returns the tokens of the forms, sorted.
func (c *Corpus) Tokens() []string {
	return c.tokens(func(u *Utterance) Phrase { return u.Form })
}

// MeaningTokens returns the tokens of the meanings, sorted.
func (c *Corpus) MeaningTokens() []string {
	return c.tokens(func(u *Utterance) Phrase { return u.Meaning })
}

func (c *Corpus) tokens(of func(*Utterance) Phrase) []string {
	seen := map[string]struct{}{}
	for _, utterance := range c.Utterances {
		for token := range of(utterance).All() {
			seen[token] = struct{}{}
		}
	}
	return slices.Sorted(maps.Keys(seen))
}
