package main

import (
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"strings"
	"text/tabwriter"

	"patois/core/report"
	"patois/core/study"

	"github.com/mitchellh/go-wordwrap"
)

// asJSON is the flag --json, which every command has.
var asJSON bool

func printJSON(value any) error {
	encoder := json.NewEncoder(os.Stdout)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	return encoder.Encode(value)
}

// indent wraps text to fit a terminal, and moves it right.
func indent(text string, depth int) string {
	const (
		terminalWidth = 100
		leastWidth    = 40
	)
	margin := strings.Repeat(" ", depth)
	wrapped := wordwrap.WrapString(text, uint(max(terminalWidth-depth, leastWidth)))
	return margin + strings.ReplaceAll(wrapped, "\n", "\n"+margin)
}

// printGrid prints rows, indented, in aligned columns.
func printGrid(rows [][]string) {
	grid := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	for _, row := range rows {
		fmt.Fprintln(grid, "  "+strings.Join(row, "\t"))
	}
	_ = grid.Flush() // like fmt.Println, it has nowhere to report to
}

// printResult prints a result as JSON, or else as its text and where it is. It fails if any run did.
func printResult(result *study.Result, text func() string) error {
	if asJSON {
		err := printJSON(result.JSON())
		return cmp.Or(err, result.Failure())
	}
	printOutcome(text(), result.Computed, result.Reused, result.Dir)
	return result.Failure()
}

// printOutcome prints the text of some results, the numbers of their runs, and where they are.
func printOutcome(text string, computed, reused int, dir string) {
	fmt.Println(text)
	fmt.Printf("%s computed, %d reused. Results are in %s\n", report.Plural(computed, "run"), reused, dir)
}
