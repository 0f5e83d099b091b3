package examples

import (
	"testing"

	"patois/learners"
	"patois/learners/language"
	"patois/plugins"
	"patois/plugins/check"
	"patois/plugins/internal/pythontest"
)

func TestTheGRUConforms(t *testing.T) {
	pythontest.Need(t, "torch")
	check.Test(t, plugins.Host{}.Launch, "./gru.py", check.Sample{
		Setup: learners.Setup{Params: []byte(`{"hidden": 4, "epochs": 1}`)},
		Heard: []*language.Utterance{{Form: "a b", Meaning: "X"}, {Form: "b", Meaning: "Y"}},
	})
}
