package ngram_test

import (
	"crypto/sha256"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"patois/internal/testkit"
	"patois/learners"
	"patois/learners/language"
	"patois/learners/ngram"
	"patois/learners/random"
)

func utterances(forms ...string) []*language.Utterance {
	var all []*language.Utterance
	for _, form := range forms {
		all = append(all, &language.Utterance{Form: language.Phrase(form)})
	}
	return all
}

func open(params string) learners.Learner {
	return testkit.Must(ngram.Plugin.Open(learners.Setup{Params: []byte(params), Tokens: []string{"a", "b", "c", "x"}}))
}

func learn(t testing.TB, params string, forms ...string) learners.Speaker {
	return testkit.Must(open(params).Learn(t.Context(), utterances(forms...), random.New(1)))
}

func restore(params, text string) (learners.Speaker, error) {
	return open(params).(learners.Restorer).Restore(text, random.New(1))
}

func describe(speaker learners.Speaker) string { return speaker.(learners.Describer).Describe() }

func speak(speaker learners.Speaker, n int) []string {
	said := make([]*language.Utterance, n)
	testkit.Must(0, speaker.Speak(random.New(1), nil, said))
	var forms []string
	for _, u := range said {
		forms = append(forms, string(u.Form))
	}
	return forms
}

func judge(speaker learners.Speaker, forms ...string) []learners.Verdict {
	verdicts := make([]learners.Verdict, len(forms))
	testkit.Must(0, speaker.Judge(utterances(forms...), verdicts))
	return verdicts
}

func shareAccepted(speaker learners.Speaker, forms ...string) float64 {
	accepted := 0.0
	for _, verdict := range judge(speaker, forms...) {
		if verdict.Accept {
			accepted++
		}
	}
	return accepted / float64(len(forms))
}

// randomForms returns forms of one to four one-letter words.
func randomForms(rng *random.Stream, n int, letters string) []string {
	forms := make([]string, n)
	for i := range forms {
		words := make([]string, 1+rng.IntN(4))
		for j := range words {
			words[j] = string(letters[rng.IntN(len(letters))])
		}
		forms[i] = strings.Join(words, " ")
	}
	return forms
}

// zipfForms returns forms of 3 to 17 words, from a vocabulary with Zipf's frequencies.
func zipfForms(n int, vocabulary float64) []string {
	rng := random.New(1)
	forms := make([]string, n)
	for i := range forms {
		words := make([]string, 3+rng.IntN(15))
		for j := range words {
			words[j] = fmt.Sprint("w", int(math.Pow(vocabulary, rng.Float64())))
		}
		forms[i] = strings.Join(words, " ")
	}
	return forms
}

// randomCases returns models of every order, with lambda and accept_ratio given and left out. Their
// corpora range from one sentence to one that is repeated until no n-gram is rare.
func randomCases(rng *random.Stream) []obvious {
	var cases []obvious
	for i := range 120 {
		o := obvious{corpus: randomForms(rng, 1+rng.IntN(8), "aabc"), order: 1 + i%10}
		if rng.IntN(3) == 0 {
			o.corpus = append(o.corpus[1:], slices.Repeat(o.corpus[:1], 1+rng.IntN(30))...)
		}
		if rng.IntN(2) == 0 {
			o.lambda = new(float64(rng.IntN(5)) / 4)
		}
		if rng.IntN(2) == 0 {
			o.ratio = new([]float64{0, 0.05, 0.5, 1}[rng.IntN(4)])
		}
		cases = append(cases, o)
	}
	return append(cases, obvious{corpus: slices.Repeat([]string{"a b c"}, 20), order: 3})
}

// Perplexity is made of these log probabilities.
func TestVerdictsAreThoseOfTheObviousModel(t *testing.T) {
	rng := random.New(1)
	for _, o := range randomCases(rng) {
		forms := slices.Concat(slices.Compact(slices.Clone(o.corpus)), randomForms(rng, 10, "aabbccx"))
		ratio := o.acceptRatio()
		for i, got := range judge(learn(t, o.params(), o.corpus...), forms...) {
			smoothed, drawn := o.rate(forms[i], ratio)
			near := math.Abs(math.Exp(got.LogProb)-smoothed) <= 1e-9*smoothed
			if !near || got.Accept != (drawn > 0) {
				t.Fatalf("%s on %q gave %q %+v, want %t and %g",
					o.params(), o.corpus, forms[i], got, drawn > 0, math.Log(smoothed))
			}
		}
	}
}

func TestPredictionsAreThoseOfTheObviousModelAndSumToOne(t *testing.T) {
	rng := random.New(2)
	for _, o := range randomCases(rng) {
		predictor := learn(t, o.params(), o.corpus...).(learners.Predictor)
		heard := strings.Join(o.corpus, "")
		// These prefixes reach every history heard, and some others.
		for _, form := range slices.Concat(o.corpus, randomForms(rng, 5, strings.ReplaceAll(heard, " ", ""))) {
			words := strings.Fields(form)
			for length := range len(words) + 1 {
				checkPrediction(t, o, predictor, strings.Join(words[:length], " "))
			}
		}
	}
}

func checkPrediction(t *testing.T, o obvious, predictor learners.Predictor, prefix string) {
	words, probabilities, _ := predictor.Predict(utterances(prefix)[0])
	sum := 0.0
	for i, word := range words {
		sum += probabilities[i]
		want := o.probability(o.history(o.padded(prefix)), (word + "$")[0])
		near := math.Abs(probabilities[i]-want) <= 1e-12
		if !near || o.lambda == nil && probabilities[i] <= 0 {
			t.Fatalf("%s on %q gives %q after %q %g, want %g",
				o.params(), o.corpus, word, prefix, probabilities[i], want)
		}
	}
	if math.Abs(sum-1) > 1e-12 {
		t.Fatalf("%s on %q: predictions after %q sum to %g", o.params(), o.corpus, prefix, sum)
	}
}

// The bigrams are ". a" 2, "a b" 1, "a ." 1 and "b ." 1, so the discount is 4/8. One distinct token came
// before a, one before b, and two before the end.
func TestKneserNeyByHand(t *testing.T) {
	got := judge(learn(t, `{}`, "a b", "a"), "b a")[0].LogProb
	want := math.Log((0.5 / 2 * 0.25) * (0.5 * 0.25) * (0.5/2 + 0.5*0.5))
	testkit.Near(t, "the log probability", got, want, 1e-12)
}

func TestARestoredSpeakerIsTheSame(t *testing.T) {
	rng := random.New(3)
	forms := slices.Concat(randomForms(rng, 20, "abcx"), zipfForms(400, 300))
	behaviour := func(s learners.Speaker) string { return fmt.Sprint(describe(s), speak(s, 5), judge(s, forms...)) }
	for _, o := range append(randomCases(rng), obvious{order: 2}, obvious{corpus: zipfForms(300, 300), order: 3}) {
		speaker := learn(t, o.params(), o.corpus...)
		restored := testkit.Must(restore(o.params(), describe(speaker)))
		if behaviour(restored) != behaviour(speaker) {
			t.Fatalf("%s on %q differs when restored", o.params(), o.corpus)
		}
	}
}

func TestTheRatioLeftOutAcceptsWhatWasHeard(t *testing.T) {
	heard := zipfForms(1000, 2000)
	const fixed = `{"accept_ratio":0.05}`
	speaker := learn(t, `{}`, heard...)
	share := shareAccepted(speaker, heard...)
	if share < 0.95 {
		t.Errorf("it accepts %g of what it heard", share)
	}
	for name, strict := range map[string]learners.Speaker{
		"a given ratio":             learn(t, fixed, heard...),
		"a ratio given on restore":  testkit.Must(restore(fixed, describe(speaker))),
		"a state without any ratio": testkit.Must(restore(`{}`, describe(learn(t, fixed, heard...)))),
	} {
		share := shareAccepted(strict, heard...)
		if share > 0.5 {
			t.Errorf("with %s it accepts %g, where 0.05 rejects most", name, share)
		}
	}
}

func TestAWordOfTheSourceThatWasNotHeardIsUnknown(t *testing.T) {
	speaker := learn(t, `{"accept_ratio":0}`, "a b", "b a")
	verdict := judge(speaker, "a x")[0]
	next, _, _ := speaker.(learners.Predictor).Predict(utterances("a")[0])
	afterUnknown, _, _ := speaker.(learners.Predictor).Predict(utterances("x a")[0])
	if verdict.Accept || !math.IsInf(verdict.LogProb, -1) || slices.Contains(next, "x") || afterUnknown != nil {
		t.Errorf("judged %+v, predicted %q, and %q after it", verdict, next, afterUnknown)
	}
}

func TestSpeaksAllowedTokensInProportionAndIsNeverSilent(t *testing.T) {
	const n = 50_000
	for _, lambda := range []*float64{nil, new(0.5)} {
		o := obvious{[]string{"a b", "a b", "a c", "b", "a b c", "c a"}, 3, lambda, new(0.05)}
		shares := map[string]float64{}
		for _, form := range speak(learn(t, o.params(), o.corpus...), n) {
			shares[form] += 1.0 / n
		}
		_, silence := o.rate("", *o.ratio)
		if silence == 0 || shares[""] > 0 {
			t.Errorf("%s: silence, drawn with probability %g, has the share %g", o.params(), silence, shares[""])
		}
		for _, form := range randomForms(random.New(1), 300, "abc") {
			_, drawn := o.rate(form, *o.ratio)
			want := drawn / (1 - silence)
			if math.Abs(shares[form]-want) > 5*math.Sqrt(want*(1-want)/n) {
				t.Errorf("%s: %q has the share %.4f, want %.4f", o.params(), form, shares[form], want)
			}
		}
	}
}

func TestSpeakingEnds(t *testing.T) {
	for name, speaker := range map[string]learners.Speaker{
		"the end is never allowed": learn(t, `{"accept_ratio":1}`, "a a a a a a"),
		"only the end is allowed":  learn(t, `{"accept_ratio":1,"order":1}`, "a", "b"),
		"nothing was heard":        learn(t, `{}`),
	} {
		said := speak(speaker, 1)[0]
		verdict := judge(speaker, "a")[0]
		if said != "" || verdict.Accept || math.IsNaN(verdict.LogProb) {
			t.Errorf("%s: said %q, and judged %+v", name, said, verdict)
		}
	}
	var words []string
	for i := range 300 {
		words = append(words, fmt.Sprint(i))
	}
	long := strings.Join(words, " ")
	restored := testkit.Must(restore(`{"lambda":1}`, describe(learn(t, `{"lambda":1}`, long))))
	said := speak(restored, 1)[0]
	if said != long {
		t.Errorf("a long sentence came back as %q", said)
	}
}

func TestBadStates(t *testing.T) {
	for text, want := range map[string]string{
		"longest 1\n1 . . \"a\"": "state:2: expected a count and, as order is 2",
		`0 . .`:                  "state:1: expected a count",
		`1 a .`:                  "state:1: expected a count",
		`longest -1`:             "state:1: longest must be",
		`accept_ratio NaN`:       "state:1: accept_ratio must be from 0 to 1",
		`1 . "a"`:                "state: no n-gram ends a sentence",
		`1 "a" .`:                `state: "a" ends no n-gram`,
	} {
		_, err := restore(`{}`, text)
		if !strings.HasPrefix(fmt.Sprint(err), want) {
			t.Errorf("%q gave %v, want %q", text, err, want)
		}
	}
}

func TestResultsMatchTheVersion(t *testing.T) {
	golden := map[string]string{"2": "f3f032e8d74a2b0e"}
	forms := randomForms(random.New(1), 40, `aab."`)
	hash := sha256.New()
	for _, params := range []string{`{"order":3}`, `{"order":3,"lambda":0.5,"accept_ratio":0.05}`} {
		speaker := testkit.Must(restore(params, describe(learn(t, params, forms[:20]...))))
		fmt.Fprintf(hash, "%q", speak(speaker, 100))
		for _, verdict := range judge(speaker, forms...) {
			fmt.Fprintf(hash, "%t%.6f", verdict.Accept, verdict.LogProb)
		}
	}
	got := fmt.Sprintf("%.8x", hash.Sum(nil))
	if got != golden[ngram.Plugin.Version] {
		t.Errorf("results changed: raise Version, and record %s for it", got)
	}
}

// BenchmarkLargeCorpus uses 100,000 sentences over 50,000 words.
func BenchmarkLargeCorpus(b *testing.B) {
	forms := zipfForms(100_000, 50_000)
	speaker := learn(b, `{"order":3}`, forms...)
	for name, work := range map[string]func(){
		"learn": func() { learn(b, `{"order":3}`, forms...) },
		"speak": func() { speak(speaker, len(forms)) },
		"judge": func() { judge(speaker, forms...) },
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				work()
			}
		})
	}
}
