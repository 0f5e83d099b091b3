// Package datafile reads the files that researchers have: plain text, tables, transcripts and treebanks.
//
// [Read] makes a [Table] of a file in any format. Its caller says with a [Layout] which columns it
// needs. [ReadCorpus] and [ReadNetwork] go on from there. docs/files.md has the formats.
package datafile

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"patois/learners/language"
)

// MaxLines bounds the lines of a file, and the sentences of a corpus with its counts.
const MaxLines = 100_000_000

// maxColumns bounds the columns of a table, and the different keys of JSON Lines.
const maxColumns = 1000

// A File is the contents of a file. Its name is for messages, and its extension gives the format.
type File struct {
	Name string
	Data []byte
}

// A Format is a kind of file.
type Format string

// Text and TSV differ only in that Text is less readily taken to have a header.
const (
	Text   Format = "text"
	TSV    Format = "tsv"
	CSV    Format = "csv"
	JSONL  Format = "jsonl"
	CHAT   Format = "chat"
	CoNLLU Format = "conllu"
	Trees  Format = "trees"
)

var extensions = map[string]Format{
	".tsv": TSV, ".csv": CSV, ".jsonl": JSONL, ".ndjson": JSONL, ".json": JSONL,
	".cha": CHAT, ".conllu": CoNLLU, ".mrg": Trees, ".ptb": Trees,
}

// Options say what a file does not say of itself. The zero Options suit any file that is not ambiguous.
type Options struct {
	Format Format
	// Separator is "comma", "semicolon" or "tab", for CSV.
	Separator string
	// Header says whether a table has a line that names its columns.
	Header *bool
	// Columns gives some roles their columns. If it is set, no optional role is found by its name.
	Columns map[string]Column
	// Comments says whether a line that starts with # is a comment.
	Comments *bool
	// Empty is the token that a blank line or cell stands for.
	Empty string
	// Speakers picks the utterances of a CHAT transcript.
	Speakers []string
}

func (o Options) formatOf(file File) Format {
	return cmp.Or(o.Format, extensions[strings.ToLower(filepath.Ext(file.Name))], Text)
}

// Idle returns the name of an option that is set but applies to none of some tables, with what it
// applies to. Both are empty if there is none.
func (o Options) Idle(tables []*Table) (option, appliesTo string) {
	has := func(formats ...Format) bool {
		return slices.ContainsFunc(tables, func(t *Table) bool { return slices.Contains(formats, t.Format) })
	}
	switch {
	case o.Separator != "" && !has(CSV):
		return "separator", "CSV (format: csv)"
	case o.Header != nil && !has(Text, TSV, CSV):
		return "header", "text, TSV and CSV"
	case o.Comments != nil && !has(Text, TSV, CSV):
		return "comments", "text, TSV and CSV"
	case o.Columns != nil && !has(Text, TSV, CSV, JSONL):
		return "columns", "tables"
	case o.Empty != "" && !has(Text, TSV, CSV, JSONL):
		return "empty", "text and tables"
	case o.Speakers != nil && !has(CHAT):
		return "speakers", "CHAT"
	}
	return "", ""
}

// A reader fills the table of one file.
type reader struct {
	*Table
	options Options
	layout  Layout
	text    string
}

// Read returns the rows of a file, with a column for each role that the layout requires. Only a
// transcript may have no rows. Every error is a [language.FileError].
func Read(file File, layout Layout, options Options) (*Table, error) {
	r, err := newReader(file, layout, options)
	if err != nil {
		return nil, err
	}
	return r.read()
}

func newReader(file File, layout Layout, options Options) (*reader, error) {
	text, err := language.Text(file.Name, file.Data)
	if err != nil {
		return nil, err
	}
	table := &Table{File: file.Name, Format: options.formatOf(file), Skipped: Skipped{}, empty: options.Empty}
	if strings.Count(text, "\n") > MaxLines {
		return nil, table.Blame(0, "the file is past the limit of %d lines", MaxLines)
	}
	return &reader{Table: table, options: options, layout: layout, text: text}, nil
}

func (r *reader) read() (*Table, error) {
	var err error
	switch r.Format {
	case Text, TSV:
		err = r.readTSV()
	case CSV:
		err = r.readCSV()
	case JSONL:
		err = r.readJSONL()
	case CHAT:
		err = r.readCHAT()
	case CoNLLU:
		err = r.readCoNLLU()
	case Trees:
		err = r.readTrees()
	default:
		err = r.Blame(0, "there is no format %q", r.Format)
	}
	if err != nil {
		return nil, err
	}
	return r.finish()
}

// finish gives the roles their columns, and checks their cells.
func (r *reader) finish() (*Table, error) {
	if len(r.Rows) == 0 && r.Format != CHAT {
		return nil, r.Blame(0, "the file has no %s", cmp.Or(r.layout.Items, "rows"))
	}
	if err := r.findColumns(); err != nil {
		return nil, err
	}
	if err := r.checkCells(); err != nil {
		return nil, err
	}
	return r.Table, nil
}
