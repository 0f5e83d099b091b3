// Package table writes a table for a terminal, as Markdown and as LaTeX. Whatever a cell holds stays text.
package table

import (
	"slices"
	"strings"
	"unicode"
)

// A Table is rows of text. Each has as many cells as the header.
type Table struct {
	Title string
	// Header may break a cell into lines.
	Header []string
	Rows   [][]string
	// Labels is the number of columns, from the left, that say what a row is.
	Labels int
	Notes  []string
}

// Add appends a row.
func (t *Table) Add(cells ...string) { t.Rows = append(t.Rows, cells) }

// Trim drops the columns that are empty in every row.
func (t *Table) Trim() {
	for c := len(t.Header) - 1; c >= 0; c-- {
		if slices.ContainsFunc(t.Rows, func(row []string) bool { return row[c] != "" }) {
			continue
		}
		t.Header = slices.Delete(t.Header, c, c+1)
		if c < t.Labels {
			t.Labels--
		}
		for i, row := range t.Rows {
			t.Rows[i] = slices.Delete(row, c, c+1)
		}
	}
}

// blockEnd returns the end of the columns from start that fit a page's width beside the labels: at least one.
func (t Table) blockEnd(widths []int, start, gap, pageWidth int) int {
	used := 0
	for _, width := range widths[:t.Labels] {
		used += width + gap
	}
	for end := start; end < len(widths); end++ {
		used += widths[end] + gap
		if used-gap > pageWidth && end > start {
			return end
		}
	}
	return len(widths)
}

// Plain returns text on one line, with nothing that a terminal would obey.
func Plain(text string) string {
	return strings.Map(func(c rune) rune {
		if unicode.IsControl(c) || c == 0xfffe || c == 0xffff {
			return ' '
		}
		return c
	}, text)
}

// Shorten cuts text to so many characters, and marks the cut.
func Shorten(text string, most int) string {
	runes := []rune(text)
	if len(runes) > most {
		return string(runes[:most-1]) + "…"
	}
	return text
}
