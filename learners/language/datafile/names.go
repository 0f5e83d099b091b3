package datafile

import (
	"slices"
	"strings"
	"unicode"
)

// The roles that Patois's own layouts give to columns. A layout may have any others.
const (
	Form    = "form"
	Meaning = "meaning"
	Count   = "count"
	Good    = "good"
	Bad     = "bad"
	Label   = "label"
	Rival   = "rival"
	Source  = "source"
	Target  = "target"
	Weight  = "weight"

	Chain      = "chain"
	Generation = "generation"
)

// synonyms has what else a header may call a role, as plainName writes it.
var synonyms = map[string][]string{
	Form:   {"sentence", "utterance", "text", "word", "string", "signal", "prefix"},
	Count:  {"frequency", "freq"},
	Good:   {"sentencegood", "goodsentence", "grammatical", "acceptable"},
	Bad:    {"sentencebad", "badsentence", "ungrammatical", "unacceptable"},
	Label:  {"grammatical", "acceptable", "judgement", "judgment"},
	Source: {"from", "ego"},
	Target: {"to", "alter"},
	Weight: {"strength"},
}

// otherHeadings are common in headers, though they give a column no role.
var otherHeadings = []string{
	"id", "item", "condition", "construction", "rating", "score", "length", "speaker", "remark", "note", "comment",
	"input", "output",
}

// everydayWords are names that may well be data.
var everydayWords = []string{
	"word", "string", "signal", "good", "bad", "count", "label", "rival", "language",
	"source", "target", "from", "to", "ego", "alter", "weight", "strength", "grammatical", "acceptable",
}

// plainName leaves out what differs between spellings of a column's name: Sentence Good, sentence_good.
func plainName(name string) string {
	const longest = 100
	if len(name) > longest {
		return name
	}
	keep := func(c rune) rune {
		if unicode.IsSpace(c) || c == '_' || c == '-' {
			return -1
		}
		return unicode.ToLower(c)
	}
	plain := strings.Map(keep, name)
	if strings.HasSuffix(plain, ".") { // it ends a sentence, where R's sentence.good has a dot inside
		return plain
	}
	return strings.TrimSuffix(strings.ReplaceAll(plain, ".", ""), "s")
}

// columnsCalled returns the columns of a header that have one of some plain names.
func columnsCalled(header []string, names ...string) []int {
	var columns []int
	for column, name := range header {
		if slices.Contains(names, plainName(name)) {
			columns = append(columns, column)
		}
	}
	return columns
}

// columnsOf returns the columns that have a role's own name or, if none has, one of its synonyms.
func columnsOf(header []string, role string) []int {
	own := columnsCalled(header, plainName(role))
	if own != nil {
		return own
	}
	return columnsCalled(header, synonyms[role]...)
}

// isHeading reports whether a cell is a usual name of a column, in any kind of table.
func isHeading(cell string) bool {
	name := plainName(cell)
	for role, names := range synonyms {
		if name == role || slices.Contains(names, name) {
			return true
		}
	}
	return name == Meaning || name == Rival || slices.Contains(otherHeadings, name)
}

func isEveryday(cell string) bool { return slices.Contains(everydayWords, plainName(cell)) }
