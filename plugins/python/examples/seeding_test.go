package examples

import (
	"testing"

	"patois/internal/pythontest"
	"patois/plugins"
	"patois/plugins/check"
)

const drawsGlobally = `
import numpy
import torch
import patois

class Memory(patois.Speaker):
    def __init__(self, heard):
        self.heard = heard

    def speak(self, rng, meaning):
        return self.heard[(numpy.random.randint(99) + torch.randint(99, ()).item()) % len(self.heard)]

    def judge(self, utterance):
        return utterance in self.heard

class Learner(patois.Learner):
    def learn(self, heard, rng):
        return Memory([heard[i] for i in torch.randperm(len(heard))[: numpy.random.randint(3, 9)]])
`

func TestNumPyAndPyTorchAreSeeded(t *testing.T) {
	pythontest.Need(t, "numpy", "torch")
	t.Parallel()
	spec := pythontest.Write(t, t.TempDir(), "learner.py", drawsGlobally)
	trial, err := check.Briefly(t.Context(), plugins.Host{}.Launch, spec, check.Sample{})
	if err != nil || trial.Broken != nil {
		t.Errorf("%+v: %v", trial.Broken, err)
	}
}
