package main

import (
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"patois/core/plan"
	"patois/core/report"
)

func validateCommand() *cobra.Command {
	var flags scenarioFlags
	command := &cobra.Command{
		Use:   "validate SCENARIO",
		Short: "List a scenario's errors, or say how many runs it means",
		Args:  cobra.ExactArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			s, err := runner.PlanEither(command.Context(), flags.scenario(args[0]))
			if err != nil {
				return err
			}
			defer s.Close()
			return printPlan(s.Plan)
		},
	}
	flags.bind(command)
	return command
}

func printPlan(p *plan.Plan) error {
	notes := slices.Concat(p.Notes, machineNotes(p))
	if asJSON {
		return printJSON(map[string]any{
			"name":       p.Name,
			"fit":        p.ForFit,
			"conditions": len(p.Conditions),
			"replicates": p.Replicates,
			"runs":       p.Runs(),
			"sources":    p.Sources,
			"notes":      notes,
		})
	}
	verdict, unit := "valid", "replicate"
	if p.ForFit {
		verdict, unit = "valid for patois fit", "chain"
	}
	design := report.Plural(len(p.Conditions), "condition") + " × " + report.Plural(p.Replicates, unit)
	if len(p.Experiments) < len(p.Conditions) {
		design += ", those that are the same run once"
	}
	fmt.Printf("%s is %s: %s (%s)\n", p.Name, verdict, report.Plural(p.Runs(), "run"), design)
	printSources(p)
	for _, note := range notes {
		fmt.Println("Note:", note)
	}
	return nil
}

// machineNotes says if this machine is too small. That is no fault, as the runs may be meant for a cluster.
func machineNotes(p *plan.Plan) []string {
	for _, e := range p.Experiments {
		if err := e.CheckMemory(); err != nil {
			return []string{err.Error()}
		}
	}
	return nil
}
