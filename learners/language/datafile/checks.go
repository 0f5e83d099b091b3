package datafile

import (
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"patois/learners/language"
)

// This file refuses what would otherwise be misread in silence.

// otherFormats tells the first line of a file that is not plain text.
var otherFormats = []struct {
	format    Format
	firstLine *regexp.Regexp
}{
	{CHAT, regexp.MustCompile(`^(@UTF8$|@Begin$|\*[A-Z][A-Z0-9]{1,6}:\s)`)},
	{JSONL, regexp.MustCompile(`^\{\s*"[^"]+"\s*:[^\t]*\}$`)},
	{CoNLLU, regexp.MustCompile(`^1(-\d+)?(\t[^\t]+){9}$`)},
	{Trees, regexp.MustCompile(`^(\( ?\([A-Z]+|\((S|ROOT|TOP)[A-Z]*)( *$| \([^\t]*$)`)},
}

// refuseOtherFormats refuses a file that was taken for text or TSV by its name, but looks like something else.
func (r *reader) refuseOtherFormats(first []line) error {
	if len(first) == 0 {
		return nil
	}
	top := strings.TrimSpace(first[0].text)
	refuse := func(format Format) error {
		return r.Blame(first[0].number, "%s looks like %s; set format: %s, or format: text to read it as it stands",
			language.Excerpt(top), formatNames[format], format)
	}
	for _, other := range otherFormats {
		if other.firstLine.MatchString(top) {
			return refuse(other.format)
		}
	}
	if r.looksLikeCSV(first, "comma") || r.looksLikeCSV(first, "semicolon") {
		return refuse(CSV)
	}
	return nil
}

var codeFence = regexp.MustCompile("^```[a-z]*$")

// refuseCodeFence refuses a file that was copied from Markdown with the lines around it.
func (r *reader) refuseCodeFence(lines []line) error {
	if len(lines) == 0 || !codeFence.MatchString(lines[0].text) {
		return nil
	}
	return r.Blame(lines[0].number, "this is the fence of a Markdown block; delete it, and the one at the end")
}

// looksLikeCSV reports whether lines without tabs have a header with that separator or, in a file
// that is called a table, are all divided alike by it.
func (r *reader) looksLikeCSV(first []line, separator string) bool {
	isToken := " " + string(separators[separator])
	if slices.ContainsFunc(first, line.hasInnerTab) || strings.Contains(first[0].text, isToken) {
		return false
	}
	rows, err := r.splitCSV(first, separator)
	if len(rows) == 0 || len(filled(rows[0])) < 2 {
		return false
	}
	differs := func(row Row) bool { return len(row.Cells) != len(rows[0].Cells) }
	allAlike := err == nil && !slices.ContainsFunc(rows, differs)
	return onlyHeadings(rows[0]) || allAlike && r.Format == TSV
}

// number matches a count, a rating or a probability. A string of digits such as 007 is none of these.
var number = regexp.MustCompile(`^-?((0|[1-9]\d*)([.,]\d+)*|\.\d+)([eE][-+]\d+)?$`)

// numbersIn counts the numbers in a column. It returns 0 if any cell is something else, and not missing.
func numbersIn(rows []Row, column int) int {
	count := 0
	for _, row := range rows {
		cell := row.Cell(column)
		switch {
		case number.MatchString(cell):
			count++
		case cell != "" && cell != "NA":
			return 0
		}
	}
	return count
}

// refuseNumbersAsForms refuses a table without a header whose column of forms, after the first, holds only numbers.
func (r *reader) refuseNumbersAsForms() error {
	for _, role := range []string{Form, Bad} {
		column := r.columns[role]
		if column > 0 && numbersIn(r.Rows, column) > 0 {
			return r.Blame(r.Rows[0].Line,
				"column %d holds only numbers, which would be read as forms; say what it is with columns, as in %s",
				column+1, r.numbersExample())
		}
	}
	return nil
}

func (r *reader) numbersExample() string {
	if slices.Contains(r.layout.Optional, Count) {
		return "{form: 1, count: 2} or {meaning: 1, form: 2}"
	}
	return r.layout.example()
}

// checkCells refuses a row of totals, and an empty cell that has a role unless the option Empty fills it.
func (r *reader) checkCells() error {
	if err := r.refuseTotals(); err != nil {
		return err
	}
	if r.layout.Sparse {
		return nil
	}
	for _, role := range r.layout.roles() {
		column, has := r.columns[role]
		if !has {
			continue
		}
		if err := r.fillColumn(column, role); err != nil {
			return err
		}
	}
	return nil
}

func (r *reader) fillColumn(column int, role string) error {
	holdsTokens := !slices.Contains([]string{Count, Label, Chain, Generation}, role)
	for i, row := range r.Rows {
		switch {
		case row.Cell(column) != "":
		case holdsTokens && r.options.Empty != "":
			for len(row.Cells) <= column {
				row.Cells = append(row.Cells, "")
			}
			row.Cells[column] = r.options.Empty
			r.Rows[i] = row
		default:
			return r.Blame(row.Line, "%s has nothing in column %d of %d (%s); fill it in%s",
				language.Excerpt(strings.Join(filled(row), " ")), column+1, r.Width, role, emptyAdvice(holdsTokens))
		}
	}
	return nil
}

func emptyAdvice(applies bool) string {
	if applies {
		return ", or set empty to the token that it stands for"
	}
	return ""
}

// refuseTotals refuses a last row that is called Total, and has the sum of some column.
func (r *reader) refuseTotals() error {
	if len(r.Rows) < 2 {
		return nil
	}
	last := r.Rows[len(r.Rows)-1]
	if !strings.EqualFold(last.Cell(0), "total") {
		return nil
	}
	for column, cell := range last.Cells {
		total, err := strconv.ParseFloat(cell, 64)
		if err != nil || total == 0 {
			continue
		}
		sum := 0.0
		for _, row := range r.Rows[:len(r.Rows)-1] {
			value, _ := strconv.ParseFloat(row.Cell(column), 64) // text adds nothing
			sum += value
		}
		if math.Abs(sum/total-1) < 1e-9 {
			return r.Blame(last.Line, "this is a row of totals; delete it")
		}
	}
	return nil
}
