package datafile

import (
	"math"
	"regexp"
	"strconv"

	"patois/learners/language"
)

// CorpusLayout is that of a file of sentences, or of pairs of a meaning and a form.
var CorpusLayout = Layout{
	Items:    "sentences",
	Required: []string{Form},
	Optional: []string{Meaning, Count},
	Unnamed:  [][]string{{Form}, {Meaning, Form}},
}

// ReadCorpus reads one file as a corpus.
func ReadCorpus(file File, options Options, splitting Splitting) (*language.Corpus, error) {
	table, err := Read(file, CorpusLayout, options)
	if err != nil {
		return nil, err
	}
	return CorpusOf([]*Table{table}, splitting)
}

// CorpusOf joins the rows of some tables, each as often as its count says. There is at least one table.
// A row that gives no sentence is counted among its table's skipped lines.
func CorpusOf(tables []*Table, splitting Splitting) (*language.Corpus, error) {
	rows := 0
	for _, t := range tables {
		rows += len(t.Rows)
		if err := t.CheckSameRoles(tables[0], Meaning); err != nil {
			return nil, err
		}
	}
	type text struct{ meaning, form language.Phrase }
	distinct := make(map[text]*language.Utterance, rows)
	utterances := make([]*language.Utterance, 0, rows)
	for _, t := range tables {
		for _, row := range t.Rows {
			u, err := t.Utterance(row, Form, splitting)
			if err != nil {
				return nil, err
			}
			count, err := t.count(row, MaxLines-len(utterances))
			if err != nil {
				return nil, err
			}
			if u.Silent() || count == 0 {
				t.Skipped["no words, or a count of 0"]++
				continue
			}
			key := text{u.Meaning, u.Form}
			shared := distinct[key]
			if shared == nil {
				shared = u
				distinct[key] = u
			}
			for range count {
				utterances = append(utterances, shared)
			}
		}
	}
	if len(utterances) == 0 {
		return nil, tables[0].NothingLeft()
	}
	return &language.Corpus{Utterances: utterances}, nil
}

// Utterance returns the form that a row has for a role, with the row's meaning, which is always split
// into words. It is silent if the form was all punctuation, and that is dropped.
func (t *Table) Utterance(row Row, role string, splitting Splitting) (*language.Utterance, error) {
	u := &language.Utterance{Meaning: language.Tokenise(t.Cell(row, Meaning), false)}
	form := t.Cell(row, role)
	u.Form = language.Phrase(form)
	if form != t.empty {
		u.Form = splitting.Split(form)
	}
	length := max(u.Form.Len(), u.Meaning.Len())
	if length > language.MaxLength {
		return nil, t.Blame(row.Line, "%d tokens is over the limit of %d; put each sentence on its own line",
			length, language.MaxLength)
	}
	return u, nil
}

// thousands matches a number such as 12.000, whose point may separate thousands.
var thousands = regexp.MustCompile(`^[1-9]\d{0,2}\.\d{3}$`)

// count returns how often a row occurs, which may be at most room.
func (t *Table) count(row Row, room int) (int, error) {
	if !t.Has(Count) {
		return 1, nil
	}
	cell := t.Cell(row, Count)
	count, err := strconv.ParseFloat(cell, 64)
	if err != nil || count < 0 || count != math.Trunc(count) || thousands.MatchString(cell) {
		return 0, t.Blame(row.Line,
			"the count %s must be a whole number from 0, in digits alone; if this line is a header, set header: true, "+
				"and to read no counts, set columns without count", language.Excerpt(cell))
	}
	if count > float64(room) {
		return 0, t.Blame(row.Line,
			"the counts add up to more than the limit of %d sentences; scale them down", MaxLines)
	}
	return int(count), nil
}
