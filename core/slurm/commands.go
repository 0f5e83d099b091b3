package slurm

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// MaxTasks keeps an array within Slurm's default limit.
const MaxTasks = 1000

// Options say how to submit.
type Options struct {
	// Tasks is the most tasks in an array, and Cores the number that each asks for.
	Tasks, Cores int
	// Site has further options for sbatch, each as --name or --name=value.
	Site []string
	// Arguments go to the program in each task, before the job's folder and the task's number.
	Arguments []string
}

// reserved has the options of sbatch that would break a job, or hide it from squeue.
var reserved = map[string]string{
	"array": "use --tasks", "cpus-per-task": "use --workers", "clusters": "set SLURM_CLUSTERS",
	"job-name": "patois finds its jobs by name", "output": "tasks write to " + LogFile, "error": "tasks write to " + LogFile,
	"open-mode": "tasks write to " + LogFile, "wait": "patois does the waiting", "wrap": "patois writes the script",
	"test-only": "it submits nothing", "help": "it submits nothing", "usage": "it submits nothing", "version": "it submits nothing",
}

// Check refuses options that cannot work, and a machine without Slurm.
func (o Options) Check() error {
	if o.Tasks < 1 || o.Tasks > MaxTasks {
		return fmt.Errorf("--tasks must be from 1 to %d", MaxTasks)
	}
	for _, option := range o.Site {
		name, _, _ := strings.Cut(option, "=")
		if !regexp.MustCompile(`^--[a-z][a-z-]*$`).MatchString(name) {
			return fmt.Errorf("write each option for sbatch in its long form, as in --sbatch=--qos=long, and not as %q", option)
		}
		for _, full := range slices.Sorted(maps.Keys(reserved)) {
			if strings.HasPrefix("--"+full, name) { // sbatch takes abbreviations
				return fmt.Errorf("--%s cannot be passed to sbatch: %s", full, reserved[full])
			}
		}
	}
	for _, program := range []string{"sbatch", "squeue"} {
		if _, err := exec.LookPath(program); err != nil {
			return fmt.Errorf("--slurm needs %s on PATH: run this on the cluster's login node", program)
		}
	}
	return nil
}

// call runs one of Slurm's programs, without the variables that would change what it prints or
// when it returns.
func call(ctx context.Context, program string, arguments ...string) (string, error) {
	command := exec.CommandContext(ctx, program, arguments...)
	command.Env = slices.DeleteFunc(os.Environ(), func(v string) bool {
		return strings.HasPrefix(v, "SQUEUE_") || strings.HasPrefix(v, "SBATCH_WAIT=")
	})
	output, err := command.Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		err = fmt.Errorf("%s failed: %s", program, cmp.Or(string(bytes.TrimSpace(exit.Stderr)), exit.String()))
	}
	return strings.TrimSpace(string(output)), err
}

// A task is an element of an array that Slurm has not yet done with.
type task struct {
	name, id, state string
	number          int
}

// ending reports whether the task will compute no more.
func (t task) ending() bool { return t.state == "COMPLETING" }

// queued lists the tasks of the jobs with those names. Slurm forgets those that have ended.
func queued(ctx context.Context, names []string) (tasks []task, _ error) {
	if len(names) == 0 {
		return nil, nil
	}
	output, err := call(ctx, "squeue", "--all", "--array", "--noheader", "--format=%j %F %T %K", "--name="+strings.Join(names, ","))
	for line := range strings.Lines(output) {
		if fields := strings.Fields(line); len(fields) == 4 && slices.Contains(names, fields[0]) {
			number, err := strconv.Atoi(fields[3])
			if err != nil {
				return nil, fmt.Errorf("squeue gave no task number in %q", line)
			}
			tasks = append(tasks, task{fields[0], fields[1], fields[2], number})
		}
	}
	return tasks, err
}

// script returns a job script that runs a command, with the task's number as its last argument.
func script(command []string) string {
	text := "#!/bin/sh\nexec"
	for _, word := range command {
		text += " '" + strings.ReplaceAll(word, "'", `'\''`) + "'"
	}
	return text + ` "$SLURM_ARRAY_TASK_ID"` + "\n"
}

// pattern returns the file name pattern of sbatch that means just that path. In one that has a
// backslash, Slurm replaces nothing.
func pattern(path string) string {
	if strings.Contains(path, `\`) {
		return strings.ReplaceAll(path, `\`, `\\`)
	}
	return strings.ReplaceAll(path, "%", "%%")
}
