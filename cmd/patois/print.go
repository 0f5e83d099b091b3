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

	"patois/core/plan"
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

// An outcome is the result of a run, a fit or a profile.
type outcome interface {
	JSON() map[string]any
	Failure() error
}

// printResult prints a result as JSON, or else as its text, its counts of runs and its folder. It fails if any run did.
func printResult(result outcome, text func() string, runs study.RunCounts, dir string) error {
	if asJSON {
		err := printJSON(result.JSON())
		return cmp.Or(err, result.Failure())
	}
	fmt.Println(text())
	fmt.Printf("%s computed, %d reused. Results are in %s\n", report.Plural(runs.Computed, "run"), runs.Reused, dir)
	return result.Failure()
}

// printSources says how each input file was read, unless JSON is wanted.
func printSources(p *plan.Plan) {
	if asJSON {
		return
	}
	for _, source := range p.Sources {
		fmt.Println(source)
	}
}
