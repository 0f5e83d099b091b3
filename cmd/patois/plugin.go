package main

import (
	"path/filepath"

	"github.com/spf13/cobra"

	"patois/core/plan"
	"patois/learners"
	"patois/plugins"
)

func pluginCommand() *cobra.Command {
	return commandGroup("plugin", "List the learners, start a new one, or check one",
		pluginListCommand(), pluginNewCommand(), pluginCheckCommand())
}

// pluginSpec returns the spec of a plugin named on the command line, where a file may be anywhere.
func pluginSpec(name string) learners.Spec {
	spec := learners.Spec{Plugin: name, Limits: plan.DefaultLimits()}
	if plugins.IsPath(name) {
		spec.Dir = filepath.Dir(name)
		spec.Plugin = "./" + filepath.Base(name)
	}
	return spec
}

func completePlugin(*cobra.Command, []string, string) ([]string, cobra.ShellCompDirective) {
	return host.Names(), cobra.ShellCompDirectiveDefault
}
