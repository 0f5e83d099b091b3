package examples

import (
	"bytes"
	"os"
	"testing"

	"patois/internal/pythontest"
	"patois/plugins"
	"patois/plugins/check"
)

// Its runs are compared with those of the built-in learner by the tests of cmd/patois.
func TestTheNamingGameConforms(t *testing.T) {
	pythontest.Need(t)
	t.Parallel()
	check.Test(t, plugins.Host{}.Launch, "./naming/naming.py", check.Sample{})
}

func TestTheManualShowsAllOfTheNamingGame(t *testing.T) {
	code, err := os.ReadFile("naming/naming.py")
	if err != nil {
		t.Fatal(err)
	}
	manual, err := os.ReadFile("../../../docs/plugins.md")
	if err != nil {
		t.Fatal(err)
	}
	block := "```python\n" + string(code) + "```\n"
	if !bytes.Contains(manual, []byte(block)) {
		t.Errorf("docs/plugins.md does not hold:\n%s", block)
	}
}
