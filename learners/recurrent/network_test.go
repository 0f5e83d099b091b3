package recurrent

import (
	"cmp"
	"math"
	"slices"
	"testing"

	"patois/learners"
	"patois/learners/language"
	"patois/learners/random"
)

func TestJudgeAndPredictMatchThePlainNetwork(t *testing.T) {
	eachNetwork(t, func(t *testing.T, plugin definition) {
		const ratio = 0.1
		n := learnAs(t, plugin, `{"hidden":11,"rate":0.02,"epochs":3,"accept_ratio":0.1}`, mixed(300, 1))
		p := plainOf(n.weights)
		heard := mixed(200, 5)
		accepted := 0
		sequences := n.encodeAll(heard)
		for i, got := range judge(t, n, heard...) {
			inputs, targets := spellOut(sequences[i])
			want := learners.Verdict{Accept: true}
			var next []float64
			for step := len(inputs) - len(sequences[i].form) - 1; step < len(inputs); step++ {
				next = p.next(p.read(p.start(), inputs[:step+1]), n.sayable)
				want.Accept = want.Accept && next[targets[step]] >= ratio*slices.Max(next)
				want.LogProb += math.Log(next[targets[step]])
			}
			if got.Accept != want.Accept || math.Abs(got.LogProb-want.LogProb) > 1e-3 {
				t.Errorf("%+v: got %+v, want %+v", heard[i], got, want)
			}
			if got.Accept {
				accepted++
			}
			tokens, probabilities, _ := n.Predict(heard[i])
			if tokens[0] != learners.End || slices.Contains(tokens, "D") ||
				!slices.EqualFunc(probabilities, next, func(a, b float64) bool { return math.Abs(a-b) < 1e-4 }) {
				t.Errorf("after %+v: got %q %v, want %v", heard[i], tokens, probabilities, next)
			}
		}
		if accepted < 20 || accepted > 180 {
			t.Errorf("%d of 200 accepted, which does not test both verdicts", accepted)
		}
	})
}

func TestNoResultDependsOnItsBatch(t *testing.T) {
	eachNetwork(t, func(t *testing.T, plugin definition) {
		for _, params := range []string{
			`{"hidden":3,"epochs":2}`, `{"hidden":37,"epochs":2,"rate":0.02,"feedback":true}`, `{"epochs":1}`,
		} {
			n := learnAs(t, plugin, params, mixed(60, 1))
			heard := mixed(2*runBatch+14, 3)
			heard[5] = &language.Utterance{Form: "w0 unknown", Meaning: "unknown D"}
			meanings := meaningsOf(heard)
			verdicts := judge(t, n, heard...)
			said := speak(t, n, len(heard), meanings...)
			forms, _ := n.Produce(meanings)
			rng := random.New(1)
			for i, u := range heard {
				alone := make([]*language.Utterance, 1)
				_ = n.Speak(rng, meanings[i:i+1], alone)
				form, _ := n.Produce(meanings[i : i+1])
				if judge(t, n, u)[0] != verdicts[i] || *alone[0] != *said[i] || form[0] != forms[i] {
					t.Fatalf("%s: %+v differs when alone", params, u)
				}
			}
		}
	})
}

func TestSpeechFollowsTheAllowedProbabilities(t *testing.T) {
	var heard []*language.Utterance
	for form, count := range map[language.Phrase]int{"a x": 60, "b y": 36, "c y": 4} {
		heard = append(heard, slices.Repeat([]*language.Utterance{{Form: form}}, count)...)
	}
	slices.SortFunc(heard, func(a, b *language.Utterance) int { return cmp.Compare(a.Form, b.Form) })
	for ratio, want := range map[string]map[language.Phrase]float64{
		"0.02": {"a x": 0.6, "b y": 0.36, "c y": 0.04},
		"0.2":  {"a x": 0.625, "b y": 0.375},
		"1":    {"a x": 1},
	} {
		n := learn(t, `{"hidden":8,"rate":0.03,"batch":100,"epochs":400,"accept_ratio":`+ratio+`}`, heard)
		const draws = 20000
		shares := map[language.Phrase]float64{}
		for _, u := range speak(t, n, draws) {
			shares[u.Form] += 1.0 / draws
		}
		for _, form := range []language.Phrase{"a x", "b y", "c y", "a y", "a", "a x x", ""} {
			accepted := judge(t, n, &language.Utterance{Form: form})[0].Accept
			near := math.Abs(shares[form]-want[form]) <= 0.015
			if !near || accepted != (want[form] > 0) || accepted != (shares[form] > 0) {
				t.Errorf("ratio %s, %q: said %.3f and accepted %t, want %.3f",
					ratio, form, shares[form], accepted, want[form])
			}
		}
		entropy := -(0.6*math.Log(0.6) + 0.36*math.Log(0.36) + 0.04*math.Log(0.04))
		loss := n.Measure("loss")
		if math.Abs(loss-entropy/3) > 0.005 {
			t.Errorf("loss %g, want the source's %g", loss, entropy/3)
		}
	}
}

func TestTheCueChoosesTheForm(t *testing.T) {
	eachNetwork(t, func(t *testing.T, plugin definition) {
		var heard []*language.Utterance
		for _, a := range []string{"a", "b", "c"} {
			for _, b := range []string{"a", "b", "c"} {
				heard = append(heard,
					&language.Utterance{Meaning: language.Join(a, b, "D"), Form: language.Join(a, b)},
					&language.Utterance{Meaning: language.Join(a, b, "Q"), Form: language.Join(b, a, "?")})
			}
		}
		for _, params := range []string{`"rate":0.01`, `"rate":0.01,"feedback":true`, `"optimiser":"sgd","rate":0.3`} {
			n := learnAs(t, plugin, `{"hidden":24,"batch":6,"epochs":300,`+params+`}`, heard)
			forms, _ := n.Produce(meaningsOf(heard))
			for i, u := range heard {
				verdicts := judge(t, n, u, &language.Utterance{Meaning: u.Meaning, Form: heard[i^1].Form})
				if forms[i] != u.Form || !verdicts[0].Accept || verdicts[1].Accept {
					t.Errorf("%s, %q: produced %q, and judged its form and the other cue's %+v",
						params, u.Meaning, forms[i], verdicts)
				}
			}
		}
	})
}

// The source has z and Z, but the network never heard them.
func TestUnknownWordsAreRejected(t *testing.T) {
	n := learn(t, `{"hidden":4,"accept_ratio":0}`, []*language.Utterance{{Meaning: "a Q", Form: "a b"}})
	if !judge(t, n, &language.Utterance{Meaning: "b Q", Form: "b"})[0].Accept {
		t.Error("a ratio of 0 allows every known word")
	}
	for _, u := range []*language.Utterance{
		{Form: "a z"}, {Meaning: "z Q", Form: "a"}, {Meaning: "a Z", Form: "a"}, {Meaning: "a Q", Form: "Q"},
	} {
		tokens, _, err := n.Predict(u)
		got := judge(t, n, u)[0]
		if got.Accept || !math.IsInf(got.LogProb, -1) || tokens != nil || err != nil {
			t.Errorf("%+v: judged %+v, predicted %q, %v", u, got, tokens, err)
		}
	}
	said := speak(t, n, 1, "z Q")[0]
	if said.Form != "" || said.Meaning != "z Q" {
		t.Errorf("said %+v", said)
	}
	tokens, _, _ := n.Predict(&language.Utterance{})
	if !slices.Equal(tokens, []string{learners.End, "a", "b"}) {
		t.Errorf("it predicts %q", tokens)
	}
}

// A bias makes the end the likeliest token, even at the start.
func TestItIsSilentOnlyWithNothingElseToSay(t *testing.T) {
	heard := []*language.Utterance{{Meaning: "m", Form: "a"}}
	meanings := slices.Repeat([]language.Phrase{"m"}, 100)
	for ratio, wantSilence := range map[string]bool{"0.05": false, "1": true} {
		n := learn(t, `{"rate":1e-9,"epochs":1,"accept_ratio":`+ratio+`}`, heard)
		n.weights.outputBias.Row(0)[boundary] = 1.5
		for _, u := range speak(t, n, len(meanings), meanings...) {
			if (u.Form == "") != wantSilence {
				t.Fatalf("at ratio %s it said %q", ratio, u.Form)
			}
		}
		forms, _ := n.Produce(meanings[:1])
		if forms[0] != "a" {
			t.Errorf("at ratio %s it produced %q", ratio, forms[0])
		}
	}
}

func TestTheRatioLeftOutIsTheLargestThatAcceptsWhatWasHeard(t *testing.T) {
	heard := babble(200, 300, false, 1)
	n := learn(t, `{"hidden":8}`, heard)
	fitted := shareAccepted(t, n, heard)
	n.acceptRatio *= 1.000001
	stricter := shareAccepted(t, n, heard)
	if fitted < 0.95 || stricter >= 0.95 {
		t.Errorf("it accepts %g at its ratio, and %g just above", fitted, stricter)
	}
}

func TestSpeakingEnds(t *testing.T) {
	for heard, want := range map[int]int{30: leastMaxLength, 150: 150} {
		long := &language.Utterance{Form: language.Join(slices.Repeat([]string{"a"}, heard)...)}
		n := learn(t, `{"hidden":2,"rate":0.1,"depth":1,"accept_ratio":1}`, []*language.Utterance{long})
		got := speak(t, n, 1)[0].Form.Len()
		if got != want {
			t.Errorf("having heard %d words it said %d, want %d", heard, got, want)
		}
	}
}
