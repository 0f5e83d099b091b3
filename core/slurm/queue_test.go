//go:build unix

package slurm

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"patois/core/plan"
	"patois/core/record"
	"patois/core/results"
	"patois/core/scheduler"
)

const key = "00112233445566778899aabbccddeeff"

// A site is a results folder with two runs to do, on the cluster "home" of the programs in
// testdata/mocks. Its time is simulated.
type site struct {
	*testing.T
	dir, mock string
	plan      *plan.Plan
}

func atSite(t *testing.T, test func(site)) {
	synctest.Test(t, func(t *testing.T) {
		experiment := &plan.Experiment{Key: key, Experiment: record.Experiment{RecordEvery: 1}}
		s := site{t, t.TempDir(), t.TempDir(), &plan.Plan{Replicates: 2, Experiments: []*plan.Experiment{experiment}}}
		mocks, err := filepath.Abs("testdata/mocks")
		s.check(err)
		s.shell("PATH="+mocks+":"+os.Getenv("PATH"), "MOCK="+s.mock)
		err = results.Claim(s.dir, &record.Manifest{
			Shipped:     true,
			Replicates:  2,
			Conditions:  []record.Condition{{Key: key}},
			Experiments: map[string]*record.Experiment{key: &experiment.Experiment},
		}, nil)
		s.check(err)
		test(s)
	})
}

func (s site) check(err error) {
	s.Helper()
	if err != nil {
		s.Fatal(err)
	}
}

// shell sets the variables of a new login, and then some more.
func (s site) shell(variables ...string) {
	usual := []string{"MOCK_LOCAL=home", "SBATCH_CLUSTERS=", "SLURM_CLUSTERS=", "SBATCH_EXPORT=", "MOCK_NO_DATABASE="}
	for _, variable := range append(usual, variables...) {
		name, value, _ := strings.Cut(variable, "=")
		s.Setenv(name, value)
	}
}

func (s site) submit(sbatch ...string) *Submission {
	s.Helper()
	options := Options{Tasks: 2, Cores: 1, Sbatch: sbatch, Variables: []string{"PATOIS_PYTHON"}}
	submission, err := Submit(s.Context(), s.dir, s.plan, options)
	s.check(err)
	return submission
}

func (s site) read(path ...string) string {
	s.Helper()
	data, err := os.ReadFile(filepath.Join(path...))
	s.check(err)
	return string(data)
}

func (s site) write(path, text string) { s.check(os.WriteFile(path, []byte(text), 0o700)) }

// setStates gives a job's tasks these states, and takes any others from the queue.
func (s site) setStates(job Job, states ...string) {
	queue := ""
	for number, state := range states {
		queue += fmt.Sprintln(job.User, job.Name, state, number)
	}
	s.write(filepath.Join(s.mock, "home"), queue)
}

func (s site) finishRuns() {
	store, err := results.OpenStore(s.dir)
	s.check(err)
	for replicate := range 2 {
		s.check(store.Begin(key, replicate).Append(record.Part{Done: true}))
	}
	s.check(store.Close())
}

func (s site) has(job Job) bool {
	_, err := os.Stat(filepath.Join(jobFolder(s.dir, job.Name), programFile))
	return err == nil
}

// expectPickedUp gives the command again, which must find a job and submit nothing.
func (s site) expectPickedUp(job Job) *Submission {
	s.Helper()
	again := s.submit()
	if !slices.Equal(again.Earlier, []Job{job}) || again.Tasks > 0 || !s.has(job) {
		s.Errorf("in place of %+v, it found %+v and submitted %d tasks", job, again.Earlier, again.Tasks)
	}
	return again
}

func TestAJobIsFoundOnItsClusterFromAnyShell(t *testing.T) {
	const elsewhere = "MOCK_LOCAL=other"
	for submitting, cancels := range map[string]map[string]string{
		"SBATCH_CLUSTERS=far":     {"SBATCH_CLUSTERS=far": "--clusters=far ", "SBATCH_CLUSTERS=": "--clusters=far "},
		"SLURM_CLUSTERS=near,far": {"SLURM_CLUSTERS=": "--clusters=far ", "SLURM_CLUSTERS=near": "--clusters=far "},
		"MOCK_NO_DATABASE=yes":    {"MOCK_NO_DATABASE=yes": ""},
		"MOCK_LOCAL=home":         {"SLURM_CLUSTERS=far": "--clusters=home ", elsewhere: "--clusters=home "},
	} {
		atSite(t, func(s site) {
			s.shell(submitting)
			job := s.submit().Job
			for returning, cancel := range cancels {
				s.shell(returning)
				got := s.expectPickedUp(job).Cancel
				if got != "scancel "+cancel+"42" {
					s.Errorf("with %s and then %s, it says %q", submitting, returning, got)
				}
			}
		})
	}
}

func TestAJobOnAClusterThatCannotBeAskedIsKept(t *testing.T) {
	atSite(t, func(s site) {
		job := s.submit().Job
		s.shell("MOCK_LOCAL=other", "MOCK_NO_DATABASE=yes")
		_, err := Submit(s.Context(), s.dir, s.plan, Options{})
		if err == nil || !strings.Contains(err.Error(), "cannot ask the cluster home") || !s.has(job) {
			s.Errorf("got %v", err)
		}
	})
}

func TestAnotherUsersJobIsFound(t *testing.T) {
	atSite(t, func(s site) {
		job := s.submit().Job
		job.User++
		s.check(results.WriteJSON(filepath.Join(jobFolder(s.dir, job.Name), jobFile), job))
		s.setStates(job, "RUNNING", "PENDING")
		s.expectPickedUp(job)
	})
}

func TestAJobThatIsBeingSubmittedIsKeptForAWhile(t *testing.T) {
	atSite(t, func(s site) {
		folder := jobFolder(s.dir, namePrefix+"new")
		s.check(os.MkdirAll(folder, 0o700))
		s.check(os.Chtimes(folder, time.Now(), time.Now()))
		for _, wantKept := range []bool{true, false} {
			_, _, err := (&queue{dir: s.dir}).read(s.Context())
			s.check(err)
			_, err = os.Stat(folder)
			if (err == nil) != wantKept {
				s.Errorf("kept is %v", !wantKept)
			}
			time.Sleep(time.Hour)
		}
	})
}

func TestQuietKeepsTheJobsNumber(t *testing.T) {
	atSite(t, func(s site) {
		got := s.submit("--quiet", "--qui").Cancel
		if got != "scancel 42" {
			s.Errorf("it says %q", got)
		}
	})
}

func TestAJobWithoutANumberGoesByItsName(t *testing.T) {
	atSite(t, func(s site) {
		s.shell("MOCK_SILENT=yes", "SBATCH_CLUSTERS=near,far")
		job := s.submit().Job
		s.shell()
		got := s.expectPickedUp(job).Cancel
		if got != "scancel --clusters=far,near --name="+job.Name {
			s.Errorf("it says %q", got)
		}
	})
}

func TestTasksKeepTheEnvironment(t *testing.T) {
	const python = `/it's a $HOME/python`
	for option, want := range map[string]string{"--hold": "ALL\n", "--export=NONE": "NONE\n"} {
		atSite(t, func(s site) {
			s.shell("SBATCH_EXPORT=NONE", "PATOIS_PYTHON="+python)
			folder := jobFolder(s.dir, s.submit(option).Job.Name)
			got := s.read(s.mock, "export")
			if got != want {
				s.Errorf("with %s, sbatch exports %s", option, got)
			}
			s.write(filepath.Join(folder, programFile), "#!/bin/sh\necho \"$PATOIS_PYTHON\"")
			bare := exec.Command("/bin/sh", filepath.Join(folder, scriptFile))
			bare.Env = []string{}
			printed, err := bare.Output()
			if err != nil || string(printed) != python+"\n" {
				s.Errorf("a task has %q, %v", printed, err)
			}
		})
	}
}

func TestACompletingTaskIsSubmittedAgainOnlyIfItLeavesTheQueue(t *testing.T) {
	for outcome, want := range map[string]int{"PENDING": 0, "COMPLETING": 0, "": 1} {
		atSite(t, func(s site) {
			job := s.submit().Job
			s.setStates(job, "RUNNING", "COMPLETING")
			time.AfterFunc(40*time.Second, func() { s.setStates(job, strings.Fields("RUNNING "+outcome)...) })
			got := s.submit().Runs
			if got != want {
				s.Errorf("for a task that becomes %q, %d runs were submitted", outcome, got)
			}
		})
	}
}

func TestTheQueueIsReadSeldomAndForOneUser(t *testing.T) {
	atSite(t, func(s site) {
		submission := s.submit()
		for _, c := range []struct {
			wait      time.Duration
			mostCalls int
		}{{20 * time.Second, 3}, {time.Hour, 40}} {
			s.write(filepath.Join(s.mock, "calls"), "")
			ctx, stop := context.WithTimeout(s.Context(), c.wait)
			err := submission.Wait(ctx, new(scheduler.Progress))
			stop()
			calls := s.read(s.mock, "calls")
			count := strings.Count(calls, "\n")
			ofUser := strings.Count(calls, fmt.Sprintf("--user=%d ", os.Getuid()))
			if !errors.Is(err, context.DeadlineExceeded) || count == 0 || count > c.mostCalls || ofUser != count {
				s.Errorf("waiting %v gave %v, after the calls:\n%s", c.wait, err, calls)
			}
		}
	})
}

func TestWaitingEndsSoonAfterTheLastRun(t *testing.T) {
	for _, c := range []struct {
		name             string
		runsShow, leaves time.Duration
		mostWait         time.Duration
	}{
		{"a quick job", time.Second, time.Second, 3 * time.Second},
		{"journals that show late", 7 * time.Second, time.Second, 10 * time.Second},
		{"a task that never leaves", time.Second, time.Hour, 2 * time.Minute},
	} {
		atSite(t, func(s site) {
			submission := s.submit()
			time.AfterFunc(c.runsShow, s.finishRuns)
			time.AfterFunc(c.leaves, func() { s.setStates(submission.Job) })
			began := time.Now()
			err := submission.Wait(s.Context(), new(scheduler.Progress))
			waited := time.Since(began)
			if err != nil || waited > c.mostWait || s.has(submission.Job) != (waited < c.leaves) {
				s.Errorf("%s gave %v after %v", c.name, err, waited)
			}
		})
	}
}

func TestEachTaskHasItsOwnLogsUntilTheJobEnds(t *testing.T) {
	atSite(t, func(s site) {
		submission := s.submit()
		folder := jobFolder(s.dir, submission.Job.Name)
		for _, number := range []string{"10", "9"} {
			s.write(strings.Replace(outputPattern(folder), "%a", number, 1), "task "+number+"\n")
		}
		for number := range 2 {
			work, err := ReadWork(folder, number)
			s.check(err)
			s.write(work.PluginLog, fmt.Sprintln("plugin", number))
		}
		s.write(filepath.Join(s.dir, results.LogFile), "earlier\n")
		s.setStates(submission.Job)
		err := submission.Wait(s.Context(), new(scheduler.Progress))
		if err == nil || !strings.HasSuffix(err.Error(), "slurm.log ends:\n  task 9\n  task 10") {
			s.Errorf("got %v", err)
		}
		got := s.read(s.dir, results.LogFile)
		if got != "earlier\nplugin 0\nplugin 1\n" {
			s.Errorf("the plugins' log has %q", got)
		}
	})
}
