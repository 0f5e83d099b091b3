package rote_test

import (
	"crypto/sha256"
	"fmt"
	"math"
	"slices"
	"testing"

	"patois/internal/testkit"
	"patois/learners"
	"patois/learners/language"
	"patois/learners/random"
	"patois/learners/rote"
)

// pairs takes meanings and forms in turn.
func pairs(texts ...language.Phrase) []*language.Utterance {
	var all []*language.Utterance
	for i := 0; i < len(texts); i += 2 {
		all = append(all, &language.Utterance{Meaning: texts[i], Form: texts[i+1]})
	}
	return all
}

// speaker is everything that rote's speakers can do.
type speaker interface {
	learners.Speaker
	learners.Interpreter
	learners.Producer
	learners.Predictor
	learners.Describer
	learners.Namer
	learners.EntropyKnower
	learners.Measurer
}

// The source has the word "new", which no test teaches.
var learner = testkit.Must(rote.Plugin.Open(learners.Setup{Tokens: []string{"a", "b", "bc", "new"}}))

func learn(t *testing.T, heard []*language.Utterance) speaker {
	return testkit.Must(learner.Learn(t.Context(), heard, random.New(1))).(speaker)
}

func restore(text string) (learners.Speaker, error) {
	return learner.(learners.Restorer).Restore(text, random.New(1))
}

func speak(s speaker, n int, meanings ...language.Phrase) []language.Utterance {
	said := make([]*language.Utterance, n)
	testkit.Must(0, s.Speak(random.New(1), meanings, said))
	var values []language.Utterance
	for _, u := range said {
		values = append(values, *u)
	}
	return values
}

func behaviour(s speaker) string {
	return fmt.Sprintf("%v %s %s %.9f %g",
		speak(s, 100), s.Name(), s.Describe(), s.Entropy(), s.Measure("language_size"))
}

var lesson = pairs("m", "a b", "m", "a bc", "m", "a b", "n", "a bc")

func TestJudges(t *testing.T) {
	items := pairs("m", "a b", "n", "a b", "", "a bc", "", "new", "new", "a b")
	verdicts := make([]learners.Verdict, len(items))
	testkit.Must(0, learn(t, lesson).Judge(items, verdicts))
	for i, probability := range []float64{2.0 / 3, 0, 0.5, 0, 0} {
		want := learners.Verdict{Accept: probability > 0, LogProb: math.Log(probability)}
		if verdicts[i] != want {
			t.Errorf("%v: got %v, want %v", items[i], verdicts[i], want)
		}
	}
}

func TestAnswers(t *testing.T) {
	s := learn(t, lesson)
	for form, want := range map[language.Phrase]string{"a b": "[m]", "a bc": "[m n]", "x": "[]"} {
		testkit.Prints(t, "meanings of "+string(form), testkit.Must(s.Interpret(form)), want)
	}
	testkit.Prints(t, "forms", testkit.Must(s.Produce([]language.Phrase{"m", "x"})), "[a b ]")
	wants := []string{`["a"] [1]`, `["b" "bc"] [0.5 0.5]`, `["bc"] [1]`, `[""] [1]`, `[] []`}
	for i, prefix := range pairs("", "", "", "a", "n", "a", "", "a b", "", "x") {
		tokens, probabilities, _ := s.Predict(prefix)
		testkit.Prints(t, fmt.Sprint("after ", prefix), fmt.Sprintf("%q %v", tokens, probabilities), wants[i])
	}
	testkit.Prints(t, "entropy", s.Entropy(), "1.5")
	testkit.Prints(t, "size", s.Measure("language_size"), "3")
}

// The product of the predictions along a form is its share of what was heard, so no neighbour is missed or added.
func TestPredictionsMultiplyToAFormsProbability(t *testing.T) {
	rng := random.New(1)
	for _, meanings := range [][]language.Phrase{{""}, {"", "m", "n"}} {
		var heard []*language.Utterance
		for range 300 {
			words := make([]string, 1+rng.IntN(4))
			for i := range words {
				words[i] = []string{"a", "a!", "ab", "b"}[rng.IntN(4)]
			}
			meaning := meanings[rng.IntN(len(meanings))]
			heard = append(heard, &language.Utterance{Meaning: meaning, Form: language.Join(words...)})
		}
		s := learn(t, heard)
		verdicts := make([]learners.Verdict, len(heard))
		testkit.Must(0, s.Judge(heard, verdicts))
		for i, u := range heard {
			product := 1.0
			for position, word := range append(u.Form.Words(), learners.End) {
				prefix := &language.Utterance{Meaning: u.Meaning, Form: u.Form.Slice(0, position)}
				tokens, probabilities, _ := s.Predict(prefix)
				product *= probabilities[slices.Index(tokens, word)]
			}
			testkit.Near(t, fmt.Sprint(u), product, math.Exp(verdicts[i].LogProb), 1e-12)
		}
	}
}

func TestSpeaksAsOftenAsItHeard(t *testing.T) {
	const n = 20_000
	s := learn(t, lesson)
	shares := map[language.Utterance]float64{}
	for _, u := range speak(s, n) {
		shares[u] += 1.0 / n
	}
	for i, want := range []float64{0.5, 0.25, 0.5, 0.25} {
		got := shares[*lesson[i]]
		if math.Abs(got-want) > 0.015 { // four standard errors
			t.Errorf("%v has the share %.3f, want %g", lesson[i], got, want)
		}
	}
	testkit.Prints(t, "for meanings", speak(s, 2, "n", "x"), "[{a bc n <nil>} { x <nil>}]")
	testkit.Prints(t, "from nothing", speak(learn(t, nil), 1), "[{  <nil>}]")
}

func TestRestore(t *testing.T) {
	for _, heard := range [][]*language.Utterance{nil, lesson, pairs("", `# "a\" é`+"\u00a0", "", "b")} {
		s := learn(t, heard)
		testkit.Prints(t, "restored", behaviour(testkit.Must(restore(s.Describe())).(speaker)), behaviour(s))
	}
	for _, line := range []string{`a b`, `0 "a"`, `1 a`, `1 "a" m`, `1 "a" "m`, `1 "a" "m" "x"`, `1 "a  b"`} {
		_, err := restore("\n" + line)
		testkit.Prints(t, line, err, `state:2: expected a count, a form and any meaning, as in 2 "the bird sings"`)
	}
}

func TestResultsMatchTheVersion(t *testing.T) {
	golden := map[string]string{"2": "566a9ec3af0514d8"}
	got := fmt.Sprintf("%.8x", sha256.Sum256([]byte(behaviour(learn(t, lesson)))))
	if got != golden[rote.Plugin.Version] {
		t.Errorf("results changed: raise Version, and record %s for it", got)
	}
}
