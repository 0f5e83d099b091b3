package recurrent

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"strings"
	"testing"

	"patois/internal/testkit"
	"patois/learners"
	"patois/learners/language"
	"patois/learners/random"
)

// behaviour writes down everything that a network does.
func behaviour(t *testing.T, n *network) string {
	items := mixed(20, 9)
	meanings := meaningsOf(items)
	var text strings.Builder
	for i, said := range speak(t, n, len(items), meanings...) {
		tokens, probabilities, _ := n.Predict(items[i])
		fmt.Fprintln(&text, said.Form, tokens, probabilities)
	}
	forms := testkit.Must(n.Produce(meanings))
	fmt.Fprintln(&text, judge(t, n, items...), forms, n.Describe(), n.Curve(), n.Measure("loss"))
	return text.String()
}

func TestResultsAreThoseOfThisVersion(t *testing.T) {
	golden := map[string]string{
		"3-amd64-avx2-fma":   "801cf0197872f616",
		"3-arm64-neon-fused": "801cf0197872f616",
		"3-amd64":            "87f47b25876d055f",
	}
	hash := sha256.New()
	for _, plugin := range []definition{SRN, GRU, LSTM} {
		for _, params := range []string{
			`{"epochs":2}`, `{"hidden":13,"optimiser":"sgd","batch":3,"depth":2,"epochs":2}`,
			`{"hidden":24,"batch":1,"epochs":3,"feedback":true,"held_out":0.2}`,
		} {
			heard := append(mixed(70, 1), &language.Utterance{Form: "rare"})
			fmt.Fprint(hash, behaviour(t, learnAs(t, plugin, params, heard)))
		}
	}
	manyWords := learnAs(t, SRN, `{"hidden":8,"epochs":1}`, babble(150, 2000, false, 1))
	fmt.Fprint(hash, manyWords.Describe())
	got := fmt.Sprintf("%x", hash.Sum(nil)[:8])
	want, known := golden[SRN.Version]
	_, current := golden[model+"-amd64-avx2-fma"]
	if current && !known {
		t.Skipf("no hash is recorded for %s, which gives %s", SRN.Version, got)
	}
	if got != want {
		t.Errorf("%s gives %s, not %q: when results change, raise model and record the new hashes",
			SRN.Version, got, want)
	}
}

func TestARestoredNetworkIsTheSame(t *testing.T) {
	eachNetwork(t, func(t *testing.T, plugin definition) {
		for _, heard := range [][]*language.Utterance{nil, mixed(40, 1), {{Form: `"é" \ <b>`}}} {
			n := learnAs(t, plugin, `{"hidden":13,"epochs":2,"feedback":true}`, heard)
			restored := testkit.Must(learnerOf(plugin, `{}`).Restore(n.Describe(), nil)).(*network)
			if behaviour(t, n) != behaviour(t, restored) {
				t.Errorf("after %d utterances, the restored network differs", len(heard))
			}
		}
	})
}

func TestTheStateOfAnotherKindOfNetworkIsRefused(t *testing.T) {
	state := learnAs(t, LSTM, `{"hidden":2}`, nil).Describe()
	_, err := learnerOf(GRU, `{}`).Restore(state, nil)
	const want = "it has no reset_gate.input weights; is it the state of another kind of network?"
	testkit.Prints(t, "the error", err, want)
}

func TestAFittedRatioIsRestoredUnlessOneIsGiven(t *testing.T) {
	n := learn(t, `{"hidden":8}`, babble(200, 300, false, 1))
	if n.acceptRatio >= 0.05 {
		t.Fatalf("the ratio %g was not fitted", n.acceptRatio)
	}
	for params, want := range map[string]float64{`{}`: n.acceptRatio, `{"accept_ratio":0.5}`: 0.5} {
		restored := testkit.Must(learnerWith(params).Restore(n.Describe(), nil)).(*network)
		if restored.acceptRatio != want {
			t.Errorf("with %s the ratio is %g, want %g", params, restored.acceptRatio, want)
		}
	}
}

func TestBadStatesAreRefused(t *testing.T) {
	const good = `{"hidden":1,"words":["a"],"max_length":9,"weights":{"input":[[1],[2]],"recurrent":[[3]],` +
		`"hidden_bias":[[4]],"output":[[5,6]],"output_bias":[[7,8]]}}`
	testkit.Must(learnerWith(`{}`).Restore(good, nil))
	for _, c := range []struct{ old, edited, want string }{
		{good, "0", "not the JSON"},
		{good, "{}", "hidden must"},
		{`"hidden":1`, `"hidden":9000`, "hidden must"},
		{`["a"]`, `["b","a"]`, "sorted"},
		{`["a"]`, `["a b"]`, "tokens"},
		{`["a"]`, `[""]`, "tokens"},
		{":9", ":0", "max_length"},
		{":9", `:9,"accept_ratio":2`, "accept_ratio must"},
		{"[5,6]", "[5]", "output weights must be 1 rows of 2"},
		{"[7,", "[1e30,", "too large"},
	} {
		_, err := learnerWith(`{}`).Restore(strings.Replace(good, c.old, c.edited, 1), nil)
		if err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("with %s: got %v, want %q", c.edited, err, c.want)
		}
	}
}

func TestAnotherCellsStateIsRefused(t *testing.T) {
	state := learnAs(t, GRU, `{"hidden":2}`, nil).Describe()
	_, err := learnerOf(LSTM, `{}`).Restore(state, nil)
	if err == nil || !strings.Contains(err.Error(), "input_gate.input weights") {
		t.Errorf("got %v", err)
	}
}

func TestBadParametersAreRefused(t *testing.T) {
	var many []string
	for i := range 20000 {
		many = append(many, fmt.Sprint(i))
	}
	for param, setup := range map[string]learners.Setup{
		"momentum": {Params: json.RawMessage(`{"momentum":0.5}`)},
		"patience": {Params: json.RawMessage(`{"patience":2}`)},
		"feedback": {Params: json.RawMessage(`{"feedback":false}`)},
		"hidden":   {Params: json.RawMessage(`{"hidden":4000}`), Tokens: many},
	} {
		_, err := SRN.Open(setup)
		if blamed, ok := errors.AsType[*learners.ParamError](err); !ok || blamed.Param != param {
			t.Errorf("got %v, want it to blame %s", err, param)
		}
	}
}

func TestDivergenceFails(t *testing.T) {
	for _, params := range []string{
		`{"rate":10}`, `{"optimiser":"sgd","rate":50,"clip":0}`, `{"rate":1e30}`,
		`{"rate":1e300,"batch":100,"epochs":1}`, `{"rate":100,"batch":100,"epochs":1}`,
	} {
		_, err := learnerWith(params).Learn(t.Context(), mixed(100, 1), random.New(1))
		if err == nil || !strings.Contains(err.Error(), "training diverged") {
			t.Errorf("%s: got %v", params, err)
		}
	}
}

func TestTrainingReportsAndStops(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	var last string
	ctx = learners.WithProgress(ctx, func(status string) {
		last = status
		if strings.HasPrefix(status, "pass 2/1000000, loss ") {
			cancel()
		}
	})
	_, err := learnerWith(`{"hidden":4,"epochs":1000000}`).Learn(ctx, mixed(10, 1), random.New(1))
	if !errors.Is(err, context.Canceled) || !strings.HasPrefix(last, "pass 2/") {
		t.Errorf("got %v after %q", err, last)
	}
}

func TestTheCurveFalls(t *testing.T) {
	n := learn(t, `{"hidden":16,"epochs":6,"rate":0.01}`, babble(300, 9, false, 1))
	curve := n.Curve()
	if len(curve) != 6 || curve[5] >= curve[0] || curve[5] != n.Measure("loss") {
		t.Errorf("curve %v, loss %v", curve, n.Measure("loss"))
	}
}

func TestALargeVocabularyIsLearned(t *testing.T) {
	heard := babble(400, 6000, false, 1)
	n := learn(t, `{"hidden":8,"batch":32,"epochs":3,"rate":0.05}`, heard)
	if len(n.words) < 2000 || n.Measure("loss") > math.Log(float64(len(n.words)))-0.3 {
		t.Errorf("%d words, curve %v", len(n.words), n.curve)
	}
}

func TestANetworkThatHeardNothingSaysAndAcceptsNothing(t *testing.T) {
	eachNetwork(t, func(t *testing.T, plugin definition) {
		n := learnAs(t, plugin, `{}`, nil)
		said := speak(t, n, 1)[0]
		verdict := judge(t, n, &language.Utterance{Form: "z"})[0]
		if said.Form != "" || verdict.Accept {
			t.Errorf("said %+v, judged %+v", said, verdict)
		}
	})
}
