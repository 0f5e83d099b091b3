package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"patois/core/plan"
	"patois/core/study"
	"patois/core/theory"
)

type measureFlags struct {
	runFlags
	options  theory.Options
	files    []string
	children int
}

func measureCommand() *cobra.Command {
	f := measureFlags{options: theory.DefaultOptions()}
	command := &cobra.Command{
		Use:   "measure SCENARIO",
		Short: "Measure Q and the similarity matrix by teaching a scenario's learners, and predict its populations",
		Example: "  patois theory measure nowak-threshold --set transmission.sentences=40 --set founders.state=0\n" +
			"  patois theory measure my.yaml --languages english.cfg,dutch.cfg",
		Args: cobra.ExactArgs(1),
		RunE: func(command *cobra.Command, args []string) error { return f.measure(command, args[0]) },
	}
	f.bindComputing(command)
	flags := command.Flags()
	flags.StringVar(&f.Out, "out", "", "the results `folder` that stores the prediction (default results/NAME)")
	flags.StringSliceVar(&f.files, "languages", nil,
		"candidate `files`: grammars (.cfg, .pcfg) or corpora "+
			"(default the learner's own, or else the founders' source)")
	flags.IntVar(&f.children, "children", 0,
		"children taught each language (default up to 20000 for a learner's own candidates, and else 200)")
	flags.IntVar(&f.options.Samples, "samples", f.options.Samples,
		"sentences each way that compare a child with a file's language")
	flags.Float64Var(&f.options.Match, "match", f.options.Match, "the share of them that each must accept")
	flags.BoolVar(&f.options.Equilibria, "equilibria", false, "also search for the equilibria of the measured matrices")
	return command
}

func (f *measureFlags) measure(command *cobra.Command, name string) error {
	s, err := f.plan(command, name)
	if err != nil {
		return err
	}
	defer s.Close()
	options, err := f.theoryOptions(command, s.Plan)
	if err != nil {
		return study.BadInput(err)
	}
	predictions, dir, err := s.Predict(command.Context(), f.Out, options)
	if err != nil {
		return err
	}
	if asJSON {
		return printJSON(map[string]any{"dir": dir, "conditions": predictions})
	}
	for _, prediction := range predictions {
		printPrediction(prediction)
	}
	fmt.Printf("The prediction is stored in %s. "+
		"Running the same scenario into that folder draws it over the simulation.\n", dir)
	return nil
}

// theoryOptions returns the options that the flags give, with the languages read.
func (f *measureFlags) theoryOptions(command *cobra.Command, p *plan.Plan) (theory.Options, error) {
	languages, err := theory.ReadLanguages(f.files, p)
	if err != nil {
		return theory.Options{}, err
	}
	for _, candidate := range languages {
		for _, note := range candidate.Notes() {
			runner.Notify("Note: " + candidate.Name + ": " + note)
		}
	}
	options := f.options
	options.Languages = languages
	options.Workers = f.Workers
	if command.Flags().Changed("children") {
		options.Children = &f.children
	}
	const when = "to candidates from files: a child names one of its own"
	return options, refuseUnless(theory.AssignsByBehaviour(p, options), command, when, "samples", "match")
}
