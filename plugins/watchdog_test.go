package plugins

import (
	"errors"
	"math"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"testing"
	"testing/fstest"
	"time"

	"patois/internal/pythontest"
	"patois/learners"
)

// heavy is a healthy learner that holds much memory, or has its children do the work.
const heavy = `
import multiprocessing, subprocess, time
from dataclasses import dataclass
import patois

KEPT = []

def wait(seconds):
    for _ in range(int(seconds * 20)):
        patois.report_progress("waiting")
        time.sleep(0.05)

@dataclass
class Heavy(patois.Learner, patois.Speaker):
    abilities = ("scores",)
    deed: str = ""
    megabytes: int = 0

    def learn(self, heard, rng):
        KEPT.append(b"x" * self.megabytes * 1_000_000)
        if self.deed == "fork":
            table = b"x" * 100_000_000
            with multiprocessing.get_context("fork").Pool(4):
                wait(1.5)
        if self.deed == "call a tool":
            end = time.time() + 2.5
            while time.time() < end:
                subprocess.run(["awk", "BEGIN { for (i = 0; i < 1e6; i++) s += i }"], check=True)
        if self.deed == "wait":
            wait(0.5)
        return self

    def speak(self, rng, meaning):
        return patois.Utterance(["a"])

    def judge(self, utterance):
        return patois.Verdict(True, 0.0)
`

func needLinux(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("it needs Linux's /proc")
	}
}

func heavyPlugin(t *testing.T, limits learners.Limits) learners.Spec {
	pythontest.Need(t)
	spec := pythontest.Write(t, t.TempDir(), "learner.py", heavy)
	spec.Limits = limits
	return spec
}

func TestPagesThatChildrenShareCountOnce(t *testing.T) {
	needLinux(t)
	t.Parallel()
	spec := heavyPlugin(t, learners.Limits{Memory: 300e6, Idle: time.Second})
	if err := misbehave(t, spec, "fork"); err != nil {
		t.Error(err)
	}
}

func TestTheWorkOfChildrenThatHaveEndedCounts(t *testing.T) {
	needLinux(t)
	t.Parallel()
	spec := heavyPlugin(t, learners.Limits{Idle: time.Second})
	if err := misbehave(t, spec, "call a tool"); err != nil {
		t.Error(err)
	}
}

func TestPluginsThatFitAloneDoNotFillTheMachineTogether(t *testing.T) {
	needLinux(t)
	limits := learners.Limits{TotalMemory: newFamily(os.Getpid()).held() + 400e6}
	spec := heavyPlugin(t, limits)
	large, small := launch(t, spec), launch(t, spec)
	if err := open(t, large, `{"deed": "wait", "megabytes": 250}`).Learn(t.Context(), lesson()); err != nil {
		t.Fatalf("alone: %v", err)
	}
	if err := open(t, small, `{"deed": "wait", "megabytes": 150}`).Learn(t.Context(), lesson()); err != nil {
		t.Fatalf("the smaller one: %v", err)
	}
	var err error
	eventually(t, "the larger one is ended", func() bool {
		_, err = large.Open(t.Context(), learners.Setup{}, 1)
		return err != nil
	})
	if !errors.Is(err, learners.ErrMachineFull) {
		t.Errorf("the larger one: %v", err)
	}
}

func TestOtherProgramsLowerTheTotalLimitToNoLessThanHalf(t *testing.T) {
	for _, c := range []struct {
		total       uint64
		short, want bool
	}{{100, false, false}, {101, false, true}, {51, true, true}, {50, true, false}} {
		if fillsMachine(c.total, 100, func() bool { return c.short }) != c.want {
			t.Errorf("%+v", c)
		}
	}
}

func TestPagesOfFilesAreNotHeld(t *testing.T) {
	const rollup = "5604-7ffc ---p 00000000 00:00 0  [rollup]\nRss:  9000 kB\nPss:  7000 kB\nPss_Anon:  900 kB\n" +
		"Pss_File:  6000 kB\nPss_Shmem:  100 kB\n"
	f := newFamily(1)
	f.proc = fstest.MapFS{"1/smaps_rollup": {Data: []byte(rollup)}}
	if got := f.held(); got != 1000<<10 {
		t.Errorf("it holds %d bytes", got)
	}
}

func TestAProgramsNameDoesNotHideItsTime(t *testing.T) {
	f := newFamily(1)
	f.proc = fstest.MapFS{"1/stat": {Data: []byte("1 (a) b) S 0 1 1 0 -1 4 5 6 7 8 100 20 3000 400 20 0 1\n")}}
	if used, complete := f.processorTime(1); used != 35200*time.Millisecond || !complete {
		t.Errorf("got %v, %v", used, complete)
	}
}

func TestWithoutProcAChildThatEndsCountsAsWork(t *testing.T) {
	ended := exec.Command(os.Args[0], "-test.list=^$")
	if err := ended.Run(); err != nil {
		t.Fatal(err)
	}
	f := newFamily(os.Getpid())
	f.proc = fstest.MapFS{}
	f.found.Store(&[]int32{int32(os.Getpid()), int32(ended.Process.Pid)})
	meter := workMeter{family: f}
	const tick = math.MaxInt64 / 2
	if first, second := meter.read(tick), meter.read(tick); first < tick || second >= tick {
		t.Errorf("it counted %v and then %v", first, second)
	}
	if f.held() == 0 {
		t.Error("it holds no memory")
	}
}

func TestDescendantsAreFoundWithProcAndWithout(t *testing.T) {
	f := newFamily(2)
	f.proc = fstest.MapFS{
		"1/stat": {Data: []byte("1 (init) S 0")},
		"2/stat": {Data: []byte("2 (plugin) S 1")},
		"3/stat": {Data: []byte("3 (grand) S 2) S 5")},
		"4/stat": {Data: []byte("4 (other) S 1")},
		"5/stat": {Data: []byte("5 (child) S 2")},
		"uptime": {},
	}
	f.findDescendants()
	if !slices.Equal(f.members(), []int32{2, 5, 3}) {
		t.Errorf("with /proc, it found %v", f.members())
	}
	f = newFamily(os.Getppid())
	f.proc = fstest.MapFS{}
	f.findDescendants()
	if !slices.Contains(f.members(), int32(os.Getpid())) {
		t.Errorf("without /proc, it found %v, and not %d", f.members(), os.Getpid())
	}
}
