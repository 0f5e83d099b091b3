package main

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/spf13/cobra"

	"patois/core/scenario"
	"patois/core/theory"
	"patois/learners/finiteug"
)

// maxSolveSteps bounds --generations, and --time as a multiple of the time to turn over.
const maxSolveSteps = 1_000_000

type solveFlags struct {
	theory.Symmetric
	accuracy, time                 float64
	sentences, generations, points int
	algorithm, aFile, qFile, start string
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
			s, err := f.solve(command)
			if err != nil {
				return badInput(err)
			}
			if asJSON {
				return printJSON(s)
			}
			s.print(f.Symmetric)
			return nil
		},
	}
	flags := command.Flags()
	flags.IntVar(&f.N, "grammars", 10, "the number of languages, n")
	flags.Float64Var(&f.Similarity, "similarity", 0.5, "the chance a that one language accepts another's sentence")
	flags.Float64Var(&f.Background, "background-fitness", 0, "fitness that does not come from being understood, f0")
	flags.Float64Var(&f.accuracy, "accuracy", 0, "the chance q that a child acquires its parent's language")
	flags.IntVar(&f.sentences, "sentences", 0, "take q from this many sentences, by the closed form of --algorithm")
	flags.StringVar(&f.algorithm, "algorithm", finiteug.ClosedForms[0].Algorithm, "memoryless or batch")
	flags.StringVar(&f.aFile, "similarity-file", "", "a matrix: row i, column j is the chance that j accepts a sentence of i")
	flags.StringVar(&f.qFile, "q-file", "", "a matrix: row i, column j is the chance that a child of i acquires j")
	flags.IntVar(&f.generations, "generations", 0, "iterate the map for this many generations")
	flags.Float64Var(&f.time, "time", 0, "integrate the equation for this long")
	flags.StringVar(&f.start, "start", "0", "where paths start: a language's number from 0, uniform, or a share for each language")
	flags.IntVar(&f.points, "points", 10, "the steps of a path to print")
	command.MarkFlagsRequiredTogether("similarity-file", "q-file")
	command.MarkFlagsMutuallyExclusive("accuracy", "sentences", "q-file")
	return command
}

func (f *solveFlags) solve(command *cobra.Command) (s solution, err error) {
	given := command.Flags().Changed
	files, paths := given("q-file"), given("generations") || given("time")
	if err := errors.Join(
		refuseUnless(!files, command, "without matrix files", "grammars", "similarity"),
		refuseUnless(given("sentences"), command, "with --sentences", "algorithm"),
		refuseUnless(files || given("accuracy") || given("sentences"), command, "with --accuracy, --sentences or matrix files", "generations", "time"),
		refuseUnless(paths, command, "with --generations or --time", "start", "points"),
	); err != nil {
		return s, err
	}
	var model theory.Model
	if files {
		if model, err = f.readModel(); err == nil && model.Size() <= theory.MaxSolved {
			s.Equilibria, err = model.Equilibria()
		} else {
			s.Notes = append(s.Notes, fmt.Sprintf("equilibria are searched for among at most %d languages", theory.MaxSolved))
		}
	} else if s, err = f.closedForms(given); err == nil && paths {
		model, err = f.Model(*s.Accuracy)
	}
	if err != nil || !paths {
		return s, err
	}
	return s, f.follow(command.Context(), model, &s)
}

func (f *solveFlags) readModel() (theory.Model, error) {
	var matrices [2][][]float64
	for i, file := range []string{f.aFile, f.qFile} {
		data, err := scenario.Folder{}.Read(file)
		if err == nil {
			matrices[i], err = theory.ReadMatrix(file, data, i == 1)
		}
		if err != nil {
			return theory.Model{}, err
		}
	}
	return theory.NewModel(matrices[0], matrices[1], f.Background)
}

func (f *solveFlags) closedForms(given func(flag string) bool) (s solution, _ error) {
	if err := f.Check(); err != nil {
		return s, err
	}
	s.Q1, s.Q2 = new(f.Q1()), new(f.Q2())
	var algorithms []string
	for _, form := range finiteug.ClosedForms {
		accuracy := func(sentences int) float64 { return form.Accuracy(f.N, f.Similarity, sentences) }
		reaching := func(q float64) *int {
			if sentences, ok := theory.CriticalSentences(accuracy, q); ok {
				return &sentences
			}
			return nil
		}
		s.CriticalSentences = append(s.CriticalSentences, criticalSentences{form.Algorithm, reaching(*s.Q1), reaching(*s.Q2)})
		if algorithms = append(algorithms, form.Algorithm); given("sentences") && form.Algorithm == f.algorithm {
			s.Accuracy = new(accuracy(f.sentences))
		}
	}
	switch inRange := f.accuracy >= 0 && f.accuracy <= 1; {
	case !slices.Contains(algorithms, f.algorithm):
		return s, fmt.Errorf("--algorithm: %q has no closed form, so use patois theory measure%s", f.algorithm, scenario.Suggest(f.algorithm, algorithms))
	case f.sentences < 0:
		return s, errors.New("--sentences must not be negative")
	case !inRange:
		return s, errors.New("--accuracy must be from 0 to 1")
	case given("accuracy"):
		s.Accuracy = &f.accuracy
	}
	if s.Accuracy != nil {
		s.Branches = f.Branches(*s.Accuracy)
	}
	return s, nil
}

func (f *solveFlags) startOf(n int) ([]float64, error) {
	if f.start == "uniform" {
		return theory.Uniform(n), nil
	}
	if i, err := strconv.Atoi(f.start); err == nil && i >= 0 && i < n {
		return theory.Only(i, n), nil
	}
	x, err := theory.ReadRow(f.start, n, true)
	if err != nil {
		return nil, fmt.Errorf("--start must be a language from 0 to %d, uniform, or shares: %w", n-1, err)
	}
	return x, nil
}

// follow adds the paths of the map and of the equation.
func (f *solveFlags) follow(ctx context.Context, model theory.Model, s *solution) error {
	start, err := f.startOf(model.Size())
	switch timely := f.time >= 0 && f.time*(1+f.Background) <= maxSolveSteps; {
	case err != nil:
		return err
	case f.generations < 0 || f.generations > maxSolveSteps:
		return fmt.Errorf("--generations must be from 0 to %d", maxSolveSteps)
	case !timely:
		return fmt.Errorf("--time must be from 0 to %.6g", maxSolveSteps/(1+f.Background))
	case f.points < 1 || f.points > 10_000:
		return errors.New("--points must be from 1 to 10000")
	}
	trace := func(end, stride float64, advance func(x []float64, time float64) []float64) []waypoint {
		x, now := start, 0.0
		path := []waypoint{{0, model.Coherence(x), x}}
		for point := 1; point <= f.points; point++ {
			next := end * float64(point) / float64(f.points)
			if stride == 1 {
				next = math.Round(next)
			}
			if next == now {
				continue
			}
			for ; now < next && ctx.Err() == nil; now = min(now+stride, next) {
				x = advance(x, min(stride, next-now))
			}
			path = append(path, waypoint{now, model.Coherence(x), x})
		}
		return path
	}
	if f.generations > 0 {
		s.Map = trace(float64(f.generations), 1, func(x []float64, _ float64) []float64 { return model.Step(x) })
	}
	if f.time > 0 {
		s.Equation = trace(f.time, 0.5/(1+f.Background), model.Integrate)
	}
	return ctx.Err()
}
