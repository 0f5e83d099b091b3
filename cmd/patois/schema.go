package main

import (
	"github.com/spf13/cobra"

	"patois/core/scenario"
)

func schemaCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "schema",
		Short: "Print the JSON Schema of scenario files, for an editor",
		Args:  cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			schema, err := scenario.SchemaWith(host.Builtins)
			if err != nil {
				return err
			}
			return printJSON(schema)
		},
	}
}
