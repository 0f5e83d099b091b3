// Patois simulates how learning shapes language. The README introduces it.
//
// This package has the flags, the progress bar and the printing. The work is done by core/study.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"runtime"
	"sync"
	"syscall"

	"github.com/spf13/cobra"

	"patois/core/record"
	"patois/core/study"
	"patois/learners/rote"
	"patois/plugins"
	"patois/scenarios"
)

// The exit statuses.
const (
	exitFailed      = 1
	exitBadInput    = 2
	exitInterrupted = 130
)

// runner does the work of every command that reads a scenario or a results folder.
var runner = study.Runner{
	Launch:       host.Launch,
	Builtins:     host.Builtins,
	ShippedNames: scenarios.Names(),
	Shipped:      scenarios.FS,
	Memoriser:    rote.Plugin.Name,
	Provenance:   record.Provenance{Build: version(), Command: os.Args[1:]},
	Notify:       notify,
	ShowProgress: showProgress,
	ReadInput:    sync.OnceValues(func() ([]byte, error) { return io.ReadAll(os.Stdin) }),
}

func main() {
	host.ServeIfAsked()
	os.Exit(execute())
}

// execute runs the command, and returns its exit status.
func execute() int {
	defer runtime.KeepAlive(plugins.Ballast())

	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	context.AfterFunc(ctx, stop) // a second interrupt ends the process at once

	root := rootCommand()
	flagsValid := false
	root.PersistentPreRunE = func(command *cobra.Command, _ []string) error {
		err := errors.Join(command.ValidateRequiredFlags(), command.ValidateFlagGroups())
		flagsValid = err == nil
		return err
	}
	command, err := root.ExecuteContextC(ctx)
	switch {
	case err == nil:
		return 0
	case ctx.Err() != nil:
		fmt.Fprintln(os.Stderr, "Interrupted. Finished runs are stored, and the same command carries on from them.")
		return exitInterrupted
	case !flagsValid:
		fmt.Fprintf(os.Stderr, "%v\nSee %s --help.\n", err, command.CommandPath())
		return exitBadInput
	}
	fmt.Fprintln(os.Stderr, err)
	if errors.As(err, new(study.InputError)) {
		return exitBadInput
	}
	return exitFailed
}

func rootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:           "patois",
		Short:         "Simulate how learning shapes language",
		Example:       "  patois run head-to-head",
		Version:       version(),
		SilenceUsage:  true,
		SilenceErrors: true,
	}
	root.PersistentFlags().BoolVar(&asJSON, "json", false, "print JSON, for scripts")
	root.AddCommand(
		runCommand(),
		compareCommand(),
		fitCommand(),
		profileCommand(),
		reportCommand(),
		inspectCommand(),
		exportCommand(),
		readCommand(),
		theoryCommand(),
		validateCommand(),
		scenariosCommand(),
		pluginCommand(),
		schemaCommand(),
	)
	return root
}

// commandGroup returns a command that only holds others.
func commandGroup(name, short string, commands ...*cobra.Command) *cobra.Command {
	group := &cobra.Command{
		Use:   name,
		Short: short,
		Args:  cobra.NoArgs,
		RunE:  func(command *cobra.Command, _ []string) error { return command.Help() },
	}
	group.AddCommand(commands...)
	return group
}
