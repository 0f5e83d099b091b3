package main

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"patois/core/inspect"
	"patois/core/record"
	"patois/core/report"
)

type inspectFlags struct {
	inspect.Query
	all bool
}

func inspectCommand() *cobra.Command {
	var f inspectFlags
	command := &cobra.Command{
		Use:     "inspect DIR",
		Short:   "Replay a run, and show an agent's grammar, what it heard and its ancestors",
		Example: "  patois inspect results/head-to-head --learner inducer --generation 5 --steps",
		Args:    cobra.ExactArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			agent, err := runner.Inspect(command.Context(), args[0], f.Query)
			if err != nil {
				return err
			}
			return f.print(agent)
		},
	}
	bindFilter(command, &f.Filter, "the first", "the last")
	flags := command.Flags()
	flags.IntVar(&f.Ancestors, "ancestors", 10, "the most ancestors to list")
	flags.BoolVar(&f.Steps, "steps", false, "show each step of its learning")
	flags.BoolVar(&f.all, "all", false, "show long grammars and lists whole")
	return command
}

func (f *inspectFlags) print(agent *inspect.Agent) error {
	if asJSON {
		return printJSON(agent)
	}
	fmt.Println(agent.Title)
	f.printSection("Its grammar", cmp.Or(agent.Grammar, "The learner does not describe its speakers."))
	f.printCounted("What it heard", agent.Heard)
	if len(agent.Exchanged) > 0 {
		f.printCounted("What it has said and heard since, in its exchanges", agent.Exchanged)
	}
	if f.Steps {
		f.printSection("How it learned", cmp.Or(agent.Steps, "There are no steps to show."))
	}
	if len(agent.Line) < 2 && agent.Line[0].Inherited == nil && agent.Line[0].Group == "" {
		return nil
	}
	printAncestors(agent.Line)
	return nil
}

func (f *inspectFlags) printCounted(title string, heard []inspect.Counted) {
	var text strings.Builder
	total := 0
	for _, counted := range heard {
		fmt.Fprintf(&text, "%d × %s\n", counted.Count, utteranceText(counted.Utterance))
		total += counted.Count
	}
	heading := fmt.Sprintf("%s: %s, %d distinct", title, report.Plural(total, "utterance"), len(heard))
	f.printSection(heading, cmp.Or(text.String(), "Nothing."))
}

// printSection prints a heading and some text, which is cut short unless all was asked for.
func (f *inspectFlags) printSection(heading, text string) {
	lines := strings.Split(strings.TrimRight(text, "\n"), "\n")
	if !f.all {
		lines = shorten(lines)
	}
	fmt.Printf("\n%s\n", heading)
	for _, line := range lines {
		fmt.Println(" ", line)
	}
}

// shorten keeps the start of the first lines, and says so if it leaves anything out.
func shorten(lines []string) []string {
	const (
		mostLines   = 40
		mostColumns = 200
	)
	var kept []string
	for _, line := range lines[:min(len(lines), mostLines)] {
		start := fmt.Sprintf("%.*s", mostColumns, line)
		if start != line {
			start += "…"
		}
		kept = append(kept, start)
	}
	if slices.Equal(kept, lines) {
		return lines
	}
	return append(kept, "… (--all shows the rest)")
}

func printAncestors(line []inspect.Ancestor) {
	fmt.Println("\nIts line, with the share that each accepts of what the founder and the one above say")
	rows := [][]string{{"generation", "agent", "founder", "above", "is", "most often says"}}
	for _, a := range line {
		agent := strconv.Itoa(a.Agent)
		if a.AgentName != "" {
			agent += fmt.Sprintf(" (%.20s)", a.AgentName)
		}
		rows = append(rows, []string{
			strconv.Itoa(a.Generation), agent, fmt.Sprintf("%.2f", a.OfFirst), fmt.Sprintf("%.2f", a.OfPrevious),
			describeAncestor(a), fmt.Sprintf("%.60s", utteranceText(a.Says[0].Utterance)),
		})
	}
	printGrid(rows)
}

// describeAncestor lists its learner, its group, its inherited settings, its grammar's name and its measures.
func describeAncestor(a inspect.Ancestor) string {
	traits := []string{a.Learner}
	if a.Group != "" {
		traits = append(traits, "of "+a.Group)
	}
	for _, inherited := range a.Inherited {
		traits = append(traits, fmt.Sprintf("%s %.20s", inherited.Name, inherited.Value))
	}
	if a.Name != "" {
		traits = append(traits, fmt.Sprintf("%.20s", a.Name))
	}
	for _, name := range slices.Sorted(maps.Keys(a.Measures)) {
		traits = append(traits, fmt.Sprintf("%s %.4g", name, a.Measures[name]))
	}
	return strings.Join(traits, ", ")
}

func utteranceText(u record.Utterance) string {
	if u.Meaning == "" {
		return u.Form
	}
	return u.Meaning + " → " + u.Form
}
