package main

import (
	"strconv"

	"github.com/spf13/cobra"

	"patois/core/study"
)

func runCommand() *cobra.Command {
	const short = "Run what is not yet done of a scenario, and write its results"
	var flags runFlags
	var job string
	command := &cobra.Command{
		Use:     "run SCENARIO",
		Short:   short,
		Long:    short + ".\nSCENARIO is a file, the name of a shipped one, or - for standard input.",
		Example: "  patois run head-to-head\n  patois run my.yaml --set replicates=50 --out results/fifty",
		Args:    cobra.ExactArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			if job != "" {
				return flags.runTask(command, job, args[0])
			}
			return flags.run(command, args[0])
		},
	}
	flags.bind(command)
	command.Flags().StringVar(&job, taskFlag, "", "")
	command.Flags().Lookup(taskFlag).Hidden = true
	return command
}

func (f *runFlags) run(command *cobra.Command, name string) error {
	s, err := f.plan(command, name)
	if err != nil {
		return err
	}
	defer s.Close()
	printSources(s.Plan)
	result, err := s.Run(command.Context(), f.Options)
	if err != nil {
		return err
	}
	defer result.Close()
	return printResult(result, result.SummaryText, result.RunCounts, result.Dir)
}

// runTask is run as a job script gives it.
func (f *runFlags) runTask(command *cobra.Command, job, task string) error {
	number, err := strconv.Atoi(task)
	if err != nil {
		return study.BadInput(err)
	}
	if err := f.check(); err != nil {
		return study.BadInput(err)
	}
	return runner.RunTask(command.Context(), job, number, f.Options.Options)
}
