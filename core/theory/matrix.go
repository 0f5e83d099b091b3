package theory

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"

	"patois/learners/language"
)

// ReadMatrix reads a square matrix of probabilities: a row on each line, with commas or white
// space between numbers. With shares, each row must sum to 1.
func ReadMatrix(file string, data []byte, shares bool) (rows [][]float64, _ error) {
	text, err := language.Text(file, data)
	if err != nil {
		return nil, err
	}
	n := 0
	for range language.Lines(text) {
		n++
	}
	if n == 0 || n > MaxLanguages {
		return nil, &language.FileError{File: file, Reason: fmt.Sprintf("a matrix has from 1 to %d rows, not %d", MaxLanguages, n)}
	}
	for number, line := range language.Lines(text) {
		row, err := ReadRow(line, n, shares)
		if err != nil {
			return nil, &language.FileError{File: file, Line: number, Reason: err.Error()}
		}
		rows = append(rows, row)
	}
	return rows, nil
}

// ReadRow reads n probabilities. With shares they must sum to nearly 1, and are scaled to do so.
func ReadRow(line string, n int, shares bool) (row []float64, _ error) {
	for field := range strings.FieldsFuncSeq(line, func(r rune) bool { return r == ',' || unicode.IsSpace(r) }) {
		value, err := strconv.ParseFloat(field, 64)
		if err != nil {
			return nil, fmt.Errorf("%.40q is not a number", field)
		}
		row = append(row, value)
	}
	if err := checkRow(row, n, shares); err != nil || !shares {
		return row, err
	}
	return normalised(row), nil
}
