package plugins

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"patois/internal/pythontest"
	"patois/learners"
)

func TestBothSDKsDeclareScales(t *testing.T) {
	want := map[string]learners.Scale{"heard": {Unit: "utterances", Better: learners.Higher}}
	for _, name := range []string{"mute", "./mute.py"} {
		t.Run(name, func(t *testing.T) {
			if IsPath(name) {
				pythontest.Need(t)
			}
			card := launch(t, learners.Spec{Plugin: name, Dir: "testdata"}).Card()
			if !maps.Equal(card.Scales, want) || !slices.Equal(card.Measures, []string{"heard"}) {
				t.Errorf("got %v with %v", card.Measures, card.Scales)
			}
		})
	}
}

func TestABadScaleIsRefused(t *testing.T) {
	for want, scales := range map[string]map[string]learners.Scale{
		`"rule", which is not one of its measures`: {"rule": {}},
		`is better "smaller"`:                      {"rules": {Better: "smaller"}},
		"not one line of text":                     {"rules": {Unit: "a\nb"}},
	} {
		wantError(t, checkMeasures(learners.Info{Measures: []string{"rules"}, Scales: scales}), want)
	}
}

func TestACopyOfAPythonPluginsSourcesHasItsFingerprint(t *testing.T) {
	pythontest.Need(t)
	t.Parallel()
	const lazy = "def later():\n  from package import lazy\n"
	const computed = "def later(name):\n  __import__(name)\n"
	imported := []string{"model/helper.py", "model/learner.py", "model/package/lazy.py"}
	for helper, want := range map[string][]string{lazy: imported, computed: append(imported, "model/unused.py")} {
		spec := pythontest.Write(t, t.TempDir(),
			"model/learner.py", emptyLearner+"import helper\n",
			"model/helper.py", helper,
			"model/package/lazy.py", "",
			"model/unused.py", "",
		)
		spec.Plugin = "./model/learner.py"
		card := launch(t, spec).Card()
		if !slices.Equal(card.Sources, want) {
			t.Errorf("the sources are %q, want %q", card.Sources, want)
		}

		// The copy is in a results folder beside the plugin, and changes the fingerprint of neither.
		copied := spec
		copied.Dir = filepath.Join(spec.Dir, "model", "results", "study", "copy")
		pythontest.Write(t, copied.Dir, "COPIED-BY-PATOIS.txt", "")
		for _, source := range card.Sources {
			text, err := os.ReadFile(filepath.Join(spec.Dir, source))
			if err != nil {
				t.Fatal(err)
			}
			pythontest.Write(t, copied.Dir, source, string(text))
		}
		for _, again := range []learners.Spec{copied, spec} {
			got := launch(t, again).Card().Fingerprint
			if got != card.Fingerprint {
				t.Errorf("in %s the fingerprint is %s, want %s", again.Dir, got, card.Fingerprint)
			}
		}
	}
}

func TestSourcesStayInsideTheScenariosFolder(t *testing.T) {
	pythontest.Need(t)
	spec := pythontest.Write(t, t.TempDir(),
		"study/learner.py", emptyLearner+"import sys\nsys.path.append('../common')\nimport outside\n",
		"common/outside.py", "",
	)
	spec.Dir = filepath.Join(spec.Dir, "study")
	got := launch(t, spec).Card().Sources
	if !slices.Equal(got, []string{"learner.py"}) {
		t.Errorf("the sources are %q", got)
	}
}
