package scaffold

import (
	"bytes"
	"os"
	"testing"
)

// The scaffolds are built, checked and run by the tests of cmd/patois.
func TestTheManualShowsTheLearnerThatIsWritten(t *testing.T) {
	files, err := Python()
	if err != nil {
		t.Fatal(err)
	}
	manual, err := os.ReadFile("../../docs/plugins.md")
	if err != nil {
		t.Fatal(err)
	}
	_, code, ok := bytes.Cut(files["learner.py"], []byte("\n\n"))
	if !ok || !bytes.Contains(manual, code) {
		t.Errorf("docs/plugins.md does not hold:\n%s", code)
	}
}
