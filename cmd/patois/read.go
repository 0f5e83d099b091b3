package main

import (
	"os"

	"github.com/spf13/cobra"

	"patois/core/results"
	"patois/core/study"
)

// readCommand is how the Python package opens a results folder. It changes nothing in the folder.
func readCommand() *cobra.Command {
	return &cobra.Command{
		Use:    "read DIR [TABLE]",
		Short:  "Print a folder's result as JSON or, given a table such as summary, that table as Parquet",
		Hidden: true,
		Args:   cobra.RangeArgs(1, 2),
		RunE: func(_ *cobra.Command, args []string) error {
			if len(args) == 2 {
				return study.BadInput(results.TableAsParquet(os.Stdout, args[0], args[1]))
			}
			fields, err := study.ReadJSON(args[0])
			if err != nil {
				return err
			}
			return printJSON(fields)
		},
	}
}
