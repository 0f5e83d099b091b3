//go:build linux

package main

import (
	"bufio"
	"cmp"
	"errors"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"
)

// hasPrivateSlurm reports whether this process has a private Slurm. If not, it runs the test in one that has.
func hasPrivateSlurm(t *testing.T) bool {
	if os.Getenv("SLURM_CONF_DIR_PRIVATE") != "" {
		return true
	}
	err := exec.Command("unshare", "--net", "true").Run()
	for _, program := range []string{"slurmctld", "slurmd", "sbatch", "munged", "ip"} {
		_, missing := exec.LookPath(program)
		err = cmp.Or(missing, err)
	}
	if err != nil {
		stop := t.Skipf
		if os.Getenv("CI") == "true" {
			stop = t.Fatalf
		}
		stop("this needs root, and the packages that .ci/slurm-up.sh names: %v", err)
	}
	self, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	again := exec.Command("../../.ci/slurm-up.sh", self, "-test.run=^"+t.Name()+"$", "-test.v", "-test.timeout=5m")
	output, err := again.CombinedOutput()
	if err != nil || !strings.Contains(string(output), "--- PASS: "+t.Name()+" ") {
		t.Fatalf("%v\n%s", err, output)
	}
	return false
}

func (s workspace) slurm(command ...string) string {
	s.Helper()
	output, err := exec.Command(command[0], command[1:]...).CombinedOutput()
	if err != nil {
		s.Fatalf("%v: %v\n%s", command, err, output)
	}
	return strings.TrimSpace(string(output))
}

// A submitted command has more to say on rest.
type submitted struct {
	started
	rest io.Reader
}

// submit starts a command whose job is held, and returns what it says up to the jobs' IDs.
func (s workspace) submit(arguments ...string) (c submitted, said string, ids []string) {
	s.Helper()
	c.started = s.command(append([]string{"--slurm", "--sbatch=--hold"}, arguments...)...)
	c.Stderr = nil
	pipe, err := c.StderrPipe()
	if err != nil {
		s.Fatal(err)
	}
	if err := c.Start(); err != nil {
		s.Fatal(err)
	}
	c.rest = pipe
	lines := bufio.NewScanner(pipe)
	for lines.Scan() {
		said += lines.Text() + "\n"
		_, list, ok := strings.Cut(lines.Text(), "scancel ")
		if ok {
			return c, said, strings.Split(list, "; scancel ")
		}
	}
	s.Fatalf("nothing was submitted:\n%s", said)
	return c, "", nil
}

// leave submits, and then ends the command with a signal.
func (s workspace) leave(signal os.Signal, pattern string, arguments ...string) (ids []string) {
	s.Helper()
	c, said, ids := s.submit(arguments...)
	if !regexp.MustCompile(pattern).MatchString(said) {
		s.Errorf("want %q in:\n%s", pattern, said)
	}
	if err := c.Process.Signal(signal); err != nil {
		s.Fatal(err)
	}
	err := c.Wait()
	if err == nil {
		s.Error("the command was not ended")
	}
	return ids
}

func (s workspace) awaitJobs(ids ...string) {
	for s.slurm("squeue", "--noheader", "--jobs="+strings.Join(ids, ",")) != "" {
		time.Sleep(100 * time.Millisecond)
	}
}

func TestSlurm(t *testing.T) {
	t.Parallel()
	if !hasPrivateSlurm(t) {
		return
	}
	t.Run("leave, extend, cancel and pick up", func(t *testing.T) {
		t.Parallel()
		root := t.TempDir()
		s := newWorkspace(t, filepath.Join(root, `it's "a" $(touch hacked) 100%j`+"`touch hacked`"))
		name := "--set=name=$(touch hacked) 'x'"
		out := filepath.Join("results", "touch hacked- -x")
		first := s.leave(os.Interrupt, `^Submitted job \d+: 8 runs in 2 tasks`, name,
			"--set=replicates=4", "--tasks=2", "--time=7", "--mem=300M", "--partition=debug", "--account=lab")
		queue := s.slurm("squeue", "-hr", "-j", first[0], "-o", "%l %m %P %a %c")
		if queue != "7:00 300M debug lab 1\n7:00 300M debug lab 1" {
			t.Errorf("the queue has %q", queue)
		}
		s.leave(os.Kill, `^Picked up job \d+.*\nYou can`, name, "--set=replicates=4")

		rival := s.start("--set=seed=2", "--out", out)
		err := rival.Wait()
		if err == nil || !strings.Contains(rival.stderr.String(), "seed was 1 and is now 2") {
			t.Errorf("a different scenario took the folder: %s", rival.stderr)
		}

		both := s.leave(os.Interrupt, `\nSubmitted job \d+: 16 runs in 1 task\.`, name, "--tasks=1", "--mem=300M")
		s.slurm("scancel", first[0]+"_1")
		s.slurm("scontrol", "release", first[0]+"_0,"+both[1])
		s.awaitJobs(both...)

		last, said, ids := s.submit(name, "--tasks=1", "--mem=300M")
		s.slurm("scontrol", "release", ids[0])
		got := last.finish()
		if got.Computed != 4 || got.Reused != 20 || !strings.Contains(said, "4 runs in 1 task") {
			t.Errorf("after a cancelled task of 4 runs: %+v\n%s", got, said)
		}
		s.start("--out=local").finish()
		s.sameTables("local", out)
		s.read(out, "slurm.log")
		got = s.start("--slurm", name).finish()
		if got.Reused != 24 {
			t.Errorf("with nothing to do: %+v", got)
		}
		for _, path := range []string{"hacked", "../hacked", out + "/hacked", out + "/slurm"} {
			_, err := os.Stat(filepath.Join(s.dir, path))
			if !errors.Is(err, os.ErrNotExist) {
				t.Errorf("%s exists", path)
			}
		}
	})

	t.Run("an input or its copy changes while the job waits", func(t *testing.T) {
		t.Parallel()
		s := workspace{t, filepath.Join(t.TempDir(), `back\slash %A`)}
		s.write("sweep.yaml", "founders: {corpus: speech.txt}\nlearners: {rote: {plugin: rote}}")
		s.write("speech.txt", "a b\n")
		waiting, _, ids := s.submit("--out=out", "--mem=300M")
		s.write("speech.txt", "a c\n")
		s.slurm("scontrol", "release", ids[0])
		waiting.finish()
		s.write("speech.txt", "a b\n")
		s.start("--out=local").finish()
		s.sameTables("local", "out")

		waiting, _, ids = s.submit("--out=edited", "--mem=300M")
		s.write("edited/inputs/speech.txt", "a c\n")
		s.slurm("scontrol", "release", ids[0])
		rest, _ := io.ReadAll(waiting.rest)
		_ = waiting.Wait() // the status is checked next
		failed := waiting.ProcessState.ExitCode() == exitFailed
		done := len(s.done("edited"))
		if !failed || !strings.Contains(string(rest), "has changed") || done > 0 {
			t.Errorf("%v, with %d runs done: %s", waiting.ProcessState, done, rest)
		}
	})

	t.Run("sbatch refuses", func(t *testing.T) {
		s := newWorkspace(t, t.TempDir())
		c := s.start("--slurm", "--partition=nowhere", "--out=out")
		err := c.Wait()
		if err == nil || !strings.Contains(c.stderr.String(), "nvalid partition") {
			t.Errorf("got %s", c.stderr)
		}
		s.start("--set=seed=2", "--set=replicates=1", "--out=out").finish() // the folder is still free
	})
}
