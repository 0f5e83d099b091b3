package datafile

import (
	"encoding/json"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"patois/learners/language"
)

// readJSONL reads a series of JSON objects, or one array of them. Their keys name the columns.
func (r *reader) readJSONL() error {
	decoder := json.NewDecoder(strings.NewReader(r.text))
	decoder.UseNumber()
	isArray := strings.HasPrefix(strings.TrimSpace(r.text), "[")
	if isArray {
		_, _ = decoder.Token() // it is the bracket
	}
	r.Header = []string{}
	columnOf := map[string]int{}
	number := 1
	counted := 0
	for decoder.More() {
		rest := strings.TrimLeft(r.text[decoder.InputOffset():], ", \t\n")
		start := len(r.text) - len(rest)
		number += strings.Count(r.text[counted:start], "\n")
		counted = start

		var object map[string]any
		if err := decoder.Decode(&object); err != nil {
			firstLine, _, _ := strings.Cut(rest, "\n")
			return r.Blame(number, "expected a JSON object, as in {\"sentence\": \"a b\"}, but found %s: %v",
				language.Excerpt(firstLine), err)
		}
		if len(object) > maxColumns || len(r.Header) > maxColumns {
			return r.Blame(number, "the objects are past the limit of %d different keys", maxColumns)
		}
		r.addKeys(object, r.text[start:decoder.InputOffset()], columnOf)
		cells := make([]string, len(r.Header))
		for key, value := range object {
			cells[columnOf[key]] = cellOf(value)
		}
		r.Rows = append(r.Rows, Row{number, withoutLastEmpty(cells)})
	}
	r.Width = len(r.Header)
	rest := strings.TrimSpace(r.text[decoder.InputOffset():])
	if isArray && rest != "]" || !isArray && rest != "" {
		return r.Blame(number, "the JSON does not end properly after this object; put one object on each line")
	}
	return nil
}

// addKeys gives each new key of an object a column, in the order of the object's text.
func (r *reader) addKeys(object map[string]any, text string, columnOf map[string]int) {
	var added []string
	for key := range object {
		_, known := columnOf[key]
		if !known {
			added = append(added, key)
		}
	}
	slices.Sort(added)
	position := func(key string) int { return strings.Index(text, `"`+key+`"`) }
	slices.SortStableFunc(added, func(a, b string) int { return position(a) - position(b) })
	for _, key := range added {
		columnOf[key] = len(r.Header)
		r.Header = append(r.Header, key)
	}
}

// cellOf writes a JSON value as a cell. The items of an array, such as tokens, get spaces between them.
func cellOf(value any) string {
	switch value := value.(type) {
	case nil:
		return ""
	case string:
		return norm.NFC.String(strings.TrimSpace(value))
	case []any:
		items := make([]string, len(value))
		for i, item := range value {
			items[i] = cellOf(item)
		}
		return strings.TrimSpace(strings.Join(items, " "))
	}
	text, _ := json.Marshal(value) // it came from JSON
	return string(text)
}
