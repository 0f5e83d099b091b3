package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"

	"patois/core/scenario"
	"patois/core/study"
	"patois/learners"
	"patois/learners/language/datafile"
	"patois/plugins/check"
	"patois/scenarios"
)

type checkFlags struct {
	scenarioFlags
	corpus, state string
}

func pluginCheckCommand() *cobra.Command {
	const short = "Find the faults in a learner that would make its results wrong"
	var f checkFlags
	command := &cobra.Command{
		Use:   "check PLUGIN|SCENARIO",
		Short: short,
		Long: short + ".\nGiven a scenario, it checks that scenario's own learners, " +
			"with their parameters, on its language and its meanings.",
		Example: "  patois plugin check ./learner.py\n" +
			"  patois plugin check scenario.yaml\n" +
			"  patois plugin check srn --set hidden=16 --corpus speech.txt",
		Args:              cobra.ExactArgs(1),
		ValidArgsFunction: completePlugin,
		RunE: func(command *cobra.Command, args []string) error {
			isScenario := namesScenario(args[0])
			err := errors.Join(
				refuseUnless(isScenario, command, "to a scenario", "learners"),
				refuseUnless(!isScenario, command, "to a plugin", "corpus", "state"),
			)
			if err != nil {
				return study.BadInput(err)
			}
			if isScenario {
				return f.checkScenario(command.Context(), args[0])
			}
			return f.checkPlugin(command.Context(), args[0])
		},
	}
	flags := command.Flags()
	flags.StringArrayVar(&f.overrides, "set", nil,
		"set a plugin's parameter, as in hidden=16, or a scenario's key (`KEY=VALUE`, repeatable)")
	flags.StringSliceVar(&f.learners, "learners", nil, "check only these `names` of a scenario")
	flags.StringVar(&f.corpus, "corpus", "",
		"check it on the language in this `file`, not on a small one of the check's own")
	flags.StringVar(&f.state, "state", "", "check it on the language of a speaker restored from this `text`")
	command.MarkFlagsMutuallyExclusive("corpus", "state")
	return command
}

// namesScenario reports whether a name is that of a YAML file or a shipped scenario, and so of no plugin.
func namesScenario(name string) bool {
	extension := strings.ToLower(filepath.Ext(name))
	return extension == ".yaml" || extension == ".yml" || slices.Contains(scenarios.Names(), name)
}

func (f *checkFlags) checkPlugin(ctx context.Context, name string) error {
	spec := pluginSpec(name)
	sample, err := f.sample(ctx, spec)
	if err != nil {
		return study.BadInput(err)
	}
	spec.Limits.Idle = check.Limits.Idle
	spec.Limits.Silent = check.Limits.Silent
	report, err := runCheck(ctx, study.Subject{Label: name, Spec: spec, Launch: host.Launch, Sample: sample})
	if err != nil {
		return err
	}
	if asJSON {
		err = printJSON(report)
	}
	return errors.Join(err, brokenRules(name, report))
}

func (f *checkFlags) checkScenario(ctx context.Context, name string) error {
	s, err := runner.Plan(ctx, f.scenario(name))
	if err != nil {
		return err
	}
	defer s.Close()
	subjects, err := s.Subjects()
	if err != nil {
		return err
	}
	reports := map[string]check.Report{}
	var faults []error
	for _, subject := range subjects {
		if !asJSON {
			fmt.Printf("== %s\n", subject.Label)
		}
		report, err := runCheck(ctx, subject)
		if err != nil {
			return err
		}
		reports[subject.Label] = report
		faults = append(faults, brokenRules(subject.Label, report))
	}
	if asJSON {
		faults = append(faults, printJSON(reports))
	}
	return errors.Join(faults...)
}

// runCheck runs the suite and, unless JSON is wanted, prints what it finds.
func runCheck(ctx context.Context, subject study.Subject) (check.Report, error) {
	subject.Spec.Log = os.Stderr
	report, err := check.Run(ctx, subject.Launch, subject.Spec, subject.Sample, printRule)
	if errors.As(err, new(check.Refusal)) {
		const advice = "If it needs other parameters or another language, " +
			"give its scenario, or --set, --corpus or --state"
		return report, study.BadInput(fmt.Errorf("%s did not open: %w\n%s", subject.Label, err, advice))
	}
	if err == nil && !asJSON {
		printPerformance(report.Performance)
	}
	return report, err
}

func brokenRules(name string, report check.Report) error {
	broken := len(report.Failures())
	if broken > 0 {
		return fmt.Errorf("%s breaks %d of the rules", name, broken)
	}
	return nil
}

// sample returns the parameters and the language that the flags give.
func (f *checkFlags) sample(ctx context.Context, spec learners.Spec) (check.Sample, error) {
	setup, err := runner.ReadParams(ctx, spec, f.overrides)
	if err != nil {
		return check.Sample{}, err
	}
	setup.State = f.state
	if f.corpus == "" {
		return check.Sample{Setup: setup}, nil
	}
	data, err := scenario.Folder{}.Read(f.corpus)
	if err != nil {
		return check.Sample{}, err
	}
	file := datafile.File{Name: f.corpus, Data: data}
	corpus, err := datafile.ReadCorpus(file, datafile.Options{Comments: new(true)}, datafile.Splitting{})
	if err != nil {
		return check.Sample{}, fmt.Errorf("%w\nTo say how a corpus is read, name it in a scenario, and check that", err)
	}
	return check.Sample{Setup: setup, Heard: corpus.Utterances}, nil
}

// printRule prints the result of one rule, as soon as it is known.
func printRule(result check.Result) {
	if asJSON {
		return
	}
	fmt.Printf("%-8s%s\n", result.Status, result.Rule)
	if result.Problem != "" {
		fmt.Printf("        %s\n", strings.ReplaceAll(result.Problem, "\n", "\n        "))
	}
	if result.Fix != "" {
		fmt.Println(indent("To fix it: "+result.Fix, 8))
	}
}

func printPerformance(p *check.Performance) {
	if p == nil {
		return
	}
	fmt.Printf("\nIn a second it teaches %s children %d sentences each, says %s sentences or judges %s.\n",
		twoFigures(p.ChildrenPerSecond), p.Lesson, twoFigures(p.SpokenPerSecond), twoFigures(p.JudgedPerSecond))
	fmt.Printf("It accepts %.1f%% of what it says.\n", 100*p.SelfAcceptance)
}

// twoFigures writes a rate to two significant figures.
func twoFigures(rate float64) string {
	text := strconv.FormatFloat(rate, 'g', 2, 64)
	rounded, _ := strconv.ParseFloat(text, 64) // it was just written as a number
	return humanize.Commaf(rounded)
}
