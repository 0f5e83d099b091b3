package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"strconv"
	"strings"
	"testing/fstest"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"

	"patois/core/scenario"
	"patois/learners"
	"patois/learners/language"
	"patois/plugins/check"
)

type checkFlags struct {
	params        []string
	corpus, state string
}

func pluginCheckCommand() *cobra.Command {
	var flags checkFlags
	command := &cobra.Command{
		Use:               "check PLUGIN",
		Short:             "Find the faults in a learner that would make its results wrong",
		Example:           "  patois plugin check ./learner.py\n  patois plugin check srn --set hidden=16 --corpus speech.txt",
		Args:              cobra.ExactArgs(1),
		ValidArgsFunction: completePlugin,
		RunE: func(command *cobra.Command, args []string) error {
			return checkPlugin(command.Context(), args[0], flags)
		},
	}
	command.Flags().StringArrayVar(&flags.params, "set", nil, "set a parameter, as in hidden=16 (`PARAM=VALUE`, repeatable)")
	command.Flags().StringVar(&flags.corpus, "corpus", "", "check it on the language in this `file`, not on a small one of the check's own")
	command.Flags().StringVar(&flags.state, "state", "", "check it on the language of a speaker restored from this `text`")
	command.MarkFlagsMutuallyExclusive("corpus", "state")
	return command
}

func checkPlugin(ctx context.Context, name string, flags checkFlags) error {
	spec := typedPlugin(name)
	sample, err := flags.sample(ctx, spec)
	if err != nil {
		return badInput(err)
	}
	spec.Log, spec.Limits.Idle, spec.Limits.Silent = os.Stderr, check.Limits.Idle, check.Limits.Silent
	report, err := check.Run(ctx, host.Launch, spec, sample, printResult)
	if errors.As(err, new(check.Refusal)) {
		return badInput(fmt.Errorf("%s did not open: %w\nIf it needs other parameters or another language, give --set, --corpus or --state", name, err))
	}
	if err != nil {
		return err
	}
	if asJSON {
		err = printJSON(report)
	} else if p := report.Performance; p != nil {
		fmt.Printf("\nIn a second it teaches %s children %d sentences each, says %s sentences or judges %s.\n",
			roughly(p.ChildrenPerSecond), p.Lesson, roughly(p.SpokenPerSecond), roughly(p.JudgedPerSecond))
		fmt.Printf("It accepts %.1f%% of what it says.\n", 100*p.SelfAcceptance)
	}
	if failed := len(report.Failures()); failed > 0 {
		return fmt.Errorf("%s breaks %d of the rules", name, failed)
	}
	return err
}

func printResult(result check.Result) {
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

// roughly gives two significant figures.
func roughly(rate float64) string {
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(rate, 'g', 2, 64), 64)
	return humanize.Commaf(rounded)
}

func (f checkFlags) sample(ctx context.Context, spec learners.Spec) (sample check.Sample, _ error) {
	plugin, err := host.Launch(ctx, spec)
	if err != nil {
		return sample, err
	}
	plugin.Close()
	if sample.Setup, err = setupWith(f.params, plugin.Card().Schema); err != nil {
		return sample, err
	}
	if sample.Setup.State = f.state; f.corpus == "" {
		return sample, nil
	}
	data, err := scenario.Folder{}.Read(f.corpus)
	if err != nil {
		return sample, err
	}
	corpus, err := language.ReadCorpus(f.corpus, data, false)
	if err != nil {
		return sample, err
	}
	sample.Heard = corpus.Utterances
	return sample, nil
}

// setupWith reads parameters as a scenario's are read, by putting them in the smallest scenario.
func setupWith(params []string, schema json.RawMessage) (setup learners.Setup, _ error) {
	const name, label = "its parameters", "checked"
	smallest := fstest.MapFS{name: {Data: []byte("{founders: {}, learners: {" + label + ": {plugin: it}}}")}}
	file, err := scenario.Read(scenario.Folder{Shipped: smallest}, name)
	for i := 0; i < len(params) && err == nil; i++ {
		file, err = file.Set("learners." + label + ".params." + params[i])
	}
	var checked *scenario.Scenario
	if err == nil {
		checked, err = file.Check(func(string) (json.RawMessage, error) { return schema, nil })
	}
	if err != nil {
		plain := strings.NewReplacer("learners."+label+".params.", "", "learners."+label+".params: ", "", name+":1", name)
		return setup, errors.New(plain.Replace(err.Error()))
	}
	point := checked.Points[0]
	setup.Files = map[string][]byte{}
	for _, named := range checked.Files(point, label) {
		if setup.Files[named.Name], err = (scenario.Folder{}).Read(named.Name); err != nil {
			return setup, err
		}
	}
	setup.Params, err = json.Marshal(point.Learners[label].Params)
	return setup, err
}
