package examples

import (
	"os/exec"
	"testing"

	"patois/internal/pythontest"
	"patois/learners"
	"patois/learners/language"
	"patois/plugins"
	"patois/plugins/check"
)

func TestTheTransformerConforms(t *testing.T) {
	pythontest.Need(t, "torch")
	t.Parallel()
	check.Test(t, plugins.Host{}.Launch, "./transformer.py", check.Sample{
		Setup: learners.Setup{Params: []byte(`{"width": 8, "layers": 1, "epochs": 1, "batch": 16, "rate": 0.02}`)},
		Heard: []*language.Utterance{{Form: "a b", Meaning: "X"}, {Form: "b", Meaning: "Y"}},
	})
}

func TestTheAdaptersOwnTests(t *testing.T) {
	interpreter := pythontest.Need(t, "torch")
	t.Parallel()
	command := exec.Command(interpreter, "-B", "-m", "unittest", "discover", "tests/adapter")
	command.Dir = ".."
	out, err := command.CombinedOutput()
	if err != nil {
		t.Errorf("%v\n%s", err, out)
	}
}
