package slurm

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"al.essio.dev/pkg/shellescape"
)

// call runs one of Slurm's programs, without the variables that match ignored.
func call(ctx context.Context, ignored *regexp.Regexp, program string, arguments ...string) (string, error) {
	command := exec.CommandContext(ctx, program, arguments...)
	command.Env = slices.DeleteFunc(os.Environ(), ignored.MatchString)
	output, err := command.Output()
	exit, ok := errors.AsType[*exec.ExitError](err)
	if ok {
		cause := cmp.Or(string(bytes.TrimSpace(exit.Stderr)), exit.String())
		return "", fmt.Errorf("%s failed: %s", program, cause)
	}
	return string(output), err
}

var (
	// These variables would change when sbatch returns, or where tasks print.
	ignoredBySbatch = regexp.MustCompile(`^SBATCH_(WAIT|ERROR)=`)
	// These would change which cluster answers a query, or what it prints.
	ignoredByQueries = regexp.MustCompile(`^(SQUEUE_|SCONTROL_|SLURM_CLUSTERS=)`)

	// sbatch prints ID or ID;cluster, and a site may add lines of its own.
	submittedLine   = regexp.MustCompile(`(?m)^(\d+)(?:;(\S+))?$`)
	clusterNameLine = regexp.MustCompile(`(?m)^ClusterName\s*=\s*(\S+)`)
)

// sbatch submits the script in a job's folder as an array of that many tasks. It returns the job's ID
// and its cluster, each if sbatch gave it.
func sbatch(ctx context.Context, jobName, folder string, tasks int, options Options) (id, cluster string, err error) {
	// Later options override earlier ones, and all override variables such as SBATCH_EXPORT.
	arguments := slices.Concat([]string{"--export=ALL"}, options.Sbatch, []string{
		"--parsable",
		"--job-name=" + jobName,
		fmt.Sprintf("--array=0-%d", tasks-1),
		fmt.Sprintf("--cpus-per-task=%d", options.Cores),
		"--open-mode=append",
		"--output=" + outputPattern(folder),
		filepath.Join(folder, scriptFile),
	})
	// All that --quiet holds back is the ID, and that is not shown but read.
	quiet := func(option string) bool { return strings.HasPrefix("--quiet", option) }
	printed, err := call(ctx, ignoredBySbatch, "sbatch", slices.DeleteFunc(arguments, quiet)...)
	match := submittedLine.FindStringSubmatch(printed)
	if match == nil {
		return "", "", err
	}
	return match[1], match[2], err
}

// wantedClusters lists, with commas, those that the environment may have sbatch choose among.
func wantedClusters() string {
	names := strings.FieldsFunc(os.Getenv("SBATCH_CLUSTERS")+","+os.Getenv("SLURM_CLUSTERS"), func(c rune) bool {
		return c == ','
	})
	if slices.Contains(names, "all") {
		return "all"
	}
	slices.Sort(names)
	return strings.Join(slices.Compact(names), ",")
}

// localCluster returns the name of the cluster that answers this machine unless another is named.
func localCluster(ctx context.Context) (string, error) {
	printed, err := call(ctx, ignoredByQueries, "scontrol", "show", "config")
	if err != nil {
		return "", err
	}
	match := clusterNameLine.FindStringSubmatch(printed)
	if match == nil {
		return "", errors.New("scontrol gave no ClusterName")
	}
	return match[1], nil
}

// An owner says where to look for a job: among one user's, on the clusters of a list with commas. An
// empty list means the local cluster.
type owner struct {
	user     int
	clusters string
}

// A task is an element of a job array that is in Slurm's queue.
type task struct {
	jobName, state string
	number         int
}

// squeue lists the tasks of an owner's jobs with those names. Slurm leaves out those that have ended.
// It matches names only after it has fetched the jobs, so it is the user that keeps the query small.
func squeue(ctx context.Context, o owner, jobNames []string) ([]task, error) {
	arguments := []string{
		"--all", "--array", "--noheader", "--format=%j %T %K",
		"--user=" + strconv.Itoa(o.user),
		"--name=" + strings.Join(jobNames, ","),
	}
	if o.clusters != "" {
		arguments = append(arguments, "--clusters="+o.clusters)
	}
	printed, err := call(ctx, ignoredByQueries, "squeue", arguments...)
	if err != nil {
		return nil, err
	}
	var tasks []task
	for line := range strings.Lines(printed) {
		fields := strings.Fields(line)
		if len(fields) != 3 || !slices.Contains(jobNames, fields[0]) {
			continue
		}
		number, err := strconv.Atoi(fields[2])
		if err != nil {
			return nil, fmt.Errorf("squeue gave no task number in %q", line)
		}
		tasks = append(tasks, task{jobName: fields[0], state: fields[1], number: number})
	}
	return tasks, nil
}

// script returns a job script that runs a command, with the task's number as its last argument. It
// gives the named variables the values that they have now, if any.
func script(command, variables []string) string {
	text := "#!/bin/sh\n"
	for _, name := range variables {
		value, set := os.LookupEnv(name)
		if set {
			text += "export " + name + "=" + shellescape.Quote(value) + "\n"
		}
	}
	return text + "exec " + shellescape.QuoteCommand(command) + ` "$SLURM_ARRAY_TASK_ID"` + "\n"
}
