package main

import (
	"cmp"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"patois/core/export"
	"patois/core/report"
	"patois/core/study"
)

func exportCommand() *cobra.Command {
	var query export.Query
	options := study.ExportOptions{To: os.Stdout}
	command := &cobra.Command{
		Use:   "export DIR TABLE",
		Short: "Replay the runs, and write a table of items, tokens, languages or agents",
		Long: `Replay the runs of a results folder, and write one of these tables:

  items      each agent's verdict on each sentence of a probe, and on the held-out ones
  tokens     its surprisal at each token of those sentences
  languages  its form for each meaning, or else a sample of what it says
  agents     its parent, payoff, own measures and grammar

The folder of a fit has only items: each setting's score of each of the people's items.`,
		Example: "  patois export results/reali-bigram items --out items.csv",
		Args:    cobra.ExactArgs(2),
		RunE: func(command *cobra.Command, args []string) error {
			badJSON := refuseUnless(options.File != "", command, "with --out", "json")
			err := cmp.Or(checkWorkers(options.Workers), badJSON)
			if err != nil {
				return study.BadInput(err)
			}
			query.Table = args[1]
			rows, err := runner.Export(command.Context(), args[0], query, options)
			if err != nil || options.File == "" {
				return err
			}
			return printExported(options.File, rows)
		},
		ValidArgsFunction: completeExport,
	}
	bindFilter(command, &query.Filter, "all", "all that were recorded")
	flags := command.Flags()
	flags.StringVar(&options.File, "out", "", "a .csv or .parquet `file` (default CSV on standard output)")
	flags.StringVar(&query.Probe, "probe", "", "the probe's `name`, for items and tokens (default all)")
	flags.BoolVar(&query.AllAgents, "all-agents", false, "take every agent, and not only those that were measured")
	bindWorkers(command, &options.Workers)
	return command
}

func completeExport(_ *cobra.Command, args []string, _ string) ([]string, cobra.ShellCompDirective) {
	if len(args) == 0 {
		return nil, cobra.ShellCompDirectiveFilterDirs
	}
	return export.Tables(), cobra.ShellCompDirectiveNoFileComp
}

func printExported(file string, rows int64) error {
	if asJSON {
		return printJSON(map[string]any{"file": file, "rows": rows})
	}
	fmt.Printf("Wrote %s to %s\n", report.Plural(int(rows), "row"), file)
	return nil
}
