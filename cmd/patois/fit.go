package main

import (
	"cmp"
	"fmt"

	"github.com/spf13/cobra"

	"patois/core/report"
)

func fitCommand() *cobra.Command {
	const short = "Find which learner, and which setting, best predicts people's transmission chains"
	var flags runFlags
	command := &cobra.Command{
		Use:   "fit SCENARIO",
		Short: short,
		Long:  short + ".\nSCENARIO is a file with the key observed, or the name of a shipped one.",
		Args:  cobra.ExactArgs(1),
		RunE:  func(command *cobra.Command, args []string) error { return flags.fit(command, args[0]) },
	}
	flags.bind(command)
	return command
}

func (f *runFlags) fit(command *cobra.Command, name string) error {
	if err := cmp.Or(f.check(), f.slurm.apply(command, &f.Options)); err != nil {
		return badInput(err)
	}
	s, err := runner.PlanFit(command.Context(), f.scenario(name))
	if err != nil {
		return err
	}
	defer s.Close()
	if !asJSON {
		printSources(s.Plan)
	}
	result, err := s.Fit(command.Context(), f.Options)
	if err != nil {
		return err
	}
	defer result.Close()
	if asJSON {
		fields := map[string]any{
			"name": result.Name, "dir": result.Dir, "finding": result.Finding(),
			"computed": result.Computed, "reused": result.Reused,
		}
		return cmp.Or(printJSON(fields), result.Failure())
	}
	fmt.Println(result.Finding())
	fmt.Printf("%s computed, %d reused. Results are in %s\n",
		report.Plural(result.Computed, "run"), result.Reused, result.Dir)
	return result.Failure()
}
