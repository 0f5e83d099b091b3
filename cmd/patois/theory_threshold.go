package main

import (
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"patois/core/study"
	"patois/core/theory"
)

func thresholdCommand() *cobra.Command {
	var f runFlags
	var search theory.Search
	command := &cobra.Command{
		Use:   "threshold SCENARIO",
		Short: "Find, by simulation, the value of a key at which a measure crosses a level",
		Example: "  patois theory threshold nowak-threshold \\\n" +
			"    --set replicates=10 --set population.size=500 --set generations=50 \\\n" +
			"    --key transmission.sentences --from 10 --to 80 --measure dominant_share --level 0.3",
		Args: cobra.ExactArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			if err := f.check(); err != nil {
				return study.BadInput(err)
			}
			thresholds, err := runner.FindThresholds(command.Context(), f.scenario(args[0]), search, f.Options.Options)
			if err != nil {
				return err
			}
			if err := printThresholds(search, thresholds); err != nil {
				return err
			}
			if !slices.ContainsFunc(thresholds, func(t theory.Threshold) bool { return t.Value != nil }) {
				return errors.New("no threshold was found: widen --from and --to, or change --level")
			}
			return nil
		},
	}
	f.bindComputing(command)
	flags := command.Flags()
	flags.StringVar(&search.Key, "key", "", "the scenario key to vary, as in transmission.sentences")
	flags.Float64Var(&search.From, "from", 0, "the least value to try")
	flags.Float64Var(&search.To, "to", 0, "the greatest value to try")
	flags.StringVar(&search.Measure, "measure", "",
		"a column of the results, whose mean in the last generation is watched")
	flags.Float64Var(&search.Level, "level", 0, "the level that it crosses")
	for _, flag := range []string{"key", "from", "to", "measure", "level"} {
		_ = command.MarkFlagRequired(flag) // each was just defined
	}
	return command
}

func printThresholds(search theory.Search, thresholds []theory.Threshold) error {
	if asJSON {
		return printJSON(map[string]any{
			"key": search.Key, "measure": search.Measure, "level": search.Level, "thresholds": thresholds,
		})
	}
	for _, t := range thresholds {
		fmt.Printf("%s: %s\n", conditionTitle(t.Learner, t.Values), describeCrossing(search, t.Crossing))
		rows := [][]string{{search.Key, search.Measure, "standard error"}}
		for _, o := range t.Curve {
			row := []string{fmt.Sprint(o.Value), fmt.Sprintf("%.4g", o.Mean), fmt.Sprintf("%.2g", o.StandardError)}
			rows = append(rows, row)
		}
		printGrid(rows)
		fmt.Println()
	}
	return nil
}

func describeCrossing(search theory.Search, c theory.Crossing) string {
	if c.Value == nil {
		return "no crossing: " + c.Missed
	}
	direction := "falls"
	if c.Rising {
		direction = "rises"
	}
	low := fmt.Sprintf("%v or less", search.From)
	if c.Low != nil {
		low = fmt.Sprint(*c.Low)
	}
	high := fmt.Sprintf("%v or more", search.To)
	if c.High != nil {
		high = fmt.Sprint(*c.High)
	}
	return fmt.Sprintf("%s %s through %v at %s = %.6g (95%% interval %s to %s)",
		search.Measure, direction, search.Level, search.Key, *c.Value, low, high)
}
