package datafile

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/dustin/go-humanize/english"

	"patois/learners/language"
)

// A Layout says which columns a caller needs, by their roles. A header gives a column a role by the
// role's name or a synonym, in any letter case.
type Layout struct {
	// Items is what the rows are, for messages, as in "sentences".
	Items              string
	Required, Optional []string
	// Unnamed has the role of each column of a table without a header, for each width that it may have.
	// If it is nil, such a table has any width and no roles. If it is empty, such a table is refused.
	Unnamed [][]string
	// Advice, if set, is a sentence for a table without a header that has some other width.
	Advice string
	// Sparse allows a role's cell to be empty.
	Sparse bool
}

func (l Layout) roles() []string { return slices.Concat(l.Required, l.Optional) }

// unnamed returns the roles of a table of that width without a header, or nil.
func (l Layout) unnamed(width int) []string {
	for _, roles := range l.Unnamed {
		if len(roles) == width {
			return roles
		}
	}
	return nil
}

// needs is as in "the columns good and bad".
func (l Layout) needs() string {
	if len(l.Required) == 1 {
		return "the column " + l.Required[0]
	}
	return "the columns " + english.WordSeries(l.Required, "and")
}

// example is a value of the option Columns, as in {good: 1, bad: 2}.
func (l Layout) example() string {
	var entries []string
	for i, role := range l.Required {
		entries = append(entries, fmt.Sprintf("%s: %d", role, i+1))
	}
	return "{" + strings.Join(entries, ", ") + "}"
}

// A Column is given by its name in the header, or by its number from 1.
type Column struct {
	Name   string
	Number int
}

// in returns the columns of a header that have c's name: as it is spelled, or else in any spelling.
func (c Column) in(header []string) []int {
	exact := slices.Index(header, c.Name)
	if exact >= 0 && !slices.Contains(header[exact+1:], c.Name) {
		return []int{exact}
	}
	return columnsCalled(header, plainName(c.Name))
}

func (o Options) namesColumns() bool {
	for _, column := range o.Columns {
		if column.Name != "" {
			return true
		}
	}
	return false
}

// findColumns gives each role its column: by the option Columns, by the header, or by position.
func (r *reader) findColumns() error {
	r.columns = map[string]int{}
	options := r.options
	if r.separator == "" && r.Format != JSONL { // a transcript or a treebank has fixed columns
		options.Columns = nil
	}
	namesNothing := len(r.roleNames(r.Header)) == 0 && r.Format != JSONL
	if options.Columns == nil && namesNothing {
		return r.findByPosition()
	}
	for _, role := range slices.Sorted(maps.Keys(options.Columns)) {
		if err := r.findGiven(role, options.Columns[role]); err != nil {
			return err
		}
	}
	for _, role := range r.layout.roles() {
		required := slices.Contains(r.layout.Required, role)
		if r.Has(role) || !required && options.Columns != nil {
			continue
		}
		columns := columnsOf(r.Header, role)
		if columns == nil && required {
			return r.Blame(0, "no column is called %s%s; say which it is with columns, as in %s",
				role, r.headerHint(), r.layout.example())
		}
		if err := r.assign(role, columns); err != nil {
			return err
		}
	}
	return nil
}

func (r *reader) findGiven(role string, column Column) error {
	switch {
	case !slices.Contains(r.layout.roles(), role):
		return r.Blame(0, "columns has %q, but here it takes only %s", role, strings.Join(r.layout.roles(), ", "))
	case column.Name != "" && column.in(r.Header) == nil:
		return r.Blame(0, "columns names %q, but no column is called that%s", column.Name, r.headerHint())
	case column.Name != "":
		return r.assign(role, column.in(r.Header))
	case column.Number < 1 || column.Number > r.Width:
		return r.Blame(0, "columns has %s: %d, but the columns are numbered from 1 to %d", role, column.Number, r.Width)
	}
	return r.assign(role, []int{column.Number - 1})
}

// assign gives a role the one column that it may have, if there is one.
func (r *reader) assign(role string, columns []int) error {
	if len(columns) == 0 {
		return nil
	}
	column := columns[0]
	if len(columns) > 1 {
		return r.Blame(0, "both %s and %s may be the %s; say which with columns, as in {%[3]s: %d}",
			language.Excerpt(r.Name(column)), language.Excerpt(r.Name(columns[1])), role, column+1)
	}
	for other, taken := range r.columns {
		if taken == column {
			return r.Blame(0, "column %d cannot be both the %s and the %s; correct columns", column+1, other, role)
		}
	}
	r.columns[role] = column
	return nil
}

func (r *reader) findByPosition() error {
	if r.layout.Unnamed == nil {
		return nil
	}
	roles := r.layout.unnamed(r.Width)
	if len(r.layout.Unnamed) == 0 {
		return r.Blame(r.Rows[0].Line, "no header names %s; add one, or set columns, as in %s",
			r.layout.needs(), r.layout.example())
	}
	if roles == nil {
		var allowed []string
		for _, roles := range r.layout.Unnamed {
			allowed = append(allowed, "["+strings.Join(roles, ", ")+"]")
		}
		advice := strings.TrimSuffix(r.layout.example()+". "+r.layout.Advice, ". ")
		return r.Blame(r.Rows[0].Line,
			"found %s and no header, so the columns must be %s; add a header, or set columns, as in %s",
			english.Plural(r.Width, "column", ""), strings.Join(allowed, " or "), advice)
	}
	for column, role := range roles {
		r.columns[role] = column
	}
	return r.refuseNumbersAsForms()
}

// headerHint lists the first names of the header, for a message.
func (r *reader) headerHint() string {
	const most = 12
	if len(r.Header) == 0 {
		return ""
	}
	var names []string
	for _, name := range r.Header[:min(len(r.Header), most)] {
		names = append(names, language.Excerpt(name))
	}
	return " (there are " + strings.Join(names, ", ") + ")"
}
