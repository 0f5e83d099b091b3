package plugins

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"patois/internal/pythontest"
	"patois/learners"
	"patois/learners/language"
	"patois/plugins/python"
)

const emptyLearner = "import patois\nclass Mine(patois.Learner): pass\n"

var unrulyPython = learners.Spec{Plugin: "./unruly.py", Dir: "testdata"}

func TestAPythonPluginThatMisbehaves(t *testing.T) {
	pythontest.Need(t)
	t.Parallel()
	misdeeds{
		"raise":            {want: []string{"Traceback", `unruly.py", line`, "return 1 / 0", "ZeroDivisionError"}},
		"rant":             {want: []string{"Traceback", "the end"}},
		"exit":             {want: []string{"SystemExit: 3"}},
		"crash":            {want: []string{"its process ended", "last words", `unruly.py", line`}},
		"hang":             {learners.Limits{Idle: 2 * short}, []string{"hung", "limits.idle"}},
		"spin":             {learners.Limits{Silent: 3 * short}, []string{"hung", "limits.silent"}},
		"eat":              {learners.Limits{Memory: 300e6}, []string{"limits.memory"}},
		"eat in a child":   {learners.Limits{Memory: 300e6}, []string{"limits.memory"}},
		"import":           {want: []string{"-m pip install no_such_package"}},
		"breakpoint":       {want: []string{"python -m patois"}},
		"forget to return": {want: []string{"learn must return a patois.Speaker, not NoneType"}},
		"say a tuple":      {want: []string{"speak must return a patois.Utterance"}},
		"say a string":     {want: []string{"try .split()"}},
		"say a space":      {want: []string{"holds a space", `unruly.py", line`}},
		"wrong count":      {want: []string{"3 items where 2 were due"}},
		"judge None":       {want: []string{"judge must return True, False or"}},
		"no score":         {want: []string{"must return a patois.Verdict"}},
		"NaN":              {want: []string{"NaN for a log probability"}},
	}.test(t, unrulyPython)
}

func TestPythonPrintsToTheLogAndReportsProgress(t *testing.T) {
	pythontest.Need(t)
	t.Parallel()
	var status atomic.Value
	printed := new(log)
	spec := unrulyPython
	spec.Log = printed
	spec.Progress = func(s string) { status.Store(s) }
	spec.Limits.Idle = time.Second
	if err := misbehave(t, spec, "wait and report"); err != nil {
		t.Fatal(err)
	}
	if !strings.Contains(printed.String(), "printed at import\n") || status.Load() != "still here" {
		t.Errorf("printed %q, reported %q", printed, status.Load())
	}
}

func TestPythonDeclaresItselfAndReceivesItsSetup(t *testing.T) {
	pythontest.Need(t)
	plugin := launch(t, learners.Spec{Plugin: "./rote.py", Dir: "testdata"})
	card := plugin.Card()
	const schema = `{"type": "object", "properties": {` +
		`"whole": {"type": "integer", "description": "A whole number.", "minimum": 1, "default": 1}, ` +
		`"share": {"type": "number"}, ` +
		`"mood": {"type": "string", "enum": ["calm", "cross"], "default": "calm"}, ` +
		`"weights": {"type": "array", "items": {"type": "number"}, "default": [0.5]}, ` +
		`"table": {"type": "string", "format": "file"}}, "required": [], "additionalProperties": false}`
	if card.Name != "rote" || card.Summary != "Memorises what it hears." || card.Version != "7" ||
		card.Concurrent || string(card.Schema) != schema {
		t.Errorf("got %+v with %s", card.Info, card.Schema)
	}

	pool, err := plugin.Open(t.Context(), learners.Setup{
		Params: []byte(`{"whole": 2.0, "share": 1, "weights": [1], "table": "t"}`),
		Files:  map[string][]byte{"t": {0xff}},
		Tokens: []string{"a"}, MeaningTokens: []string{"X", "Y"}, Meanings: []language.Phrase{"X Y"}, State: "s",
		Cores: 3,
	}, 1)
	if err != nil {
		t.Fatal(err)
	}
	if got := pool.Traits().Notes; !slices.Equal(got, []string{
		"Rote(whole=2, share=1.0, mood='calm', weights=[1.0], table='t')",
		`Setup(tokens=('a',), meaning_tokens=('X', 'Y'), meanings=(('X', 'Y'),), state='s', files={'t': b'\xff'}, ` +
			`cores=3, sibling=None)`,
	}) {
		t.Errorf("got %q", got)
	}

	_, err = plugin.Open(t.Context(), learners.Setup{Params: []byte(`{"mood": "cross"}`)}, 1)
	if blame, ok := errors.AsType[*learners.ParamError](err); !ok || blame.Param != "mood" {
		t.Errorf("got %#v", err)
	}
}

func TestAPythonFileThatDoesNotLoad(t *testing.T) {
	pythontest.Need(t)
	const dataclass = "import dataclasses\n@dataclasses.dataclass\n"
	for text, want := range map[string]string{
		"def broken(:\n": "SyntaxError",
		"x = 1\n":        "must define one subclass of patois.Learner, and has none",
		emptyLearner + "class Other(patois.Learner): pass\n":              "has Mine, Other",
		emptyLearner + "class Other(Mine):\n  n: int = patois.param(1)\n": "needs the decorator @dataclass",
		emptyLearner + "Mine.measures = {'rules': 'lower'}\n":             "must be a patois.Scale",
		emptyLearner + "Mine.abilities = ('score',)\n":                    `unknown ability "score"`,
		emptyLearner + "Mine.abilities = ('scores')\n":                    "add a comma",
		emptyLearner + dataclass + "class B(Mine):\n  n: set":             "a parameter cannot be set",
	} {
		_, err := host.Launch(t.Context(), pythontest.Write(t, t.TempDir(), "learner.py", text))
		wantError(t, err, want)
	}
}

func TestAMissingInterpreterOrPackageIsExplained(t *testing.T) {
	interpreter := pythontest.Need(t)
	bare := script(t, `exec '`+interpreter+`' -S -E "$@"`) // without its installed packages
	t.Setenv("PATOIS_PYTHON", filepath.Join(bare.Dir, "learner"))
	_, err := host.Launch(t.Context(), unrulyPython)
	wantError(t, err, "-m pip install grpcio protobuf")

	t.Setenv("PATOIS_PYTHON", "no-such-python")
	_, err = host.Launch(t.Context(), unrulyPython)
	wantError(t, err, "cannot run no-such-python", "PATOIS_PYTHON")
}

func TestAPythonFingerprintCoversWhatMayBeImportedAndNothingElse(t *testing.T) {
	pythontest.Need(t)
	t.Parallel()
	files := []string{
		"study/learner.py", emptyLearner + "import sys, importlib\n" +
			"sys.path.append('../common')\nimport eager, outside\n" +
			"def later():\n  from package import lazy\n  importlib.import_module('named')\n",
		"study/eager.py", "", "common/outside.py", "", "study/named.py", "",
		"study/package/__init__.py", "", "study/package/lazy.py", "from .inner.deep import x\n",
		"study/package/inner/deep.py", "",
	}
	fingerprint := func(changes ...string) string {
		spec := pythontest.Write(t, t.TempDir(), append(slices.Clone(files), changes...)...)
		spec.Dir = filepath.Join(spec.Dir, "study")
		plugin := launch(t, spec)
		defer plugin.Close()
		return plugin.Card().Fingerprint
	}
	original := fingerprint()
	cluttered := fingerprint("study/analysis.py", "x=1", "study/results/a.csv", "1", "study/package/unused.py", "x=1")
	if cluttered != original {
		t.Error("unrelated files, or moving the folder, changed the fingerprint")
	}
	for i := 0; i < len(files); i += 2 {
		if fingerprint(files[i], files[i+1]+"x = 1\n") == original {
			t.Errorf("a change to %s went unnoticed", files[i])
		}
	}
	const computed = "def later(name):\n  __import__(name)\n"
	before := fingerprint("study/eager.py", computed, "study/any.py", "")
	after := fingerprint("study/eager.py", computed, "study/any.py", "x = 1")
	if before == after {
		t.Error("a module whose name is computed went unnoticed")
	}
}

func TestAPythonLearnerStopsInPdb(t *testing.T) {
	interpreter := pythontest.Need(t)
	dir := t.TempDir()
	spec := pythontest.Write(t, dir, "learner.py",
		"import patois\nclass Mine(patois.Learner):\n  def learn(self, heard, rng):\n    return patois.Speaker()\n")
	if err := os.CopyFS(dir, python.SDK); err != nil {
		t.Fatal(err)
	}
	cmd := exec.Command(interpreter, "-u", "-m", "pdb", "-m", "patois", "learner.py")
	cmd.Dir = dir
	cmd.Stdin = strings.NewReader("break learner.py:4\ncontinue\np heard[0].form\ncontinue\n")
	printed := attachTo(t, cmd)
	if err := open(t, launch(t, spec), "").Learn(t.Context(), lesson(&language.Utterance{Form: "a b"})); err != nil {
		t.Fatal(err)
	}
	eventually(t, "pdb prints the form", func() bool { return strings.Contains(printed.String(), "('a', 'b')") })
}

func BenchmarkPythonRoundTrip(b *testing.B) {
	pythontest.Need(b)
	pool := open(b, launch(b, unrulyPython), "")
	for b.Loop() {
		if err := pool.Learn(b.Context(), lesson()); err != nil {
			b.Fatal(err)
		}
	}
}
