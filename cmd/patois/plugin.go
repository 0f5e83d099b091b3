package main

import (
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"patois/core/plan"
	"patois/learners"
	"patois/plugins"
	"patois/plugins/scaffold"
)

func pluginCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "plugin",
		Short: "List the learners, start a new one, or check one",
		Args:  cobra.NoArgs,
		RunE:  func(command *cobra.Command, _ []string) error { return command.Help() },
	}
	command.AddCommand(pluginListCommand(), pluginNewCommand(), pluginCheckCommand())
	return command
}

// typedPlugin returns the spec of a plugin named on the command line, where a file may be anywhere.
func typedPlugin(name string) learners.Spec {
	spec := learners.Spec{Plugin: name, Limits: plan.DefaultLimits()}
	if plugins.IsPath(name) {
		spec.Dir, spec.Plugin = filepath.Dir(name), "./"+filepath.Base(name)
	}
	return spec
}

func completePlugin(*cobra.Command, []string, string) ([]string, cobra.ShellCompDirective) {
	return host.Names(), cobra.ShellCompDirectiveDefault
}

func pluginNewCommand() *cobra.Command {
	var language, clone string
	command := &cobra.Command{
		Use:     "new DIR",
		Short:   "Write a working learner, with a test and a scenario",
		Example: "  patois plugin new my-learner --language python\n  patois plugin new my-learner --language go --clone ~/patois",
		Args:    cobra.ExactArgs(1),
		RunE:    func(_ *cobra.Command, args []string) error { return newPlugin(args[0], language, clone) },
	}
	command.Flags().StringVar(&language, "language", "python", "`python` or go")
	command.Flags().StringVar(&clone, "clone", "", "for Go, the `folder` that holds a clone of Patois")
	return command
}

func newPlugin(dir, language, clone string) error {
	var files scaffold.Files
	var steps []string
	var err error
	switch language = strings.ToLower(language); {
	case language == "python" && clone != "":
		err = errors.New("--clone applies only to --language go")
	case language == "python":
		files, err = scaffold.Python()
		steps = []string{"python3 -m unittest", "patois plugin check ./learner.py"}
	case language == "go" && clone == "":
		err = errors.New("a learner in Go is built against a clone of Patois: name its folder with --clone")
	case language == "go":
		files, err = scaffold.Go(clone)
		steps = []string{"go build", "go test", "patois plugin check ./learner"}
	default:
		err = fmt.Errorf("--language must be python or go, not %q", language)
	}
	if err == nil {
		err = files.Write(dir)
	}
	if err != nil {
		return badInput(err)
	}
	steps = append(steps, "patois run scenario.yaml")
	if asJSON {
		return printJSON(map[string]any{"folder": dir, "files": slices.Sorted(maps.Keys(files)), "next": steps})
	}
	fmt.Printf("Wrote a learner in %s. In that folder, try:\n\n  %s\n", dir, strings.Join(steps, "\n  "))
	return nil
}
