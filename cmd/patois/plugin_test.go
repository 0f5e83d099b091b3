package main

import (
	"bytes"
	"cmp"
	"encoding/csv"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"testing"

	"patois/learners"
	"patois/plugins/check"
)

func TestEveryBuiltInConforms(t *testing.T) {
	const network = `{"hidden": 16, "epochs": 2}`
	small := map[string]string{"srn": network, "gru": network, "lstm": network}
	for _, definition := range host.Builtins {
		t.Run(definition.Name, func(t *testing.T) {
			t.Parallel()
			setup := learners.Setup{Params: []byte(small[definition.Name])}
			check.Test(t, host.Launch, definition.Name, check.Sample{Setup: setup})
		})
	}
}

// runIn runs a command in a folder, and expects its output to match. TestMain has put patois on PATH.
func runIn(t *testing.T, dir, pattern string, command ...string) {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), command[0], command[1:]...)
	cmd.Dir = dir
	out, err := cmd.CombinedOutput()
	if err != nil || !regexp.MustCompile("(?m)"+pattern).Match(out) {
		t.Fatalf("%q: %v; want %s in:\n%s", command, err, pattern, out)
	}
}

func needPython(t *testing.T) (interpreter string) {
	t.Helper()
	found, err := condition("python")
	if err != nil {
		t.Fatal(err)
	}
	if !found {
		t.Skip("set PATOIS_PYTHON to an interpreter that has grpcio and protobuf")
	}
	return cmp.Or(os.Getenv("PATOIS_PYTHON"), "python3")
}

func TestTheGoScaffoldBuildsPassesAndRuns(t *testing.T) {
	t.Parallel()
	dir := filepath.Join(t.TempDir(), "my learner")
	runIn(t, ".", "go build", "patois", "plugin", "new", dir, "--language", "go", "--clone", "../..")
	runIn(t, dir, "", "go", "build")
	runIn(t, dir, "^ok", "go", "test")
	runIn(t, dir, "^It accepts 100", "patois", "plugin", "check", "./learner")
	runIn(t, dir, "^10 runs computed", "patois", "run", "scenario.yaml")
}

func TestThePythonScaffoldsTestPasses(t *testing.T) {
	t.Parallel()
	python := needPython(t)
	dir := t.TempDir()
	runIn(t, dir, "unittest", "patois", "plugin", "new", ".")
	runIn(t, dir, `^Ran 2 tests(?s:.*)^OK`, python, "-m", "unittest")
}

func TestTheGRULearnsToFormQuestions(t *testing.T) {
	t.Parallel()
	err := exec.Command(needPython(t), "-c", "import torch").Run()
	if err != nil && os.Getenv("CI") == "" {
		t.Skip("PATOIS_PYTHON has no torch")
	}
	out := t.TempDir()
	runIn(t, "../../plugins/python/examples", "", "patois", "run", "scenario.yaml", "--out", out,
		"--set", "replicates=1",
		"--set", "founders.sentences=2000",
		"--set", "learners.gru.params={hidden: 32, epochs: 3, rate: 0.02, weight_decay: 0}",
		"--set", "probes.trained.produce.items=50", "--set", "probes.withheld.produce.items=10")

	file, err := os.ReadFile(filepath.Join(out, "generations.csv"))
	if err != nil {
		t.Fatal(err)
	}
	rows, err := csv.NewReader(bytes.NewReader(file)).ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	// Half of the items are declaratives, so a network that only copies would get about half.
	share, _ := strconv.ParseFloat(rows[1][slices.Index(rows[0], "trained.first_word")], 64)
	if share < 0.7 {
		t.Errorf("it began %v of the trained items with the right word", share)
	}
}
