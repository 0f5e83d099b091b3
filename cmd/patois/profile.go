package main

import (
	"errors"

	"github.com/spf13/cobra"

	"patois/core/report"
	"patois/core/study"
)

type profileFlags struct {
	learner study.Profiled
	study.ProfileOptions
}

func profileCommand() *cobra.Command {
	const short = "Put a learner through the standard tasks, beside the built-in ones"
	var f profileFlags
	command := &cobra.Command{
		Use:   "profile LEARNER",
		Short: short,
		Long: short + ".\nLEARNER is a built-in name, a file such as ./learner.py, " +
			"or NAME for patois-learner-NAME on PATH.",
		Example:           "  patois profile ./learner.py\n  patois profile ngram --set order=3 --name trigram",
		Args:              cobra.ExactArgs(1),
		ValidArgsFunction: completePlugin,
		RunE:              func(command *cobra.Command, args []string) error { return f.profile(command, args[0]) },
	}
	flags := command.Flags()
	flags.StringArrayVar(&f.learner.Params, "set", nil,
		"set a parameter of the learner, as in hidden=16 (`PARAM=VALUE`, repeatable)")
	flags.StringVar(&f.learner.Name, "name", "", "what to call the learner (default its plugin's `name`)")
	flags.StringVar(&f.Out, "out", "", "the profile's `folder` (default results/NAME-profile)")
	flags.StringSliceVar(&f.Tasks, "tasks", nil, "take only the tasks of these `names`, such as recursion,structure")
	flags.IntVar(&f.Replicates, "replicates", 0, "runs of each condition (default each task's own)")
	bindWorkers(command, &f.Workers)
	bindCheckpoint(command, &f.Checkpoint)
	return command
}

func (f *profileFlags) profile(command *cobra.Command, plugin string) error {
	shared := runFlags{Options: study.Options{Options: f.Options}}
	if err := shared.check(); err != nil {
		return study.BadInput(err)
	}
	if command.Flags().Changed("replicates") && f.Replicates < 1 {
		return study.BadInput(errors.New("--replicates must be at least 1"))
	}
	f.learner.Spec = pluginSpec(plugin)
	result, err := runner.Profile(command.Context(), f.learner, f.ProfileOptions)
	if err != nil {
		return err
	}
	text := func() string { return report.ProfileText(result.Profile) }
	return printResult(result, text, result.RunCounts, result.Dir)
}
