package main

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"patois/core/results"
	"patois/core/statistics"
	"patois/core/study"
)

type compareFlags struct {
	runFlags
	choice statistics.Choice
}

func compareCommand() *cobra.Command {
	var f compareFlags
	command := &cobra.Command{
		Use:   "compare SCENARIO|DIR",
		Short: "Rank the learners on paired replicates",
		Long: "Rank the learners on paired replicates: by generalisation, for who learns the language,\n" +
			"and by retention, for who keeps it. A scenario is run first, as patois run would.\n" +
			"A folder of results is only read, and its report written again.",
		Example: "  patois compare head-to-head --learners inducer,ngram,rote\n" +
			"  patois compare results/head-to-head --by source_recall",
		Args: cobra.ExactArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			result, err := f.compare(command, args[0])
			if err != nil {
				return err
			}
			defer result.Close()
			return printResult(result, result.ComparisonText, result.RunCounts, result.Dir)
		},
	}
	f.bind(command)
	flags := command.Flags()
	flags.StringVar(&f.choice.By, "by", "",
		"rank by this `column`: a measure, or a probe's score such as withheld.exact")
	flags.BoolVar(&f.choice.Reverse, "reverse", false,
		"turn the order of --by round, which is highest first except for costs such as loss")
	return command
}

func (f *compareFlags) compare(command *cobra.Command, name string) (*study.Result, error) {
	_, err := os.Stat(filepath.Join(name, results.ManifestFile))
	if err == nil {
		return f.compareStored(command, name)
	}
	s, err := f.plan(command, name)
	if err != nil {
		return nil, err
	}
	defer s.Close()
	printSources(s.Plan)
	return s.Compare(command.Context(), f.Options, f.choice)
}

func (f *compareFlags) compareStored(command *cobra.Command, dir string) (*study.Result, error) {
	var refused []string
	command.Flags().Visit(func(flag *pflag.Flag) {
		if !slices.Contains([]string{"by", "reverse", "learners", "json"}, flag.Name) {
			refused = append(refused, "--"+flag.Name)
		}
	})
	if refused != nil {
		names := strings.Join(refused, ", ")
		return nil, study.BadInput(fmt.Errorf("%s cannot apply: %s holds results, and nothing is run", names, dir))
	}
	f.choice.Learners = f.learners
	return runner.CompareStored(dir, f.choice)
}
