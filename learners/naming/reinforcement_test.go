package naming

import (
	"fmt"
	"math"
	"testing"

	"patois/internal/testkit"
	"patois/learners"
	"patois/learners/language"
	"patois/learners/random"
)

func rothErev() learners.Learner { return testkit.Must(openWith(`{"rule": "roth-erev"}`, "m", "n")) }

func TestChoicesAreInProportionToTheWeights(t *testing.T) {
	const draws = 20_000
	s := testkit.Must(restore(rothErev(), `"s0" "m" 3 9`)).(speaker)
	rng := random.New(1)
	var sent, received, receivedTwice float64
	before := false
	for range draws {
		u := say(s, "m", rng)
		sent += indicator(u.Form == "s0") / draws
		now := testkit.Must(s.Interpret("s0"))[0] == "m"
		received += indicator(now) / draws
		receivedTwice += indicator(now && before) / draws
		before = now
		s = update(s, u, learners.AsHearer, false, rng)
	}
	for _, pair := range [][2]float64{{sent, 0.75}, {received, 0.9}, {receivedTwice, 0.81}} {
		if math.Abs(pair[0]-pair[1]) > 0.015 { // over four standard errors
			t.Errorf("got the share %.3f, want %g", pair[0], pair[1])
		}
	}
}

func TestASuccessReinforcesOneRole(t *testing.T) {
	u := &language.Utterance{Form: "s1", Meaning: "m"}
	first := learn(t, rothErev(), u, &language.Utterance{Form: "other", Meaning: "m"})
	weights := func(s speaker) string { return fmt.Sprint(s.(*signaller).sending, s.(*signaller).receiving) }
	rng := random.New(1)
	testkit.Prints(t, "speaker", weights(update(first, u, learners.AsSpeaker, true, rng)),
		"[[1 3] [1 1]] [[1 1] [2 1]]")
	heard := update(first, u, learners.AsHearer, true, rng)
	testkit.Prints(t, "hearer", weights(heard), "[[1 2] [1 1]] [[1 1] [3 1]]")
	testkit.Prints(t, "failure", weights(update(first, u, learners.AsHearer, false, rng)),
		"[[1 2] [1 1]] [[1 1] [2 1]]")
	restored := testkit.Must(restore(rothErev(), heard.Describe())).(speaker)
	testkit.Prints(t, "restored", restored.Describe(), heard.Describe())
	testkit.Prints(t, "no signal", testkit.Must(first.Interpret("other")), "[]")
}

func TestMeasuresOfSignalling(t *testing.T) {
	for state, want := range map[string]string{
		``: "0.000 1 0+1 0+1",
		"\"s0\" \"m\" 1e12 1\n\"s1\" \"n\" 1e12 1": "1.000 0 0 1",
		"\"s1\" \"m\" 1e12 1\n\"s1\" \"n\" 1e12 1": "0.000 1 1 1",
		"\"s1\" \"m\" 9 1\n\"s0\" \"n\" 9 1":       "0.531 0 1 0", // 1 - H(0.1)
	} {
		s := testkit.Must(restore(rothErev(), state)).(speaker)
		got := fmt.Sprintf("%.3f %g %s", s.Measure("information"), s.Measure("pooling"), s.Name())
		testkit.Prints(t, state, got, want)
	}
	for _, line := range []string{`"s2" "m" 1 1`, `"s0" "m" 1`, `"s0" "m" 0 1`, `"s0" "m" 1 NaN`, `seed 1 2`} {
		_, err := restore(rothErev(), line)
		testkit.Prints(t, line, err,
			`state:1: expected a signal, a meaning and two positive weights, as in "s0" "m" 5 1`)
	}
}
