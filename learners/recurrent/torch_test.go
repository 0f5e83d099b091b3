package recurrent

import (
	"bytes"
	"encoding/json"
	"math"
	"os"
	"os/exec"
	"testing"

	"patois/internal/pythontest"
	"patois/internal/testkit"
)

func TestScoresAreThoseOfPyTorchWithTheSameWeights(t *testing.T) {
	python := pythontest.Need(t, "torch")
	heard := babble(200, 9, false, 1)
	var sentences [][]string
	for _, u := range heard[:40] {
		sentences = append(sentences, u.Form.Words())
	}
	eachNetwork(t, func(t *testing.T, plugin definition) {
		n := learnAs(t, plugin, `{"hidden":19,"rate":0.03,"epochs":8}`, heard)
		request := map[string]any{"plugin": plugin.Name, "state": json.RawMessage(n.Describe()), "sentences": sentences}
		command := exec.Command(python, "testdata/torch_scores.py")
		command.Stdin = bytes.NewReader(testkit.Must(json.Marshal(request)))
		command.Stderr = os.Stderr
		var want []float64
		if err := json.Unmarshal(testkit.Must(command.Output()), &want); err != nil {
			t.Fatal(err)
		}
		for i, got := range judge(t, n, heard[:40]...) {
			if math.Abs(got.LogProb-want[i]) > 1e-3 {
				t.Errorf("%q scores %g, and %g in PyTorch", heard[i].Form, got.LogProb, want[i])
			}
		}
	})
}
