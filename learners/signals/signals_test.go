package signals

import (
	"context"
	"crypto/sha256"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"patois/internal/testkit"
	"patois/learners"
	"patois/learners/language"
	"patois/learners/random"
)

var (
	meanings = []language.Phrase{"a0 b0", "a0 b1", "a1 b0", "a1 b1"}
	forms    = []language.Phrase{"a a", "a b", "b a", "b b"}
)

func openWith(params string, space ...language.Phrase) (learners.Learner, error) {
	return Plugin.Open(learners.Setup{Params: []byte(params), Meanings: space})
}

func learn(params string, heard []*language.Utterance) *speaker {
	return testkit.Must(testkit.Must(openWith(params, meanings...)).Learn(context.Background(), heard, nil)).(*speaker)
}

// pairs takes the numbers of meanings and signals in turn.
func pairs(numbers ...int) (all []*language.Utterance) {
	for pair := range slices.Chunk(numbers, 2) {
		all = append(all, &language.Utterance{Meaning: meanings[pair[0]], Form: forms[pair[1]]})
	}
	return all
}

func randomPairs(rng *random.Stream, n int) (numbers []int) {
	for range 2 * n {
		numbers = append(numbers, rng.IntN(4))
	}
	return numbers
}

func judge(s *speaker, heard ...*language.Utterance) []learners.Verdict {
	verdicts := make([]learners.Verdict, len(heard))
	testkit.Must(0, s.Judge(heard, verdicts))
	return verdicts
}

func speak(s *speaker, n int) []*language.Utterance {
	said := make([]*language.Utterance, n)
	testkit.Must(0, s.Speak(random.New(1), nil, said))
	return said
}

// obvious is the model as it is stated. It returns each type's mass, and the chance of each signal for each meaning.
func obvious(heard []int, slip float64, careful bool) (masses [4]float64, speech [4][4]float64) {
	heardAs := func(chosen, said int) float64 {
		if chosen == said {
			return 1 - slip
		}
		return slip / 3
	}
	var weights [256]float64
	total := 0.0
	var types [256]int
	for l := range 256 {
		signals := []int{l & 3, l >> 2 & 3, l >> 4 & 3, l >> 6}
		distinct := len(slices.Compact(slices.Sorted(slices.Values(signals))))
		bits := []float64{2, 15.7, 24.7, 30}[distinct-1]
		types[l] = []int{0, 3, 3, 2}[distinct-1]
		if distinct == 4 && signals[0]^signals[3] == 3 {
			bits, types[l] = 18, 1
		}
		weights[l] = math.Exp2(-bits)
		for pair := range slices.Chunk(heard, 2) {
			weights[l] *= heardAs(signals[pair[0]], pair[1])
		}
		total += weights[l]
	}
	for l, weight := range weights {
		masses[types[l]] += weight / total
		signals := []int{l & 3, l >> 2 & 3, l >> 4 & 3, l >> 6}
		for meaning, signal := range signals {
			keep := 1.0
			if careful {
				keep /= float64(len(slices.DeleteFunc(slices.Clone(signals), func(s int) bool { return s != signal })))
			}
			for said := range 4 {
				chance := keep * heardAs(signal, said)
				for chosen := range 4 {
					chance += (1 - keep) / 4 * heardAs(chosen, said)
				}
				speech[meaning][said] += weight / total * chance
			}
		}
	}
	return masses, speech
}

func TestMassesAndScoresAreThoseOfTheObviousModel(t *testing.T) {
	rng := random.New(1)
	for trial := range 60 {
		slip, careful := []float64{0.05, 0.3, 0.5}[trial%3], trial%2 == 0
		heard := randomPairs(rng, trial/2)
		s := learn(fmt.Sprintf(`{"slip": %v, "careful": %v}`, slip, careful), pairs(heard...))
		masses, speech := obvious(heard, slip, careful)
		for i, name := range []string{"degenerate", "compositional", "holistic", "other"} {
			testkit.Near(t, fmt.Sprint(name, " in trial ", trial), s.Measure(name), masses[i], 1e-9*masses[i])
		}
		for i := range 16 {
			got := math.Exp(judge(s, pairs(i/4, i%4)...)[0].LogProb)
			testkit.Near(t, fmt.Sprint("pair ", i, " in trial ", trial), got, speech[i/4][i%4], 1e-12)
		}
	}
}

func TestItSpeaksAsItScores(t *testing.T) {
	const n = 40_000
	s := learn(`{"careful": true}`, pairs(0, 0, 1, 0, 2, 3, 2, 3, 3, 2, 0, 0, 1, 0, 2, 3, 3, 2))
	shares := map[language.Utterance]float64{}
	for _, u := range speak(s, n) {
		shares[*u] += 1.0 / n
		shares[language.Utterance{Form: u.Form}] += 1.0 / n
	}
	for u, share := range shares {
		want := math.Exp(judge(s, &u)[0].LogProb)
		if u.Meaning != "" {
			want /= 4
		}
		testkit.Near(t, fmt.Sprint("the share of ", u), share, want, 4*math.Sqrt(want/n))
	}
}

func TestItAcceptsInterpretsAndProducesItsLikeliestLanguage(t *testing.T) {
	spoken := []int{0, 0, 1, 2}
	s := learn(`{"careful": true}`, slices.Repeat(pairs(0, 0, 1, 0, 2, 1, 3, 2), 6))
	for i := range 16 {
		if judge(s, pairs(i/4, i%4)...)[0].Accept != (spoken[i/4] == i%4) {
			t.Errorf("it is wrong about %v", *pairs(i/4, i%4)[0])
		}
	}
	got := fmt.Sprintf("%q", [][]language.Phrase{
		testkit.Must(s.Interpret("a a")), testkit.Must(s.Interpret("a b")), testkit.Must(s.Interpret("a")),
		testkit.Must(s.Produce([]language.Phrase{"a1 b1", "a2 b0"})),
	})
	if got != `[["a0 b0" "a0 b1"] ["a1 b0"] [] ["b a" ""]]` {
		t.Errorf("its answers are %s", got)
	}
	for _, verdict := range judge(s, &language.Utterance{Form: "a"}, &language.Utterance{Form: "a a", Meaning: "x"}) {
		if verdict.Accept || !math.IsInf(verdict.LogProb, -1) {
			t.Errorf("what no language has gets %v", verdict)
		}
	}
}

func TestWithoutSlipsOnlyTheLanguagesThatFitMostArePossible(t *testing.T) {
	s := learn(`{"slip": 0}`, pairs(0, 0, 1, 1, 2, 3, 3, 2, 3, 2, 3, 0))
	if s.Measure("holistic") != 1 || fmt.Sprint(judge(s, pairs(3, 2, 3, 0)...)) != "[{true 0} {false -Inf}]" {
		t.Errorf("holistic is %v, and it judges %v", s.Measure("holistic"), judge(s, pairs(3, 2, 3, 0)...))
	}
}

func behaviour(s *speaker) string {
	text := fmt.Sprint(s.Describe(), s.masses, judge(s, pairs(0, 0, 1, 2, 3, 3)...))
	for _, u := range speak(s, 30) {
		text += fmt.Sprint(*u)
	}
	return text
}

func TestAnUpdateIsOneMoreUtteranceLearned(t *testing.T) {
	const params = `{"careful": true}`
	heard := append(pairs(randomPairs(random.New(1), 20)...), &language.Utterance{Meaning: "a0 b0", Form: "new"})
	for n, u := range heard {
		s := learn(params, heard[:n])
		before := behaviour(s)
		restored := testkit.Must(s.Restore(s.Describe(), nil)).(*speaker)
		for _, from := range []*speaker{s, restored} {
			hearer := testkit.Must(from.Update(u, learners.AsHearer, false, nil)).(*speaker)
			if behaviour(hearer) != behaviour(learn(params, heard[:n+1])) {
				t.Errorf("the hearer of utterance %d differs", n)
			}
			if testkit.Must(from.Update(u, learners.AsSpeaker, true, nil)) != from || behaviour(from) != before {
				t.Errorf("utterance %d changed its speaker, or the hearer's earlier self", n)
			}
		}
	}
}

// With a flat prior and nothing heard, a type's mass is its share of the languages.
func TestTypesInOtherSpaces(t *testing.T) {
	twoByThree := []language.Phrase{"s x", "s y", "s z", "t x", "t y", "t z"}
	for _, c := range []struct {
		signals string
		space   []language.Phrase
		want    [4]float64
	}{
		{`["a a", "a b", "b a", "b b"]`, meanings, [4]float64{4, 8, 16, 228}},
		{`["ki", "mo", "lu", "pa"]`, meanings, [4]float64{4, 0, 24, 228}},
		{`["dog", "dog s", "cat", "cat s"]`, meanings, [4]float64{4, 8, 16, 228}},
		{`["a a", "a b", "b a"]`, []language.Phrase{"x", "y", "z"}, [4]float64{3, 0, 6, 18}},
		{`["a c", "a d", "a e", "b c", "b d", "b e"]`, twoByThree, [4]float64{6, 2 * 6, 720 - 12, 46656 - 726}},
	} {
		l := testkit.Must(openWith(`{"prior": "flat", "signals": `+c.signals+`}`, c.space...))
		s := testkit.Must(l.Learn(t.Context(), nil, nil)).(*speaker)
		for i, mass := range s.masses {
			got := mass * float64(len(s.languages))
			testkit.Near(t, typeNames[i]+" languages of "+c.signals, got, c.want[i], 1e-6)
		}
	}
}

func TestRefusals(t *testing.T) {
	errorOf := func(_ any, err error) string { return fmt.Sprint(err) }
	nine := []language.Phrase{"a", "b", "c", "d", "e", "f", "g", "h", "i"}
	restore := func(text string) string { return errorOf(learn(`{}`, nil).Restore(text, nil)) }
	for got, want := range map[string]string{
		errorOf(openWith(`{}`)):                                        "needs a meaning space",
		errorOf(openWith(`{}`, "a", "b", "c", "d")):                    "give prior: flat",
		errorOf(openWith(`{}`, nine...)):                               "4^9, which is over its limit",
		errorOf(openWith(`{"signals": ["a", "b", "a"]}`, meanings...)): `"a" is listed twice`,
		errorOf(openWith(`{"signals": ["a", "a  b"]}`, meanings...)):   "one space between",
		errorOf(Plugin.Open(learners.Setup{Tokens: []string{"aa"}})):   `the token "aa", which is in no signal`,
		restore("\n1 2 3 for a0 b0"):                                   "state:2: expected a count for each of the 4",
		restore("1 2 3 -4 for a0 b0"):                                  `state:1: "-4" is not a count`,
		restore("1 2 3 4 for a0"):                                      `state:1: "a0" is not a meaning`,
	} {
		if !strings.Contains(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
	if !strings.Contains(errorOf(openWith(`{"signals": ["aa", "ab", "ba", "bb"]}`, meanings...)), "give prior: flat") {
		t.Error("signals without parts have the compressible prior")
	}
}

func TestResultsMatchTheVersion(t *testing.T) {
	golden := map[string]string{"1": "d1c4a353681796b1"}
	s := learn(`{"careful": true}`, pairs(randomPairs(random.New(1), 12)...))
	text := fmt.Sprintf("%.9f", s.masses)
	for _, u := range speak(s, 100) {
		text += fmt.Sprint(*u, judge(s, u)[0].Accept)
	}
	got := fmt.Sprintf("%.8x", sha256.Sum256([]byte(text)))
	if got != golden[Plugin.Version] {
		t.Errorf("results changed: raise Version, and record %s for it", got)
	}
}

func BenchmarkUpdate(b *testing.B) {
	heard := slices.Repeat(pairs(0, 0, 1, 1, 2, 3, 3, 2), 5)
	s := learn(`{"careful": true}`, heard)
	for b.Loop() {
		testkit.Must(s.Update(heard[0], learners.AsHearer, true, nil))
	}
}
