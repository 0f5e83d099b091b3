package kirby

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"
	"testing"

	"patois/internal/testkit"
	"patois/learners"
	"patois/learners/language"
	"patois/learners/random"
)

func poolOf(slots int, sizes ...int) learners.Pool {
	setup := learners.Setup{Tokens: strings.Split("abcdefghijklmnopqrstuvwxyz", ""), Meanings: spaceOf(sizes...)}
	return testkit.Must(learners.NewPool(Plugin, setup, slots))
}

func from(slot uint32, n int, seed uint64) learners.Speech {
	return learners.Speech{Counts: []uint32{uint32(n)}, Speakers: []uint32{slot}, Seeds: []uint64{seed}}
}

func given(all ...*language.Utterance) learners.Speech {
	return learners.Speech{Counts: []uint32{uint32(len(all))}, Given: all}
}

func teach(t testing.TB, pool learners.Pool, slot uint32, seed uint64, heard learners.Speech) {
	lessons := learners.Lessons{Into: []uint32{slot}, Seeds: []uint64{seed}, Heard: heard}
	testkit.Must(0, pool.Learn(t.Context(), lessons))
}

// chain leaves in slot 0 the last of a chain whose founder heard nothing.
func chain(t testing.TB, pool learners.Pool, seed uint64, pairs, generations int) {
	rng := random.New(seed)
	heard := given()
	for range generations + 1 {
		teach(t, pool, 0, rng.Uint64(), heard)
		heard = from(0, pairs, rng.Uint64())
	}
}

// speakerFacts is hashed as it prints, so its fields must stay as they are.
type speakerFacts struct {
	Names            []string
	NameOf           []uint32
	Descriptions     []string
	Entropies        []float64
	Curves, Measures [][]float64
}

func facts(t testing.TB, pool learners.Pool, slot uint32) speakerFacts {
	wanted := append([]learners.Fact{{Ability: learners.Describe}}, learners.MeasureFacts(Plugin.Measures...)...)
	values := testkit.Must(pool.Inspect(t.Context(), []uint32{slot}, wanted...))
	all := speakerFacts{Descriptions: values[0].Texts}
	for _, measure := range values[1:] {
		all.Measures = append(all.Measures, measure.NumberOf)
	}
	return all
}

// The ranges are about four standard errors around the means of many more chains.
func TestCompositionNeedsABottleneck(t *testing.T) {
	const chains = 20
	for _, test := range []struct {
		pairs, generations int
		least, most        float64
	}{{50, 0, 25, 29}, {50, 100, 10.5, 12.5}, {25, 30, 10.5, 13}, {500, 30, 17, 27}} {
		pool := poolOf(1, 5, 5)
		rules := 0.0
		for seed := range uint64(chains) {
			chain(t, pool, seed, test.pairs, test.generations)
			rules += facts(t, pool, 0).Measures[0][0] / chains
		}
		if rules < test.least || rules > test.most {
			t.Errorf("%+v: the mean number of rules is %.1f", test, rules)
		}
	}
}

// behaviour is everything that a speaker shows, with slot 2 as another speaker to listen to.
func behaviour(t *testing.T, pool learners.Pool, slot uint32) string {
	text := fmt.Sprint(facts(t, pool, slot))
	own := testkit.Must(pool.Speak(t.Context(), from(slot, 30, 1)))
	others := testkit.Must(pool.Speak(t.Context(), from(2, 30, 1)))
	items := slices.Concat(own, others)
	for _, question := range []learners.Ability{learners.Interpret, learners.Produce} {
		speakers := slices.Repeat([]uint32{slot}, len(items))
		text += fmt.Sprint(testkit.Must(pool.Ask(t.Context(), question, speakers, items)))
	}
	hearing := learners.Hearing{Speech: given(items...), Hearers: []uint32{slot}}
	accepted := testkit.Must(pool.Judge(t.Context(), hearing)).Accepted
	if slices.Contains(accepted[:30], 0) {
		t.Errorf("a speaker rejected itself: %s", text)
	}
	return text + fmt.Sprintf("%d", accepted)
}

func TestRestoreAndVersion(t *testing.T) {
	golden := map[string]string{"1": "10f238b50d0f1143"}
	hash := sha256.New()
	for seed := range uint64(30) {
		pool := poolOf(3, [][]int{{6}, {5, 5}, {3, 4, 3}}[seed%3]...)
		chain(t, pool, seed, 15, int(seed/3))
		teach(t, pool, 2, 1, from(0, 10, 1))
		testkit.Must(0, pool.Restore(t.Context(), []uint32{1}, facts(t, pool, 0).Descriptions, []uint64{7}))
		original := behaviour(t, pool, 0)
		restored := behaviour(t, pool, 1)
		if original != restored {
			t.Fatalf("restored, %s became %s", original, restored)
		}
		fmt.Fprint(hash, original)
	}
	got := fmt.Sprintf("%.8x", hash.Sum(nil))
	if got != golden[Plugin.Version] {
		t.Errorf("results changed: raise Version, and record %s for it", got)
	}
}

func TestHearingAndExplaining(t *testing.T) {
	pool := poolOf(1, 2, 2)
	heard := []*language.Utterance{{Meaning: "a0 b0", Form: "P X"}, {Meaning: "a0 b1", Form: "P Y"}, {Meaning: "a1 b1"}}
	teach(t, pool, 0, 3, given(heard...))
	learned := facts(t, pool, 0)
	got := fmt.Sprint(learned.Measures)
	if got != "[[5] [0.5]]" {
		t.Errorf("rules and expressible are %s in\n%s", got, learned.Descriptions[0])
	}
	steps := testkit.Must(pool.Explain(t.Context(), heard, 3))
	inventions := strings.Count(steps, "invent:")
	chunks := strings.Count(steps, "chunk:")
	if !strings.HasSuffix(steps, learned.Descriptions[0]) || inventions != 1 || chunks != 2 {
		t.Errorf("the explanation is\n%s", steps)
	}
	items := append(heard, &language.Utterance{Form: "P X"}, &language.Utterance{Meaning: "a0 b1", Form: "P X"},
		&language.Utterance{Meaning: "a0", Form: "P"}, &language.Utterance{Form: "new"}, &language.Utterance{})
	hearing := learners.Hearing{Speech: given(items...), Hearers: []uint32{0}}
	accepted := testkit.Must(pool.Judge(t.Context(), hearing)).Accepted
	if fmt.Sprintf("%d", accepted) != "[1 1 0 1 0 0 0 0]" {
		t.Errorf("accepted %v", accepted)
	}
	_, err := pool.Explain(t.Context(), items, 1)
	if !strings.Contains(fmt.Sprint(err), "a meaning here has 2 features") {
		t.Errorf("a form without a meaning gave %v", err)
	}
}

func TestAStateGivesTheAlphabet(t *testing.T) {
	for state, letter := range map[string]string{"S -> 'a0' => 'q'": "q", "S -> 'a0' => 'q'\nAlphabet -> 'z'": "z"} {
		setup := learners.Setup{Params: []byte(`{"invent_length":[2,2]}`), Meanings: spaceOf(2), State: state}
		pool := testkit.Must(learners.NewPool(Plugin, setup, 1))
		testkit.Must(0, pool.Restore(t.Context(), []uint32{0}, []string{state}, []uint64{1}))
		speech := from(0, 3, 1)
		speech.Meanings = []language.Phrase{"a0", "a1", "unknown"}
		said := testkit.Must(pool.Speak(t.Context(), speech))
		got := fmt.Sprint(*said[0], *said[1], *said[2], facts(t, pool, 0).Measures[1])
		if got != fmt.Sprintf("{q a0 <nil>} {%s %[1]s a1 <nil>} { unknown <nil>} [0.5]", letter) {
			t.Errorf("%q gave %s", state, got)
		}
	}
}

func TestBadSetups(t *testing.T) {
	space, word := spaceOf(2, 2), "\nA -> 'a0' => 'x'"
	for want, setup := range map[string]learners.Setup{
		"invent_length: must be":          {Params: []byte(`{"invent_length":[3,2]}`)},
		"kirby needs a meaning space":     {},
		"kirby takes at most 10000":       {Meanings: spaceOf(101, 100)},
		"kirby needs a value for every":   {Meanings: []language.Phrase{"a b", "a"}},
		"kirby needs an alphabet":         {Meanings: space},
		"state:1: a rule for S has":       {Meanings: space, State: "S -> 'a0' => 'x'"},
		"state:1: a word is":              {Meanings: space, State: "A -> 'a0' => B"},
		"state:1: B has no words":         {Meanings: space, State: "S -> A B => A B" + word},
		"state:1: A stands for two":       {Meanings: space, State: "S -> A A => A A" + word},
		"state:1: each category must":     {Meanings: space, State: "S -> A 'b0' => A A" + word},
		"state:2: no rule for S uses A":   {Meanings: space, State: word},
		"state:1: expected a nonterminal": {Meanings: space, State: "?"},
	} {
		_, err := Plugin.Open(setup)
		if !strings.HasPrefix(fmt.Sprint(err), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func BenchmarkChain(b *testing.B) {
	for pairs, sizes := range map[int][]int{50: {5, 5}, 500: {10, 10, 10}, 2000: {100, 100}} {
		b.Run(fmt.Sprint(sizes), func(b *testing.B) {
			pool := poolOf(1, sizes...)
			for b.Loop() {
				chain(b, pool, 1, pairs, 10)
			}
		})
	}
}
