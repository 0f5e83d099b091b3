package datafile

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"patois/learners/language"
)

// A Table is a file as rows of cells. A transcript or a treebank has a row for each sentence.
type Table struct {
	File   string
	Format Format
	// Header has the name of each column. It is nil if the file names none.
	Header []string
	// Width is the number of columns.
	Width   int
	Rows    []Row
	Skipped Skipped
	// Speakers has all who speak in a transcript, whether they were picked or not.
	Speakers []string

	// separator names what is between the cells of a line, if anything is.
	separator string
	// empty is the token that stands for a blank cell, which is never split.
	empty string
	// columns has the column of each role that the table has, from 0.
	columns map[string]int
}

// A Row has cells without the white space and quotes around them. Empty ones at its end are left out.
type Row struct {
	Line  int
	Cells []string
}

// Cell returns the cell in a column, counted from 0.
func (r Row) Cell(column int) string {
	if column >= len(r.Cells) {
		return ""
	}
	return r.Cells[column]
}

// Column returns the column of a role, counted from 0, and whether the table has the role.
func (t *Table) Column(role string) (int, bool) {
	column, has := t.columns[role]
	return column, has
}

// Has reports whether some column has a role.
func (t *Table) Has(role string) bool {
	_, has := t.columns[role]
	return has
}

// Cell returns a row's cell for a role, or "" if no column has the role.
func (t *Table) Cell(row Row, role string) string {
	column, has := t.columns[role]
	if !has {
		return ""
	}
	return row.Cell(column)
}

// Others returns the columns that have no role, in order.
func (t *Table) Others() []int {
	taken := slices.Collect(maps.Values(t.columns))
	var others []int
	for column := range t.Width {
		if !slices.Contains(taken, column) {
			others = append(others, column)
		}
	}
	return others
}

// Name returns the name of a column in the header. One that has none, or an earlier column's, is as in column_3.
func (t *Table) Name(column int) string {
	named := column < len(t.Header) && t.Header[column] != ""
	if named && slices.Index(t.Header, t.Header[column]) == column {
		return t.Header[column]
	}
	return fmt.Sprintf("column_%d", column+1)
}

// Blame returns an error about a line or, for line 0, about the whole file.
func (t *Table) Blame(line int, format string, args ...any) error {
	return &language.FileError{File: t.File, Line: line, Reason: fmt.Sprintf(format, args...)}
}

// CheckSameRoles returns an error if one of some roles is in only one of two tables.
func (t *Table) CheckSameRoles(other *Table, roles ...string) error {
	for _, role := range roles {
		if t.Has(role) != other.Has(role) {
			return t.Blame(0, "it and %s must both have a column for the %s, or neither", other.File, role)
		}
	}
	return nil
}

// NothingLeft returns the error for a file whose lines were all skipped.
func (t *Table) NothingLeft() error {
	var advice string
	if len(t.Speakers) > 0 {
		advice = ". Set speakers to some of " + strings.Join(t.Speakers, ", ")
	}
	return t.Blame(0, "no sentence is left. Lines skipped: %v%s", t.Skipped, advice)
}

var formatNames = map[Format]string{
	Text: "text", TSV: "TSV", CSV: "CSV", JSONL: "JSON Lines",
	CHAT: "CHAT", CoNLLU: "CoNLL-U", Trees: "bracketed trees",
}

// ReadAs says what the file was taken for, as in `CSV with commas (form in "sentence")`.
func (t *Table) ReadAs() string {
	format := formatNames[t.Format]
	if t.separator != "" && t.Width > 1 && t.Format != TSV {
		format += " with " + t.separator + "s"
	}
	hasOwnHeader := t.Header != nil && (t.separator != "" || t.Format == JSONL)
	if !hasOwnHeader {
		return format
	}
	byColumn := func(a, b string) int { return t.columns[a] - t.columns[b] }
	var places []string
	for _, role := range slices.SortedFunc(maps.Keys(t.columns), byColumn) {
		places = append(places, role+" in "+language.Excerpt(t.Name(t.columns[role])))
	}
	return fmt.Sprintf("%s (%s)", format, strings.Join(places, ", "))
}

// Skipped counts the lines that gave no item, by the reason.
type Skipped map[string]int

// String is as in "3 (blank: 1, comments: 2)".
func (s Skipped) String() string {
	total := 0
	var reasons []string
	for _, reason := range slices.Sorted(maps.Keys(s)) {
		total += s[reason]
		reasons = append(reasons, fmt.Sprintf("%s: %d", reason, s[reason]))
	}
	if total == 0 {
		return "0"
	}
	return fmt.Sprintf("%d (%s)", total, strings.Join(reasons, ", "))
}
