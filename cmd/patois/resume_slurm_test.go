//go:build linux

package main

import (
	"bytes"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"syscall"
	"testing"
	"time"
)

func TestSlurmTasksExtendAFolder(t *testing.T) {
	t.Parallel()
	if !hasPrivateSlurm(t) {
		return
	}
	s := newWorkspace(t, t.TempDir())
	s.start("--out=out", "--set=replicates=1", "--set=generations=2", "--checkpoint=1ns").finish()
	// The first job is still queued when the second supersedes it.
	task := []string{"--out=out", "--set=replicates=2", "--tasks=2", "--mem=300M"}
	s.leave(os.Interrupt, `^Submitted job \d+: 4 runs`, append(task, "--set=generations=3")...)
	waiting, _, ids := s.submit(append(task, "--set=generations=4")...)
	for _, id := range ids {
		s.slurm("scontrol", "release", id)
	}
	waiting.finish()
	s.start("--out=local", "--set=replicates=2", "--set=generations=4").finish()
	s.sameTables("local", "out")
}

// Tasks have the learner counting only if they get the variable LESSONS, which the site would keep from them.
func TestSlurmRequeuesATaskAtASiteThatExportsNothing(t *testing.T) {
	if os.Getenv("SLURM_CONF_DIR_PRIVATE") == "" {
		t.Parallel()
	}
	if !hasPrivateSlurm(t) {
		return
	}
	s := workspace{t, t.TempDir()}
	check := func(err error) {
		if err != nil {
			t.Fatal(err)
		}
	}
	lessons := filepath.Join(s.dir, "lessons")
	t.Setenv("LESSONS", lessons)
	t.Setenv("SBATCH_EXPORT", "NONE")
	s.write("sweep.yaml", `
replicates: 2
generations: 0
founders: {random: {alphabet: [a, b], length: [1, 4]}}
learners: {a: {plugin: counting}}
measures: [coherence]
`)
	options := []string{"--out=out", "--mem=300M", "--sbatch=--quiet"}
	id := s.leave(os.Interrupt, `^Submitted job \d+: 2 runs in 2 tasks`, options...)[0]
	task := id + "_0"
	awaitState := func(states ...string) {
		for !slices.Contains(states, s.slurm("squeue", "--noheader", "--format=%T", "--jobs="+task)) {
			time.Sleep(100 * time.Millisecond)
		}
	}

	// The task waits to open a pipe that nobody reads, and is requeued meanwhile.
	check(os.RemoveAll(lessons))
	check(syscall.Mkfifo(lessons, 0o600))
	completing := filepath.Join(os.Getenv("SLURM_CONF_DIR_PRIVATE"), "completing-"+id)
	check(os.WriteFile(completing, nil, 0o600))
	s.slurm("scontrol", "release", task)
	awaitState("RUNNING")
	s.slurm("scontrol", "requeuehold", task)
	awaitState("COMPLETING", "PENDING") // now and then Slurm skips the epilog that would keep it completing
	check(os.Remove(lessons))
	time.AfterFunc(2*time.Second, func() { _ = os.Remove(completing) }) // if that fails, the test times out

	waiting, said, _ := s.submit(options...)
	if !regexp.MustCompile(`Picked up job ` + id + `,.*\nYou can`).MatchString(said) {
		t.Fatalf("it said:\n%s", said)
	}
	// Slurm itself would wait two minutes. It loses a task that starts again as soon as it has stopped.
	awaitState("PENDING")
	time.Sleep(2 * time.Second)
	s.slurm("scontrol", "update", "jobid="+task, "starttime=now")
	s.slurm("scontrol", "release", id)
	_, _ = io.Copy(waiting.stderr, waiting.rest) // only for the message of a failure
	waiting.finish()
	taught := bytes.Count(s.read("lessons"), []byte("\n"))
	logged := bytes.Count(s.read("out", "plugins.log"), []byte("a lesson\n"))
	if taught < 2 || logged < taught {
		t.Errorf("of %d lessons, %d are in the log", taught, logged)
	}
}

func TestSlurmRunsAChangingPopulation(t *testing.T) {
	t.Parallel()
	if !hasPrivateSlurm(t) {
		return
	}
	s := workspace{t, t.TempDir()}
	s.write("sweep.yaml", changingFile)
	s.start("--out=out", "--set=generations=6", "--slurm", "--tasks=2", "--mem=300M").finish()
	s.start("--out=local", "--set=generations=6").finish()
	s.sameTables("local", "out")
}
