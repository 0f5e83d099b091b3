package inducer

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"hash/fnv"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"patois/internal/testkit"
	"patois/learners"
	"patois/learners/inducer/automaton"
	"patois/learners/inducer/grammar"
	"patois/learners/language"
	"patois/learners/random"
)

func Example() {
	pool, _ := learners.NewPool(Plugin, learners.Setup{Params: []byte(`{"max_length": 16, "max_steps": 8}`)}, 0)
	steps, _ := pool.Explain(context.Background(), []*language.Utterance{
		{Form: "a b c d"}, {Form: "a b c a b c d"}, {Form: "a b c a b c a b c d"},
	}, 0)
	fmt.Print(steps)
	// Output:
	// step          gain    size
	// incorporate             24  a rule for each distinct sentence: 3
	// compress         3      21  A -> 'a' 'b' 'c' 'a' 'b' 'c'
	// compress         2      19  B -> 'a' 'b' 'c'
	// generalise       3      16  B becomes A
	//
	// The language has 5 sentences.
	//
	// # max_length: 16
	// # max_steps: 8
	// %start S
	// S -> A 'd'
	// S -> A 'a' 'b' 'c' 'd'
	// A -> A A
	// A -> 'a' 'b' 'c'
}

func TestGolden(t *testing.T) {
	want := map[string]uint64{"1": 0xac997d534d51c962}[Plugin.Version]
	facts := append([]learners.Fact{{Ability: learners.Describe}}, learners.MeasureFacts(Plugin.Measures...)...)
	for _, loseMemos := range []bool{false, true} {
		hash := fnv.New64a()
		for _, params := range []string{figure1, figure2, figure2Short, `{"min_language": 50, "suffixes": true}`} {
			p := newPopulation(t, params, 5, 60, 1)
			p.loseMemos = loseMemos
			p.run(30)
			values := testkit.Must(p.pool.Inspect(t.Context(), p.agents, facts...))
			var measures [][]float64
			for _, measure := range values[1:] {
				measures = append(measures, measure.NumberOf)
			}
			// The recorded hash depends on this layout.
			const layout = "%v %v {[] [] %v [] [] %v}\n"
			fmt.Fprintf(hash, layout, p.learnability, p.coherence, values[0].AllTexts(), measures)
		}
		got := hash.Sum64()
		if got != want {
			t.Errorf("results hash to %#x (memos lost: %v), want %#x: if the change is meant, raise Plugin's Version",
				got, loseMemos, want)
		}
	}
}

// With one nonterminal the learner memorises, and knows 1 − (1 − 1/E)^T of a language of E sentences
// after T of them. Its inventions, among millions of strings, add next to nothing.
func TestRoteLearnability(t *testing.T) {
	const generations = 2000
	p := newPopulation(t, `{"nonterminals": 1, "min_language": 20, "invent_length": [12, 12]}`, 1, 30, 1)
	sum := 0.0
	for range generations {
		p.run(1)
		sum += p.learnability
	}
	want := 1 - math.Pow(1-1./20, 30)
	if math.Abs(sum/generations-want) > .007 {
		t.Errorf("learnability %.4f, want %.4f within .007, which is four standard errors", sum/generations, want)
	}
}

func TestInventionStopsAtMinLanguage(t *testing.T) {
	recursive := 0
	for seed := range uint64(300) {
		rng := random.New(seed)
		params := Params{
			Nonterminals: 7, MinLanguage: new(40), InventLength: []int{1, 4}, MaxLength: new(5), MaxSteps: new(4),
		}
		corpus := randomCorpus(rng)
		s := teach(t, params, letters, seed, corpus...)
		want := slowForm(s.rules).language(s.limits)
		if s.size != float64(len(want)) || s.size < 40 {
			t.Fatalf("seed %d: %g sentences, where the grammar derives %d", seed, s.size, len(want))
		}
		params.MinLanguage = new(0)
		for i := len(teach(t, params, letters, seed, corpus...).rules); i < len(s.rules); i++ {
			before := slowForm(s.rules[:i]).language(s.limits)
			if len(before) >= 40 || slices.Contains(before, string(s.rules[i].Words)) {
				t.Fatalf("seed %d: invented %q needlessly", seed, s.rules[i].Words)
			}
		}
		if s.size > 40 {
			recursive++
		}
	}
	if recursive == 0 {
		t.Error("no invention brought another sentence with it")
	}
}

func TestInventionGoesOnWhenTheLanguageIsNotListed(t *testing.T) {
	// Runs of a have few strings and very many derivations.
	var corpus []string
	for _, n := range []int{4, 8, 8, 12, 16, 20} {
		corpus = append(corpus, strings.Repeat("a ", n-1)+"a")
	}
	params := Params{
		Nonterminals: 7, MinLanguage: new(110), InventLength: []int{399, 400}, MaxLength: new(400), MaxSteps: new(200),
	}
	s := teach(t, params, letters, 1, corpus...)
	if _, compact := s.language.(*automaton.Automaton); !compact || s.size != 110 {
		t.Errorf("a %T of %g sentences, want an automaton of 110", s.language, s.size)
	}
}

func TestRestoreIsExact(t *testing.T) {
	forms := map[reflect.Type]int{}
	for seed := range uint64(300) {
		params := Params{Nonterminals: 7, Suffixes: seed%2 == 0, MinLanguage: new(30), InventLength: []int{1, 5}}
		if seed%3 == 0 {
			params.MaxLength = new(14)
			params.MaxSteps = new(7)
		}
		s := teach(t, params, letters, seed, randomCorpus(random.New(seed))...)
		twin := restore(t, params, s.Describe())
		forms[reflect.TypeOf(s.language)]++
		if twin.Describe() != s.Describe() || twin.size != s.size {
			t.Fatalf("seed %d: restored\n%s\nas\n%s", seed, s.Describe(), twin.Describe())
		}
		said := speak(t, twin, seed, 50)
		for i, u := range speak(t, s, seed, 50) {
			if u.Form != said[i].Form || !accepts(twin, string(u.Form)) {
				t.Fatalf("seed %d: the original says %q, and its twin %q", seed, u.Form, said[i].Form)
			}
		}
	}
	if len(forms) != 2 {
		t.Errorf("tried only %v", forms)
	}
}

func TestDefaultsLastOnProse(t *testing.T) {
	l := testkit.Must(Plugin.Open(learners.Setup{}))
	heard := utterances(prose(1, 3000)...)
	for generation := range uint64(6) {
		s := testkit.Must(l.Learn(t.Context(), heard, random.New(generation))).(*speaker)
		for _, u := range heard {
			if !accepts(s, string(u.Form)) {
				t.Fatalf("generation %d rejects %q, which it heard", generation, u.Form)
			}
		}
		if generation == 0 && restore(t, Params{}, s.Describe()).size != s.size {
			t.Error("the description lost something")
		}
		heard = speak(t, s, generation, 3000)
	}
}

func TestNothingHeard(t *testing.T) {
	s := teach(t, Params{Nonterminals: 7}, nil, 0, "", "")
	s = restore(t, Params{}, s.Describe())
	said := speak(t, s, 0, 1)[0].Form
	if said != "" || accepts(s, "") || accepts(s, "a") || s.Entropy() != 0 || s.Measure("rules") != 0 {
		t.Errorf("said %q, from %s", said, s.Describe())
	}
}

func TestScoresAndMeasures(t *testing.T) {
	s := restore(t, Params{}, "S -> A A | 'a' 'b'\nA -> 'a' | 'b'\nA -> 'a'")
	verdicts := make([]learners.Verdict, 2)
	_ = s.Judge(utterances("a b", "a"), verdicts)
	got := []float64{
		verdicts[0].LogProb, verdicts[1].LogProb, s.Entropy(),
		s.Measure("rules"), s.Measure("grammar_size"), s.Measure("language_size"),
	}
	want := []float64{-math.Log(4), math.Inf(-1), 2, 4, 10, 4}
	if !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestACopiedMemoIsNotBelieved(t *testing.T) {
	s := teach(t, Params{Nonterminals: 7}, nil, 0, "a b", "c")
	for _, u := range speak(t, s, 0, 10) {
		edited := *u
		edited.Form = "c"
		if !s.language.Contains(&edited) {
			t.Fatalf("took %q for %q", edited.Form, u.Form)
		}
	}
}

func TestAStateGivesTheAlphabet(t *testing.T) {
	params := []byte(`{"min_language": 4, "invent_length": [2, 2]}`)
	l := testkit.Must(Plugin.Open(learners.Setup{State: "S -> 'x' 'y'", Params: params}))
	s := testkit.Must(l.Learn(t.Context(), nil, random.New(0))).(*speaker)
	got := slowForm(s.rules).language(grammar.Widest)
	if !slices.Equal(got, []string{"x x", "x y", "y x", "y y"}) {
		t.Errorf("invented %q", got)
	}
}

func TestRefusals(t *testing.T) {
	for _, c := range []struct{ params, state, want string }{
		{
			`{"min_language": 21, "invent_length": [1, 2]}`, "",
			"min_language: 21 is out of reach: the founders' 4 tokens make only 20",
		},
		{`{"min_language": 17, "max_length": 2}`, "", "make only 16 strings of length 2 to 2"},
		{`{"min_language": 9000, "invent_length": [1, 9000]}`, "", "min_language: 9000 sentences of up to 9000 tokens"},
		{`{"min_language": 2, "invent_length": [3, 2]}`, "", "invent_length: [3 2] must be"},
		{`{"min_language": 2, "invent_length": [3, 9], "max_length": 6}`, "", "invent_length: 9 is above max_length"},
		{`{"invent_length": [3, 6]}`, "", "invent_length: nothing is invented"},
		{`{}`, "S -> S 'a' | 'a'", "max_length: is needed"},
		{`{}`, "S -> 'a'\nS -> 'a' S 'b'", "state:2: S -> 'a' S 'b': the inducer's rules are"},
		{`{}`, "S -> A\nA -> 'a'", "state:1: S -> A: the inducer's rules are"},
		{`{}`, "S -> S 'a' S", "the inducer's rules are"},
		{`{}`, "S -> 'a' |", "the inducer's rules are"},
		{`{}`, "S -> a b", "a has no rule"},
		{`{}`, "S -> 'a' [1.0]", "no probabilities"},
		{`{}`, "%start T\nS -> 'a'", "T has no rule"},
		{`{}`, "# max_steps: many\nS -> 'a'", "needs a whole number"},
		{`{}`, "0", "state:1"},
	} {
		_, err := Plugin.Open(learners.Setup{Params: json.RawMessage(c.params), Tokens: letters, State: c.state})
		if err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s, %q: got %v, want %q", c.params, c.state, err, c.want)
		}
	}
}

func TestALanguagePastTheBoundsNamesWhatToLower(t *testing.T) {
	for want, text := range map[error]string{
		automaton.ErrTooManySentences: "# max_length: 600\nS -> 'a' | S 'a' | S 'b'",
		automaton.ErrTooMuchWork:      "# max_length: 10000\nS -> 'a' | S S",
	} {
		_, err := testkit.Must(open(Params{}, learners.Setup{})).(*learner).Restore(text, nil)
		if !errors.Is(err, want) || !strings.Contains(err.Error(), "max_length below") {
			t.Errorf("got %v, want %v", err, want)
		}
	}
}

func TestLearningStopsWhenCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, err := testkit.Must(Plugin.Open(learners.Setup{})).Learn(ctx, utterances("a"), random.New(0))
	if !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
