// Patois simulates how learning shapes language. The README introduces it.
package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"runtime"
	"runtime/debug"
	"syscall"

	"github.com/spf13/cobra"
)

// The exit statuses.
const (
	exitFailed      = 1
	exitBadInput    = 2
	exitInterrupted = 130
)

var asJSON bool

func main() {
	host.ServeIfAsked()
	os.Exit(execute())
}

func execute() int {
	// A small heap would be collected every few calls. The ballast is never touched, so it takes no memory.
	defer runtime.KeepAlive(make([]byte, 16<<20))

	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	context.AfterFunc(ctx, stop) // a second interrupt ends the process at once

	root, parsed := rootCommand(), false
	root.PersistentPreRunE = func(command *cobra.Command, _ []string) error {
		err := errors.Join(command.ValidateRequiredFlags(), command.ValidateFlagGroups())
		parsed = err == nil
		return err
	}
	command, err := root.ExecuteContextC(ctx)
	switch {
	case err == nil:
		return 0
	case ctx.Err() != nil:
		fmt.Fprintln(os.Stderr, "Interrupted. Finished runs are stored, and the same command carries on from them.")
		return exitInterrupted
	case !parsed:
		fmt.Fprintf(os.Stderr, "%v\nSee %s --help.\n", err, command.CommandPath())
		return exitBadInput
	}
	fmt.Fprintln(os.Stderr, err)
	if errors.As(err, new(inputError)) {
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
		reportCommand(),
		inspectCommand(),
		theoryCommand(),
		validateCommand(),
		scenariosCommand(),
		pluginCommand(),
		schemaCommand(),
	)
	return root
}

// version is what the Go tool knows of this build.
func version() string {
	build, ok := debug.ReadBuildInfo()
	if !ok {
		return "unknown"
	}
	return build.Main.Version + " " + build.GoVersion
}

// An inputError is the user's to mend.
type inputError struct{ error }

func (e inputError) Unwrap() error { return e.error }

// badInput gives an error, if there is one, the exit status of bad input.
func badInput(err error) error {
	if err == nil {
		return nil
	}
	return inputError{err}
}

func printJSON(value any) error {
	encoder := json.NewEncoder(os.Stdout)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	return encoder.Encode(value)
}
