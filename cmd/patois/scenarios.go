package main

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"patois/core/scenario"
	"patois/core/study"
	"patois/scenarios"
)

func scenariosCommand() *cobra.Command {
	return &cobra.Command{
		Use:       "scenarios [NAME]",
		Short:     "List the shipped scenarios, or copy one to a folder of its name",
		Args:      cobra.MaximumNArgs(1),
		ValidArgs: scenarios.Names(),
		RunE: func(_ *cobra.Command, args []string) error {
			if len(args) == 0 {
				return listScenarios()
			}
			return copyScenario(args[0])
		},
	}
}

func listScenarios() error {
	var listed []map[string]string
	for _, name := range scenarios.Names() {
		file, err := scenario.Read(scenario.Folder{Dir: name, Shipped: scenarios.FS}, scenarios.File)
		if err != nil {
			return err
		}
		description := strings.TrimSpace(file.Text("description"))
		listed = append(listed, map[string]string{"name": name, "description": description})
	}
	if asJSON {
		return printJSON(listed)
	}
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	for _, entry := range listed {
		fmt.Fprintf(table, "%s\t%s\n", entry["name"], entry["description"])
	}
	return table.Flush()
}

func copyScenario(name string) error {
	if !slices.Contains(scenarios.Names(), name) {
		suggestion := scenario.Suggest(name, scenarios.Names())
		return study.BadInput(fmt.Errorf("there is no shipped scenario %q%s", name, suggestion))
	}
	_, err := os.Lstat(name)
	if err == nil {
		const advice = "move it, or copy the scenario out in another folder"
		return study.BadInput(fmt.Errorf("%s is already here; %s", name, advice))
	}
	files, err := fs.Sub(scenarios.FS, name)
	if err != nil {
		return err
	}
	if err := os.CopyFS(name, files); err != nil {
		return err
	}
	path := filepath.Join(name, scenarios.File)
	if asJSON {
		return printJSON(map[string]string{"name": name, "path": path})
	}
	fmt.Printf("Copied to %s. Edit it, then: patois run %s\n", name, path)
	return nil
}
