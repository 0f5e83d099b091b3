package datafile

import (
	"slices"
	"strconv"
	"strings"

	"patois/learners/language"
)

// A conlluSentence gathers the lines of one sentence.
type conlluSentence struct {
	line   int
	id     string
	tokens []string
	// words counts its numbered words, and covered is the last that a multiword token stands for.
	words, covered int
}

// readCoNLLU reads the tokens of each sentence as they were written: don't, and not do and n't.
func (r *reader) readCoNLLU() error {
	r.Header = []string{Form, "sent_id"}
	r.Width = len(r.Header)
	var sentence conlluSentence
	for l := range allLines(r.text + "\n\n") {
		comment, isComment := strings.CutPrefix(l.text, "#")
		var err error
		switch {
		case isComment:
			r.Skipped["comments"]++
			key, value, _ := strings.Cut(comment, "=")
			if strings.TrimSpace(key) == "sent_id" {
				sentence.id = strings.TrimSpace(value)
			}
		case l.blank():
			err = r.addSentence(sentence)
			sentence = conlluSentence{tokens: sentence.tokens[:0]}
		default:
			err = r.addWordLine(&sentence, l)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// addWordLine takes a word (3), a multiword token (3-4) or an empty node (3.1), which was never said.
func (r *reader) addWordLine(sentence *conlluSentence, l line) error {
	const columns = 10
	text := strings.TrimSpace(l.text)
	found := strings.Count(text, "\t") + 1
	if found != columns {
		return r.Blame(l.number, "CoNLL-U has %d columns between tabs, but %s has %d",
			columns, language.Excerpt(text), found)
	}
	id, rest, _ := strings.Cut(text, "\t")
	form, _, _ := strings.Cut(rest, "\t")
	if strings.Contains(id, ".") {
		r.Skipped["empty nodes"]++
		return nil
	}
	first, last, isRange := strings.Cut(id, "-")
	next := sentence.words + 1
	if first != strconv.Itoa(next) {
		return r.Blame(l.number, "expected word %d, but found %s; a blank line ends each sentence",
			next, language.Excerpt(id))
	}
	if sentence.line == 0 {
		sentence.line = l.number
	}
	if next > sentence.covered {
		sentence.tokens = append(sentence.tokens, form)
	}
	if !isRange {
		sentence.words++
		return nil
	}
	covered, err := strconv.Atoi(last)
	if err != nil || covered < next {
		return r.Blame(l.number, "%s is not a range of words", language.Excerpt(id))
	}
	sentence.covered = covered
	return nil
}

func (r *reader) addSentence(sentence conlluSentence) error {
	if len(sentence.tokens) == 0 {
		return nil
	}
	if sentence.covered > sentence.words {
		return r.Blame(sentence.line, "a multiword token runs past the last word of this sentence")
	}
	isWord := func(token string) bool { return token != "_" }
	if len(sentence.tokens) > 1 && !slices.ContainsFunc(sentence.tokens, isWord) {
		return r.Blame(sentence.line, "every word of this sentence is _; the treebank comes without its text")
	}
	form := strings.TrimSpace(strings.Join(sentence.tokens, " "))
	r.Rows = append(r.Rows, Row{sentence.line, []string{form, sentence.id}})
	return nil
}
