package main

import (
	"errors"
	"fmt"
	"runtime"
	"time"

	"github.com/spf13/cobra"

	"patois/core/study"
	"patois/scenarios"
)

// scenarioFlags change a scenario without editing its file.
type scenarioFlags struct{ overrides, learners, added []string }

// bind also has the shell complete the command's argument as a scenario.
func (f *scenarioFlags) bind(command *cobra.Command) {
	flags := command.Flags()
	flags.StringArrayVar(&f.overrides, "set", nil,
		"set a key, as in population.size=50; with no value, remove it (`KEY=VALUE`, repeatable)")
	flags.StringSliceVar(&f.learners, "learners", nil,
		"use only these `names`: the scenario's learners, or plugins with their defaults")
	flags.StringArrayVar(&f.added, "add", nil,
		"add a learner, as in mine=./my.py, whose file is in the working folder (`NAME=PLUGIN`, repeatable)")
	command.ValidArgsFunction = cobra.FixedCompletions(scenarios.Names(), cobra.ShellCompDirectiveDefault)
}

// scenario returns the scenario of that name, as the flags change it.
func (f *scenarioFlags) scenario(name string) study.Scenario {
	return study.Scenario{Name: name, Added: f.added, Learners: f.learners, Overrides: f.overrides}
}

// maxWorkers bounds --workers and --processes.
const maxWorkers = 4096

// runFlags are those of every command that runs a scenario.
type runFlags struct {
	scenarioFlags
	study.Options
	slurm slurmFlags
}

func (f *runFlags) bind(command *cobra.Command) {
	f.bindComputing(command)
	flags := command.Flags()
	flags.StringVar(&f.Out, "out", "", "the results `folder` (default results/NAME)")
	flags.IntVar(&f.Processes, "processes", 0,
		"plugin processes that share each population (default as many as the learner needs)")
	bindCheckpoint(command, &f.Checkpoint)
	flags.BoolVar(&f.Parquet, "parquet", false, "write generations.parquet too, and from then on keep it up to date")
	f.slurm.bind(command)
}

// bindComputing adds only the scenario's flags and --workers, for a command that stores no runs.
func (f *runFlags) bindComputing(command *cobra.Command) {
	f.scenarioFlags.bind(command)
	bindWorkers(command, &f.Workers)
}

func bindWorkers(command *cobra.Command, workers *int) {
	command.Flags().IntVar(workers, "workers", runtime.GOMAXPROCS(0), "cores to use")
}

func bindCheckpoint(command *cobra.Command, interval *time.Duration) {
	command.Flags().DurationVar(interval, "checkpoint", time.Minute,
		"time between checkpoints of a long run; 0 for none")
}

// check refuses values that are out of range.
func (f *runFlags) check() error {
	switch {
	case f.Processes < 0 || f.Processes > maxWorkers:
		return fmt.Errorf("--processes must be from 1 to %d", maxWorkers)
	case f.Checkpoint < 0:
		return errors.New("--checkpoint must not be negative")
	}
	return checkWorkers(f.Workers)
}

func checkWorkers(workers int) error {
	if workers < 1 || workers > maxWorkers {
		return fmt.Errorf("--workers must be from 1 to %d", maxWorkers)
	}
	return nil
}

// plan checks the flags, completes the options with Slurm's, and plans the scenario of that name.
func (f *runFlags) plan(command *cobra.Command, name string) (*study.Study, error) {
	if err := f.check(); err != nil {
		return nil, study.BadInput(err)
	}
	if err := f.slurm.apply(command, &f.Options); err != nil {
		return nil, study.BadInput(err)
	}
	return runner.Plan(command.Context(), f.scenario(name))
}

// refuseUnless names any of some flags that was given although it does not apply.
func refuseUnless(applies bool, command *cobra.Command, when string, flags ...string) error {
	var faults []error
	for _, flag := range flags {
		if !applies && command.Flags().Changed(flag) {
			faults = append(faults, fmt.Errorf("--%s applies only %s", flag, when))
		}
	}
	return errors.Join(faults...)
}
