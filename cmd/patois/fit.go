package main

import (
	"cmp"

	"github.com/spf13/cobra"

	"patois/core/study"
)

// notForFit are the flags of run that have nothing to act on: a chain has one agent, and a fit no generations.csv.
var notForFit = []string{"processes", "parquet"}

func fitCommand() *cobra.Command {
	const short = "Find which learner, and which setting, best predicts people's transmission chains"
	var flags runFlags
	command := &cobra.Command{
		Use:   "fit SCENARIO",
		Short: short,
		Long: short + ".\nSCENARIO is a file with the key observed, or the name of a shipped one.\n" +
			"Each learner is then run in chains of its own, which the report sets beside the people's.",
		Example: "  patois fit fit-chains\n  patois fit my.yaml --learners ngram,srn --set replicates=10",
		Args:    cobra.ExactArgs(1),
		RunE:    func(command *cobra.Command, args []string) error { return flags.fit(command, args[0]) },
	}
	flags.bind(command)
	for _, name := range notForFit {
		command.Flags().Lookup(name).Hidden = true
	}
	return command
}

func (f *runFlags) fit(command *cobra.Command, name string) error {
	badFlags := cmp.Or(
		refuseUnless(false, command, "to patois run and compare, and not to a fit", notForFit...),
		f.check(),
		f.slurm.apply(command, &f.Options),
	)
	if badFlags != nil {
		return study.BadInput(badFlags)
	}
	s, err := runner.PlanFit(command.Context(), f.scenario(name))
	if err != nil {
		return err
	}
	defer s.Close()
	printSources(s.Plan)
	result, err := s.Fit(command.Context(), f.Options)
	if err != nil {
		return err
	}
	defer result.Close()
	return printResult(result, result.Text, result.RunCounts, result.Dir)
}
