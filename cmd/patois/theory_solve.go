package main

import (
	"errors"

	"github.com/spf13/cobra"

	"patois/core/study"
	"patois/core/theory"
	"patois/learners/finiteug"
)

type solveFlags struct {
	problem               theory.SymmetricProblem
	accuracy              float64
	sentences             int
	similarityFile, qFile string
	paths                 theory.PathOptions
}

func solveCommand() *cobra.Command {
	var f solveFlags
	command := &cobra.Command{
		Use:   "solve",
		Short: "Give the thresholds, equilibria and paths of the language dynamical equation",
		Example: "  patois theory solve --grammars 10 --similarity 0.5\n" +
			"  patois theory solve --accuracy 0.9 --generations 50 --time 50\n" +
			"  patois theory solve --similarity-file a.tsv --q-file q.tsv --start uniform --generations 100",
		Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			solution, err := f.solve(command)
			if err != nil {
				return study.BadInput(err)
			}
			if asJSON {
				return printJSON(solution)
			}
			printSolution(solution, f.problem.Symmetric)
			return nil
		},
	}
	flags := command.Flags()
	flags.IntVar(&f.problem.N, "grammars", 10, "the number of languages, n")
	flags.Float64Var(&f.problem.Similarity, "similarity", 0.5,
		"the chance a that one language accepts another's sentence")
	flags.Float64Var(&f.problem.Background, "background-fitness", 0,
		"fitness that does not come from being understood, f0")
	flags.Float64Var(&f.accuracy, "accuracy", 0, "the chance q that a child acquires its parent's language")
	flags.IntVar(&f.sentences, "sentences", 0, "take q from this many sentences, by the closed form of --algorithm")
	flags.StringVar(&f.problem.Algorithm, "algorithm", finiteug.ClosedForms[0].Algorithm, "memoryless or batch")
	flags.StringVar(&f.similarityFile, "similarity-file", "",
		"a matrix: row i, column j is the chance that j accepts a sentence of i")
	flags.StringVar(&f.qFile, "q-file", "", "a matrix: row i, column j is the chance that a child of i acquires j")
	flags.IntVar(&f.paths.Generations, "generations", 0, "iterate the map for this many generations")
	flags.Float64Var(&f.paths.Time, "time", 0, "integrate the equation for this long")
	flags.StringVar(&f.paths.Start, "start", "0",
		"where paths start: a language's number from 0, uniform, or a share for each language")
	flags.IntVar(&f.paths.Points, "points", 10, "the steps of a path to print")
	command.MarkFlagsRequiredTogether("similarity-file", "q-file")
	command.MarkFlagsMutuallyExclusive("accuracy", "sentences", "q-file")
	return command
}

func (f *solveFlags) solve(command *cobra.Command) (theory.Solution, error) {
	given := command.Flags().Changed
	hasFiles := given("q-file")
	hasQ := hasFiles || given("accuracy") || given("sentences")
	hasPaths := given("generations") || given("time")
	err := errors.Join(
		refuseUnless(!hasFiles, command, "without matrix files", "grammars", "similarity"),
		refuseUnless(given("sentences"), command, "with --sentences", "algorithm"),
		refuseUnless(hasQ, command, "with --accuracy, --sentences or matrix files", "generations", "time"),
		refuseUnless(hasPaths, command, "with --generations or --time", "start", "points"),
	)
	if err != nil {
		return theory.Solution{}, err
	}

	var paths *theory.PathOptions
	if hasPaths {
		paths = &f.paths
	}
	if hasFiles {
		model, err := theory.ReadModel(f.similarityFile, f.qFile, f.problem.Background)
		if err != nil {
			return theory.Solution{}, err
		}
		return model.Solve(command.Context(), paths)
	}
	if given("accuracy") {
		f.problem.Accuracy = &f.accuracy
	}
	if given("sentences") {
		f.problem.Sentences = &f.sentences
	}
	for _, form := range finiteug.ClosedForms {
		f.problem.ClosedForms = append(f.problem.ClosedForms, theory.ClosedForm(form))
	}
	return f.problem.Solve(command.Context(), paths)
}
