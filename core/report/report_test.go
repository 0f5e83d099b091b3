package report

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"patois/core/record"
	"patois/core/report/figure"
)

func TestOnlyAReportsOwnFilesAreReplacedOrRemoved(t *testing.T) {
	dir := t.TempDir()
	report := func(content string, names ...string) error {
		files := map[string][]byte{}
		for _, name := range names {
			files[name] = []byte(content)
		}
		return replaceFiles(dir, files, false)
	}
	if err := report("old", "kept", "stale", "edited", "edited-and-stale"); err != nil {
		t.Fatal(err)
	}
	for _, name := range []string{"edited", "edited-and-stale", "in-the-way", "other"} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte("mine"), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	err := report("new", "kept", "edited", "in-the-way")
	if err == nil || !strings.Contains(err.Error(), "edited and in-the-way;") {
		t.Errorf("got %v", err)
	}
	for name, want := range map[string]string{
		"kept": "new", "stale": "", "edited": "mine", "edited-and-stale": "mine", "in-the-way": "mine", "other": "mine",
	} {
		got, _ := os.ReadFile(filepath.Join(dir, name))
		if string(got) != want {
			t.Errorf("%s holds %q, want %q", name, got, want)
		}
	}
}

type brokenChart struct{}

func (brokenChart) Draw() *figure.Drawing { panic("no room") }

func TestAFigureThatCannotBeDrawnIsAnError(t *testing.T) {
	files := map[string][]byte{}
	err := (&pageFigure{chart: brokenChart{}}).draw(files)
	if err == nil || len(files) > 0 {
		t.Errorf("got %v, and %d files", err, len(files))
	}
}

func TestAShellReadsTheCommandBack(t *testing.T) {
	if _, err := exec.LookPath("sh"); err != nil {
		t.Skip("skipped: there is no sh")
	}
	args := []string{"run", "my file.yaml", "--set", "sweep.seed=[1, 2]", "it's $HOME `id` *", "", "~", "a\nb"}
	output, err := exec.Command("sh", "-c", `patois() { printf '%s|' "$@"; }; `+shellCommand(args)).Output()
	want := strings.Join(args, "|") + "|"
	if err != nil || string(output) != want {
		t.Errorf("got %q, %v; want %q", output, err, want)
	}
}

func TestADesignFindsItsAxes(t *testing.T) {
	m := &record.Manifest{Keys: []string{
		"learners.a.params.size", "learners.b.params.size", "population.size", "founders.state", "fixed",
	}}
	for _, size := range []string{"1", "10", "100"} {
		for population := range 50 {
			for state := range 3 {
				values := []string{size, size, fmt.Sprint(population), fmt.Sprint(state), "x"}
				m.Conditions = append(m.Conditions, record.Condition{Learner: "a", Values: values})
			}
		}
	}
	d := newDesign(m)
	label := d.label(1)
	if label != "a.size = 1, population.size = 0, state = 1" {
		t.Errorf("keys that never change, or change together, should go unsaid; got %q", label)
	}
	axes := filter(d.factors, func(f *factor) bool { return f.numbers != nil })
	if len(axes) != 2 || !axes[0].axis().Log || axes[1].axis().Log {
		t.Errorf("got the axes %+v", axes)
	}
	drawn := panels(d.factors, d.all)
	last := drawn[len(drawn)-1].groups
	if len(drawn) != maxPanels || len(last) > figure.Colours ||
		!slices.Contains(last[len(last)-1].conditions, len(d.all)-1) {
		t.Errorf("thinning should keep both ends; got %+v", drawn)
	}
}
