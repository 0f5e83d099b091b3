// Package slurm spreads a plan's runs over Slurm job arrays. Tasks add to the results folder as any
// process does. All that is known of a job is in that folder and in Slurm's queue, so the process
// that submitted it may end at any time.
package slurm

import (
	"cmp"
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"patois/core/results"
)

// LogFile is where all tasks of a results folder print.
const LogFile = "slurm.log"

// A job has a folder of these files, named as it is in the queue. The folder is made before the job
// is submitted, so that none is ever lost track of.
const (
	namePrefix = "patois-"
	sharesFile = "shares.json"
	scriptFile = "job.sh"
	// programFile is a copy of this program. The original may be a temporary file, on a disk that
	// compute nodes lack, or upgraded while the job waits.
	programFile = "patois"
)

// submit starts an array with a task for each share, and returns its ID.
func submit(ctx context.Context, dir string, shares []Share, options Options) (id string, err error) {
	if dir, err = filepath.Abs(dir); err != nil {
		return "", err
	}
	name := namePrefix + strings.ToLower(rand.Text()[:10])
	job := filepath.Join(dir, results.JobsFolder, name)
	if err = prepare(job, shares, options.Arguments); err == nil {
		id, err = call(ctx, "sbatch", slices.Concat(options.Site, []string{
			"--parsable", "--job-name=" + name, fmt.Sprintf("--array=0-%d", len(shares)-1), fmt.Sprintf("--cpus-per-task=%d", options.Cores),
			"--open-mode=append", "--output=" + pattern(filepath.Join(dir, LogFile)), filepath.Join(job, scriptFile),
		})...)
	}
	if err != nil {
		forget(dir, name) // if Slurm took it after all, its tasks end at once
	}
	id, _, _ = strings.Cut(id, ";")
	return id, err
}

func prepare(job string, shares []Share, arguments []string) error {
	self, err := os.Executable()
	if err != nil {
		return err
	}
	original, err := os.Open(self)
	if err != nil {
		return err
	}
	defer original.Close()
	if err := os.MkdirAll(job, 0o777); err != nil {
		return err
	}
	program := filepath.Join(job, programFile)
	return cmp.Or(
		results.WriteFile(program, func(w io.Writer) error { _, err := io.Copy(w, original); return err }),
		os.Chmod(program, 0o755),
		results.WriteFile(filepath.Join(job, sharesFile), func(w io.Writer) error { return json.NewEncoder(w).Encode(shares) }),
		results.WriteFile(filepath.Join(job, scriptFile), func(w io.Writer) error {
			_, err := io.WriteString(w, script(slices.Concat([]string{program}, arguments, []string{job})))
			return err
		}),
	)
}

func readShares(job string) (shares []Share, _ error) {
	path := filepath.Join(job, sharesFile)
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	if err := json.Unmarshal(data, &shares); err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return shares, nil
}

// Task returns the results folder of a job, and the share of its task with that number.
func Task(job string, number int) (dir string, _ Share, _ error) {
	shares, err := readShares(job)
	if err != nil {
		return "", nil, err
	} else if number < 0 || number >= len(shares) {
		return "", nil, fmt.Errorf("%s has no task %d", job, number)
	}
	return filepath.Dir(filepath.Dir(job)), shares[number], nil
}

// survey returns the queued tasks of a results folder, and removes the jobs that have none. The
// caller holds the folder's lock.
func survey(ctx context.Context, dir string) ([]task, error) {
	entries, err := os.ReadDir(filepath.Join(dir, results.JobsFolder))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	var names []string
	for _, entry := range entries {
		if strings.HasPrefix(entry.Name(), namePrefix) {
			names = append(names, entry.Name())
		}
	}
	tasks, err := queued(ctx, names)
	if err != nil {
		return nil, err
	}
	for _, name := range names {
		if !slices.ContainsFunc(tasks, func(t task) bool { return t.name == name }) {
			forget(dir, name)
		}
	}
	return tasks, nil
}

// forget removes a job's files, and the folder of jobs if that empties it. What stays goes next time.
func forget(dir, name string) {
	_ = os.RemoveAll(filepath.Join(dir, results.JobsFolder, name))
	_ = os.Remove(filepath.Join(dir, results.JobsFolder))
}
