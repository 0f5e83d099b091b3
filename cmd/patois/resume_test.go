package main

import (
	"bytes"
	"encoding/json"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"patois/core/record"
	"patois/core/results"
)

var kills = flag.Int("kills", 6, "how many times TestKillsLoseNothing kills a sweep")

// sweepFile has runs of very different lengths.
const sweepFile = `
name: sweep
replicates: 12
generations: 10
measure_samples: 5
founders: {state: "0"}
learners:
  nowak:
    plugin: finite-ug
    params: {algorithm: memoryless, family: {symmetric: {grammars: 10, similarity: 0.5}}}
population: {interactions: 10}
transmission: {sentences: 20}
sweep:
  population.size: [2, 50]
`

// A workspace is a folder with a sweep.yaml, in which the real program is run.
type workspace struct {
	*testing.T
	dir string
}

func newWorkspace(t *testing.T, dir string) workspace {
	s := workspace{t, dir}
	s.write("sweep.yaml", sweepFile)
	return s
}

func (s workspace) write(name, text string) {
	s.Helper()
	if err := os.MkdirAll(s.dir, 0o700); err != nil {
		s.Fatal(err)
	}
	if err := os.WriteFile(filepath.Join(s.dir, name), []byte(text), 0o600); err != nil {
		s.Fatal(err)
	}
}

func (s workspace) read(path ...string) []byte {
	s.Helper()
	data, err := os.ReadFile(filepath.Join(s.dir, filepath.Join(path...)))
	if err != nil {
		s.Fatal(err)
	}
	return data
}

// A started command ends with its test, if not before.
type started struct {
	workspace
	*exec.Cmd
	stdout, stderr *bytes.Buffer
}

func (s workspace) command(arguments ...string) started {
	arguments = append([]string{"run", "sweep.yaml", "--json"}, arguments...)
	c := started{s, exec.CommandContext(s.Context(), "patois", arguments...), new(bytes.Buffer), new(bytes.Buffer)}
	c.Dir = s.dir
	c.Stdout = c.stdout
	c.Stderr = c.stderr
	return c
}

func (s workspace) start(arguments ...string) started {
	s.Helper()
	c := s.command(arguments...)
	if err := c.Start(); err != nil {
		s.Fatal(err)
	}
	return c
}

type tally struct {
	Dir              string
	Computed, Reused int
}

func (c started) finish() (counts tally) {
	c.Helper()
	if err := c.Wait(); err != nil {
		c.Fatalf("%v: %v\n%s", c.Args, err, c.stderr)
	}
	if err := json.Unmarshal(c.stdout.Bytes(), &counts); err != nil {
		c.Fatal(err)
	}
	return counts
}

func (s workspace) sameTables(a, b string) {
	s.Helper()
	for _, name := range []string{results.GenerationsFile, results.SummaryFile} {
		table := s.read(a, name)
		if !bytes.Equal(table, s.read(b, name)) || bytes.Count(table, []byte("\n")) < 2 {
			s.Errorf("%s is empty, or differs between %s and %s", name, a, b)
		}
	}
}

// done returns the seconds that each finished run took, which no second attempt would repeat.
func (s workspace) done(out string) map[string]float64 {
	s.Helper()
	seconds := map[string]float64{}
	folder, err := results.Open(filepath.Join(s.dir, out))
	if err != nil {
		return seconds // it is not yet claimed
	}
	defer folder.Close()
	for _, c := range folder.Conditions {
		for replicate := range folder.Replicates {
			run, err := folder.Read(c, replicate, nil)
			if err != nil {
				s.Fatal(err)
			} else if run.State == record.Done {
				seconds[fmt.Sprint(c.Key, replicate)] = run.Seconds
			}
		}
	}
	return seconds
}

func TestKillsLoseNothing(t *testing.T) {
	t.Parallel()
	s := newWorkspace(t, t.TempDir())
	size := fmt.Sprint("--set=replicates=", 5**kills)
	began := time.Now()
	runs := s.start(size, "--out=calm").finish().Computed
	span := time.Since(began) / time.Duration(*kills)
	rng := rand.New(rand.NewPCG(1, 2))

	command := []string{size, "--out=killed", "--checkpoint=50ms"}
	for range *kills {
		before := s.done("killed")
		c := s.start(command...)
		time.Sleep(time.Duration(rng.Int64N(int64(3 * span))))
		_ = c.Process.Kill() // it may have finished
		_ = c.Wait()
		after := s.done("killed")
		for run, seconds := range before {
			if after[run] != seconds {
				t.Fatalf("run %s was lost or replaced", run)
			}
		}
	}
	kept := len(s.done("killed"))
	got := s.start(command...).finish()
	if got.Reused != kept || got.Computed != runs-kept {
		t.Errorf("with %d of %d runs done, the last command gave %+v", kept, runs, got)
	}
	s.sameTables("calm", "killed")
}

func TestProcessesShareAFolder(t *testing.T) {
	t.Parallel()
	s := newWorkspace(t, t.TempDir())
	var all []started
	for _, out := range []string{"alone", "shared", "shared", "shared"} {
		all = append(all, s.start("--out", out, "--set=replicates=4", "--checkpoint=50ms"))
	}
	for _, c := range all {
		c.finish()
	}
	s.sameTables("alone", "shared")
}

func TestProcessesShareAnExtension(t *testing.T) {
	t.Parallel()
	s := newWorkspace(t, t.TempDir())
	s.start("--out=shared", "--set=replicates=3", "--set=generations=2", "--checkpoint=1ns").finish()
	var all []started
	for _, out := range []string{"alone", "shared", "shared", "shared"} {
		all = append(all, s.start("--out", out, "--set=replicates=4", "--set=generations=4", "--checkpoint=1ns"))
	}
	for _, c := range all {
		c.finish()
	}
	s.sameTables("alone", "shared")
}

func TestAScenarioMovesOnFromAFolderOfFormat1(t *testing.T) {
	t.Parallel()
	const fixture = "../../core/results/testdata/format-1"
	s := newWorkspace(t, t.TempDir())
	if err := os.CopyFS(filepath.Join(s.dir, "results", "fixture"), os.DirFS(fixture)); err != nil {
		t.Fatal(err)
	}
	manifest := s.read("results", "fixture", results.ManifestFile)
	s.write("sweep.yaml", string(s.read("results", "fixture", results.ScenarioFile)))
	c := s.start()
	got := c.finish()
	if got.Dir != filepath.Join("results", "fixture-2") || got.Reused != 0 {
		t.Errorf("got %+v", got)
	}
	if !strings.Contains(c.stderr.String(), "this release of patois has a different population model") {
		t.Errorf("it said: %s", c.stderr)
	}
	if !bytes.Equal(manifest, s.read("results", "fixture", results.ManifestFile)) {
		t.Error("the old manifest has changed")
	}
}

func TestDifferentScenariosAtOnceGetAFolderEach(t *testing.T) {
	t.Parallel()
	s := newWorkspace(t, t.TempDir())
	seeds := []string{"--set=seed=1", "--set=seed=2", "--set=seed=3"}
	var free, rivals []started
	for _, seed := range seeds {
		free = append(free, s.start(seed, "--set=replicates=2"))
		rivals = append(rivals, s.start(seed, "--set=replicates=2", "--out=one"))
	}
	dirs := map[string]bool{}
	winners := 0
	for i, rival := range rivals {
		dir := free[i].finish().Dir
		dirs[dir] = true
		err := rival.Wait()
		if err == nil {
			winners++
			s.sameTables(dir, "one")
			continue
		}
		if rival.ProcessState.ExitCode() != exitBadInput || !strings.Contains(rival.stderr.String(), "seed was") {
			t.Errorf("a rival ended with %v: %s", rival.ProcessState, rival.stderr)
		}
	}
	if len(dirs) != len(seeds) || winners != 1 {
		t.Errorf("the default folders were %v, and %d had the named one", dirs, winners)
	}
}

func TestManyRunsTakeFewFiles(t *testing.T) {
	t.Parallel()
	s := newWorkspace(t, t.TempDir())
	got := s.start("--set=replicates=5000", "--set=generations=1", "--set=population.size=1", "--out=many").finish()
	files, _ := filepath.Glob(filepath.Join(s.dir, "many", "runs", "*"))
	rows := bytes.Count(s.read("many", results.GenerationsFile), []byte("\n")) - 1
	if got.Computed != 5000 || rows != 10000 || len(files) > 2 {
		t.Errorf("%+v gave %d rows and the files %v", got, rows, files)
	}
}
