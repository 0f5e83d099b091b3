package report

import (
	"slices"
	"strconv"

	"patois/core/results"
	"patois/core/statistics"
)

// A dataTable has the same cells in a CSV file as in JSON. Each is a string, a bool, an int or a float64.
type dataTable struct {
	header []string
	rows   [][]any
}

func (t *dataTable) add(parts ...[]any) { t.rows = append(t.rows, slices.Concat(parts...)) }

func (t dataTable) csv() []byte {
	text := csvLine(textCells(t.header))
	for _, row := range t.rows {
		text = append(text, csvLine(row)...)
	}
	return text
}

// textCells returns one for each text.
func textCells(texts []string) []any { return mapEach(texts, func(text string) any { return text }) }

// csvLine returns the cells of some parts as a line of CSV, with its end. That of NaN is empty.
func csvLine(parts ...[]any) []byte {
	texts := mapEach(slices.Concat(parts...), csvCell)
	return append(results.Line(texts), '\n')
}

func csvCell(cell any) string {
	switch value := cell.(type) {
	case float64:
		return string(results.AppendNumber(nil, value))
	case int:
		return strconv.Itoa(value)
	case bool:
		return strconv.FormatBool(value)
	}
	return cell.(string)
}

// objects returns one for each row. A number that is not finite is null.
func (t dataTable) objects() []map[string]any {
	objects := make([]map[string]any, len(t.rows))
	for i, row := range t.rows {
		objects[i] = map[string]any{}
		for c, cell := range row {
			value, isNumber := cell.(float64)
			if isNumber {
				cell = statistics.Number(value)
			}
			objects[i][t.header[c]] = cell
		}
	}
	return objects
}

// sampleCells returns a sample's size, its mean and its interval.
func sampleCells(s statistics.Sample) []any {
	low, high := s.Interval()
	return []any{s.N, s.Mean(), low, high}
}
