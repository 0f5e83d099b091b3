package datafile

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"patois/learners/language"
)

// maxTitle is the most rows that may stand above a header.
const maxTitle = 20

// findHeader returns the number of the row that names the columns, or -1 if none does. It refuses a
// row that may as well be a header as data.
func (r *reader) findHeader(rows []Row) (int, error) {
	first := slices.IndexFunc(rows, func(row Row) bool { return !isBlank(row) })
	saidNone := r.options.Header != nil && !*r.options.Header
	if first < 0 || saidNone {
		return -1, nil
	}
	named := r.namedRow(rows)
	if r.options.Header != nil || r.options.namesColumns() {
		return max(named, first), nil
	}
	if named >= 0 {
		return r.confirmHeader(rows, named)
	}
	if r.options.Columns != nil && onlyHeadings(rows[first]) {
		return first, nil
	}
	return -1, cmp.Or(
		r.refuseUnusableHeader(rows[first]),
		r.refuseTextOverNumbers(rows[first:]),
		r.refuseWordsOverSentences(rows[first:]),
	)
}

// namedRow returns the number of the first row that names the columns needed and has nothing but a title
// above it, or -1.
func (r *reader) namedRow(rows []Row) int {
	for i, row := range rows[:min(len(rows), maxTitle+1)] {
		if !r.namesRoles(row.Cells) {
			continue
		}
		plainlyHeader := r.Format == CSV && len(filled(row)) > 1 && onlyHeadings(row)
		if r.isTitle(rows[:i], row) || r.options.namesColumns() || plainlyHeader {
			return i
		}
	}
	return -1
}

// namesRoles reports whether some cells name every required role, and at least one role.
func (r *reader) namesRoles(cells []string) bool {
	for _, column := range r.options.Columns {
		if column.Name != "" && column.in(cells) == nil {
			return false
		}
	}
	if r.options.namesColumns() {
		return true
	}
	unnamed := func(role string) bool { return columnsOf(cells, role) == nil }
	return !slices.ContainsFunc(r.layout.Required, unnamed) && len(r.roleNames(cells)) > 0
}

// roleNames returns those of some cells that name a role of the layout.
func (r *reader) roleNames(cells []string) []string {
	var names []string
	for _, role := range r.layout.roles() {
		for _, column := range columnsOf(cells, role) {
			names = append(names, cells[column])
		}
	}
	return names
}

// isTitle reports whether some rows stand apart from the header below them: they are narrower or, in a
// table of one column, they are one line with a blank one after it.
func (r *reader) isTitle(above []Row, header Row) bool {
	width := len(filled(header))
	title := slices.DeleteFunc(slices.Clone(above), isBlank)
	if width == 1 && len(title) == 1 && r.Format != Text && header.Line > title[0].Line+1 {
		return true
	}
	return !slices.ContainsFunc(title, func(row Row) bool { return len(filled(row)) >= width })
}

// confirmHeader returns the number of a row that names the columns needed. If that could well be data too,
// it returns an error or, for an everyday word in a text file, -1.
func (r *reader) confirmHeader(rows []Row, header int) (int, error) {
	row := rows[header]
	cells := filled(row)
	names := r.roleNames(cells)
	oneEverydayName := len(names) == 1 && isEveryday(names[0])
	loneWord := len(cells) == 1 && r.Format == Text
	wordAndGloss := oneEverydayName && r.separator == "tab" && r.layout.unnamed(len(cells)) != nil && !onlyHeadings(row)
	switch {
	case !loneWord && !wordAndGloss && r.isTitle(rows[:header], row):
		return header, nil
	case oneEverydayName && r.Format == Text:
		return -1, nil
	}
	return -1, r.Blame(row.Line, "%s may be a header or data; set header to true or false",
		language.Excerpt(strings.Join(cells, " ")))
}

// refuseUnusableHeader refuses a first row that looks like a header, but does not name the columns needed.
func (r *reader) refuseUnusableHeader(row Row) error {
	names := r.roleNames(row.Cells)
	if r.Format != CSV || r.layout.Sparse {
		names = slices.DeleteFunc(names, isEveryday)
	}
	severalHeadings := onlyHeadings(row) && len(filled(row)) > 1
	if len(names) == 0 && !severalHeadings {
		return nil
	}
	return r.Blame(row.Line,
		"%s looks like a header, but it does not name %s; set columns, as in %s, or header: false if it is data",
		language.Excerpt(strings.Join(filled(row), " ")), r.layout.needs(), r.layout.example())
}

// refuseTextOverNumbers refuses a first row of words, above a column that has only numbers.
// Whatever its names, that is likely a header.
func (r *reader) refuseTextOverNumbers(rows []Row) error {
	const fewest = 2 // one number may be chance
	top := rows[0]
	if len(top.Cells) < 2 || slices.ContainsFunc(filled(top), startsWithNonLetter) {
		return nil
	}
	for column := range top.Cells {
		if numbersIn(rows[1:], column) >= fewest {
			return r.Blame(top.Line,
				"%s looks like a header, as column %d has only numbers below it; set header to true or false, "+
					"and perhaps columns",
				language.Excerpt(strings.Join(filled(top), " ")), column+1)
		}
	}
	return nil
}

// refuseWordsOverSentences refuses a CSV file's first row of single words, above rows that each have a
// longer cell. Whatever its names, that is likely a header.
func (r *reader) refuseWordsOverSentences(rows []Row) error {
	const fewest = 3 // fewer may be chance
	hasSeveralWords := func(cell string) bool { return strings.Contains(cell, " ") }
	onlyWords := func(row Row) bool { return !isBlank(row) && !slices.ContainsFunc(row.Cells, hasSeveralWords) }
	top, below := rows[0], rows[1:]
	if r.Format != CSV || r.layout.Sparse || len(below) < fewest {
		return nil
	}
	if !onlyWords(top) || slices.ContainsFunc(below, onlyWords) {
		return nil
	}
	return r.Blame(top.Line,
		"%s looks like a header, as every other row has a cell of several words; set header to true or false",
		language.Excerpt(strings.Join(filled(top), " ")))
}

// refuseRepeatedHeader refuses a row that equals a header of several names, as where files were joined.
func (r *reader) refuseRepeatedHeader(rows []Row) error {
	repeat := slices.IndexFunc(rows, func(row Row) bool { return slices.Equal(row.Cells, r.Header) })
	if repeat < 0 || len(r.Header) < 2 {
		return nil
	}
	return r.Blame(rows[repeat].Line, "this line repeats the header; delete it")
}

func startsWithNonLetter(cell string) bool { return strings.IndexFunc(cell, unicode.IsLetter) != 0 }

func filled(row Row) []string {
	return slices.DeleteFunc(slices.Clone(row.Cells), func(cell string) bool { return cell == "" })
}

func onlyHeadings(row Row) bool {
	return !slices.ContainsFunc(filled(row), func(cell string) bool { return !isHeading(cell) })
}
