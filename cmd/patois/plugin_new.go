package main

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"patois/core/study"
	"patois/plugins/scaffold"
)

func pluginNewCommand() *cobra.Command {
	var language, clone string
	command := &cobra.Command{
		Use:   "new DIR",
		Short: "Write a working learner, with a test and a scenario",
		Example: "  patois plugin new my-learner --language python\n" +
			"  patois plugin new my-learner --language go --clone ~/patois",
		Args: cobra.ExactArgs(1),
		RunE: func(_ *cobra.Command, args []string) error { return newPlugin(args[0], language, clone) },
	}
	command.Flags().StringVar(&language, "language", "python", "`python` or go")
	command.Flags().StringVar(&clone, "clone", "", "for Go, the `folder` that holds a clone of Patois")
	return command
}

// nextSteps has, for each language, the commands that try a new learner.
var nextSteps = map[string][]string{
	"python": {"python3 -m unittest", "patois plugin check ./learner.py", "patois run scenario.yaml"},
	"go":     {"go build", "go test", "patois plugin check ./learner", "patois run scenario.yaml"},
}

func newPlugin(dir, language, clone string) error {
	language = strings.ToLower(language)
	files, err := scaffoldIn(language, clone)
	if err != nil {
		return study.BadInput(err)
	}
	if err := files.Write(dir); err != nil {
		return study.BadInput(err)
	}
	steps := nextSteps[language]
	if asJSON {
		return printJSON(map[string]any{"folder": dir, "files": slices.Sorted(maps.Keys(files)), "next": steps})
	}
	fmt.Printf("Wrote a learner in %s. In that folder, try:\n\n  %s\n", dir, strings.Join(steps, "\n  "))
	return nil
}

func scaffoldIn(language, clone string) (scaffold.Files, error) {
	switch {
	case language == "python" && clone != "":
		return nil, errors.New("--clone applies only to --language go")
	case language == "python":
		return scaffold.Python()
	case language == "go" && clone == "":
		return nil, errors.New("a learner in Go is built against a clone of Patois: name its folder with --clone")
	case language == "go":
		return scaffold.Go(clone)
	}
	return nil, fmt.Errorf("--language must be python or go, not %q", language)
}
