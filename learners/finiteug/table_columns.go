package finiteug

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/invopop/jsonschema"

	"patois/learners"
	"patois/learners/language"
	"patois/learners/language/datafile"
)

// TableOptions say what a table's file does not say of itself.
type TableOptions struct {
	Columns   *Columns `json:"columns,omitempty" jsonschema_description:"For table: its columns, by their names or their numbers from 1."`
	Header    *bool    `json:"header,omitempty" jsonschema_description:"For table: whether a line names the columns. Left out, one does if it names language or sentence."`
	Format    string   `json:"format,omitempty" jsonschema:"enum=text,enum=tsv,enum=csv,enum=jsonl" jsonschema_description:"For table: left out, from the file's extension."`
	Separator string   `json:"separator,omitempty" jsonschema:"enum=comma,enum=semicolon,enum=tab" jsonschema_description:"For a table in CSV: left out, from its first lines."`
}

// Columns names the columns of a table that are read.
type Columns struct {
	Language   Column   `json:"language" jsonschema:"required" jsonschema_description:"The language's name."`
	Parameters []Column `json:"parameters,omitempty" jsonschema_description:"Each has the digits, 0 or 1, of one or more parameters."`
	Sentence   []Column `json:"sentence" jsonschema:"required,minItems=1" jsonschema_description:"Their words, in this order, make the sentence."`
}

// A Column is a name in the header, or a number from 1.
type Column datafile.Column

// UnmarshalJSON reads a name or a number.
func (c *Column) UnmarshalJSON(data []byte) error {
	if data[0] == '"' {
		return json.Unmarshal(data, &c.Name)
	}
	return json.Unmarshal(data, &c.Number)
}

// JSONSchema allows a name or a number.
func (Column) JSONSchema() *jsonschema.Schema {
	number := &jsonschema.Schema{Type: "integer", Minimum: "1"}
	name := &jsonschema.Schema{Type: "string", MinLength: new(uint64(1))}
	return &jsonschema.Schema{AnyOf: []*jsonschema.Schema{number, name}}
}

// These are the roles of a table's columns, and the names by which a header gives them.
const (
	languageRole   = "language"
	parametersRole = "parameters"
	sentenceRole   = "sentence"
)

const (
	parametersAdvice = "if that is no parameter, say which columns are with family.columns"
	columnsAdvice    = "set family.columns, as in {language: 1, parameters: [2, 3], sentence: [4]}"
)

// tableColumns has the columns of a table that are read, counted from 0, and the names of the others.
type tableColumns struct {
	language             int
	parameters, sentence []int
	ignored              []string
}

// read returns a file's rows, and what their columns hold.
func (o TableOptions) read(file datafile.File) (*datafile.Table, tableColumns, error) {
	layout := datafile.Layout{Items: "languages", Optional: []string{languageRole, sentenceRole}, Sparse: true}
	options := datafile.Options{Format: datafile.Format(o.Format), Separator: o.Separator, Header: o.Header}
	if o.Columns != nil {
		options.Columns = o.Columns.byRole()
		layout.Optional = slices.Sorted(maps.Keys(options.Columns))
	}
	options.Comments = new(true)
	rows, err := datafile.Read(file, layout, options)
	if err != nil {
		return nil, tableColumns{}, err
	}
	options.Comments = nil // which is not the user's
	option, appliesTo := options.Idle([]*datafile.Table{rows})
	if option != "" {
		return nil, tableColumns{}, learners.BadParam("family."+option, "applies only to %s", appliesTo)
	}
	if o.Columns != nil {
		return rows, o.Columns.in(rows), nil
	}
	columns, err := findColumns(rows)
	return rows, columns, err
}

// nthRole names the role of one of several columns, counted from 0.
func nthRole(role string, n int) string {
	if n == 0 {
		return role
	}
	return fmt.Sprintf("%s (part %d)", role, n+1)
}

func (c *Columns) byRole() map[string]datafile.Column {
	roles := map[string]datafile.Column{languageRole: datafile.Column(c.Language)}
	for n, column := range c.Parameters {
		roles[nthRole(parametersRole, n)] = datafile.Column(column)
	}
	for n, column := range c.Sentence {
		roles[nthRole(sentenceRole, n)] = datafile.Column(column)
	}
	return roles
}

// in returns where the columns are in a table that was read with their roles.
func (c *Columns) in(rows *datafile.Table) tableColumns {
	find := func(role string, count int) []int {
		columns := make([]int, count)
		for n := range columns {
			columns[n], _ = rows.Column(nthRole(role, n))
		}
		return columns
	}
	return tableColumns{
		language:   find(languageRole, 1)[0],
		parameters: find(parametersRole, len(c.Parameters)),
		sentence:   find(sentenceRole, len(c.Sentence)),
	}
}

// findColumns takes the language and the sentence from the columns that the header names so, and otherwise
// from the first and the last. Any other is a parameter if it is mostly binary. Only a header lets one be neither.
func findColumns(rows *datafile.Table) (tableColumns, error) {
	firstLine := rows.Rows[0].Line
	name, _ := rows.Column(languageRole)
	sentence, hasSentence := rows.Column(sentenceRole)
	if !hasSentence {
		sentence = rows.Width - 1
	}
	if name == sentence {
		return tableColumns{}, rows.Blame(firstLine,
			"a row needs a column for its language and another for its sentence")
	}
	columns := tableColumns{language: name, sentence: []int{sentence}}
	for column := range rows.Width {
		switch {
		case column == name || column == sentence:
		case isMostlyBinary(rows, column):
			columns.parameters = append(columns.parameters, column)
		case hasSentence:
			columns.ignored = append(columns.ignored, rows.Name(column))
		default:
			return columns, rows.Blame(firstLine,
				"column %d is no parameter, and no header names the column sentence; %s", column+1, columnsAdvice)
		}
	}
	return columns, nil
}

// isMostlyBinary allows for some other cells, so that a slip in a parameter is refused and not ignored.
func isMostlyBinary(rows *datafile.Table, column int) bool {
	binary := 0
	for _, row := range rows.Rows {
		if isBinary(row.Cell(column)) {
			binary++
		}
	}
	return 2*binary >= len(rows.Rows)
}

func isBinary(cell string) bool { return cell != "" && strings.Trim(cell, "01") == "" }

// settingOf returns the digits of a row's parameters.
func (c tableColumns) settingOf(row datafile.Row) (string, error) {
	var setting strings.Builder
	for _, column := range c.parameters {
		cell := row.Cell(column)
		if !isBinary(cell) {
			return "", fmt.Errorf("column %d is a parameter, so it must be 0 or 1, not %q; %s",
				column+1, cell, parametersAdvice)
		}
		setting.WriteString(cell)
	}
	return setting.String(), nil
}

func (c tableColumns) formOf(row datafile.Row) (language.Phrase, error) {
	cells := make([]string, len(c.sentence))
	for i, column := range c.sentence {
		cells[i] = row.Cell(column)
	}
	form := language.Tokenise(strings.Join(cells, " "), false)
	if form == "" {
		return "", fmt.Errorf("the row has no sentence in column %d", c.sentence[0]+1)
	}
	if !form.Valid() {
		return "", fmt.Errorf("the sentence has more than %d tokens", language.MaxLength)
	}
	return form, nil
}
