package main

import (
	"fmt"
	"path/filepath"

	"github.com/spf13/cobra"

	"patois/core/results"
	"patois/core/study"
)

func reportCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "report DIR",
		Short:   "Write the page, the figures and the ranking again, from stored results",
		Example: "  patois report results/head-to-head",
		Args:    cobra.ExactArgs(1),
		RunE:    func(_ *cobra.Command, args []string) error { return writeReport(args[0]) },
	}
}

func writeReport(dir string) error {
	name, err := study.RewriteReport(dir)
	if err != nil {
		return err
	}
	page := filepath.Join(dir, results.ReportFile)
	if asJSON {
		return printJSON(map[string]string{"name": name, "dir": dir, "report": page})
	}
	fmt.Println("Wrote", page)
	return nil
}
