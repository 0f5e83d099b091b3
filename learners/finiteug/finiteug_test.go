package finiteug

import (
	"crypto/sha256"
	"fmt"
	"math"
	"runtime"
	"slices"
	"strings"
	"testing"

	"patois/internal/testkit"
	"patois/learners"
	"patois/learners/language"
)

// pairings returns the params of every family with every algorithm that it takes.
func pairings(t *testing.T) (all []string) {
	for _, family := range []string{
		`"symmetric": {"grammars": 70}`, `"random": {"grammars": 130, "pool": 40}`, `"gibson-wexler": {}`,
		`"parametric": {"parameters": 2}`, `"parametric": {"parameters": 8, "shown": 2}`,
		`"parametric": {"parameters": 62}`,
		`"table": "nested.tsv"`, `"grammars": ["star.cfg", "dir/two.cfg", "pairs.cfg"]`,
	} {
		for _, algorithm := range []string{
			`"memoryless"`, `"batch"`, `"enumerate"`, `"trigger"`, `"variational"`, `"bayes"`, `"bayes", "noise": 0.1`,
		} {
			params := `{"algorithm": ` + algorithm + `, "family": {` + family + `}}`
			if _, err := Plugin.Open(setupOf(params)); err == nil {
				all = append(all, params)
			}
		}
	}
	if len(all) != 42 {
		t.Fatalf("%d pairings open", len(all))
	}
	return all
}

// furtherPairings have a table with gaps, or track their children.
var furtherPairings = []string{
	`{"algorithm": "trigger", "family": {"table": "gaps.tsv"}}`,
	`{"algorithm": "variational", "family": {"table": "gaps.tsv"}}`,
	`{"algorithm": "variational", "rate": 1, "track": true, "family": {"table": "gaps.tsv"}}`,
	`{"algorithm": "memoryless", "track": true, "family": {"table": "gaps.tsv"}}`,
}

// behaviour is all that can be seen of a speaker.
func (p testPool) behaviour(slot learners.Slot, heard []*language.Utterance) string {
	wanted := []learners.Fact{{Ability: learners.Name}, {Ability: learners.Describe}}
	if !slices.Contains(p.Traits().Lacks, learners.Entropy) {
		wanted = append(wanted, learners.Fact{Ability: learners.Entropy})
	}
	facts := testkit.Must(p.Inspect(p.t.Context(), []learners.Slot{slot}, wanted...))
	entropies := facts[len(facts)-1].NumberOf
	return fmt.Sprint(facts[0].Texts, facts[1].Texts, formsOf(p.say(slot, 30))) +
		fmt.Sprintf("%.9f %v %.9f", entropies, p.judge(slot, heard).Accepted, p.judge(slot, heard).LogProbs)
}

func TestMemosAndRestoringChangeNothing(t *testing.T) {
	for _, params := range append(pairings(t), furtherPairings...) {
		pool := openPool(t, params, 2)
		pool.restore(0, "any")
		said := append(pool.say(0, 6), utterances("", "unknown", "p1=1 p1=1")...)
		bare := utterances(formsOf(said)...)
		pool.check(pool.Learn(t.Context(), learners.Lessons{
			Into: []learners.Slot{1, 2}, Seeds: []uint64{3, 3},
			Heard: learners.Speech{Counts: []uint32{9, 9}, Given: slices.Concat(said, bare)},
		}))
		want := pool.behaviour(1, said)
		if got := pool.behaviour(2, bare); got != want {
			t.Errorf("%s: without memos\n%s\n%s", params, got, want)
		}
		pool.restore(2, pool.describe(1))
		if got := pool.behaviour(2, said); got != want {
			t.Errorf("%s: restored\n%s\n%s", params, got, want)
		}
		verdicts := pool.judge(1, said[6:])
		if slices.Max(verdicts.Accepted) != 0 || !math.IsInf(slices.Max(verdicts.LogProbs), -1) {
			t.Errorf("%s: nonsense has the verdicts %v", params, verdicts)
		}
	}
}

func TestScoresAndEntropyAreThoseOfSpeech(t *testing.T) {
	const samples = 20_000
	for _, params := range append(pairings(t), furtherPairings...) {
		if strings.Contains(params, ".cfg") {
			continue
		}
		pool := openPool(t, params, 1)
		pool.teach("1", 1, 40)
		said := pool.say(1, samples)
		shares := map[language.Phrase]float64{}
		chances := map[language.Phrase]float64{}
		var mean, squares float64
		for i, logProb := range pool.judge(1, said).LogProbs {
			shares[said[i].Form] += 1.0 / samples
			chances[said[i].Form] = math.Exp(logProb)
			bits := -logProb / math.Ln2
			mean += bits / samples
			squares += bits * bits / samples
		}
		for form, share := range shares {
			wantShare(t, params+string(form), share, chances[form], samples, 5.0/samples)
		}
		facts := testkit.Must(pool.Inspect(t.Context(), []learners.Slot{1}, learners.Fact{Ability: learners.Entropy}))
		entropy := facts[0].Number(0)
		if math.Abs(entropy-mean) > 4*math.Sqrt(max(squares-mean*mean, 0)/samples)+1e-9 {
			t.Errorf("%s: entropy %v, and mean surprise %v", params, entropy, mean)
		}
	}
}

func TestGrammarFilesClaimNoProbabilities(t *testing.T) {
	files := openPool(t, `{"family": {"grammars": ["star.cfg", "dir/two.cfg", "pairs.cfg"]}}`, 0)
	symmetric := openPool(t, `{}`, 0)
	for _, ability := range []learners.Ability{learners.Scores, learners.Entropy} {
		if !slices.Contains(files.Traits().Lacks, ability) || slices.Contains(symmetric.Traits().Lacks, ability) {
			t.Errorf("grammar files, and they alone, should lack %s", ability)
		}
	}
}

func TestHowAPathIsSpeltChangesNothing(t *testing.T) {
	plain := openPool(t, `{"family": {"grammars": ["star.cfg", "dir/two.cfg"]}}`, 20)
	setup := setupOf(`{"family": {"grammars": ["./star.cfg", "./dir/two.cfg"]}}`)
	setup.Files = map[string][]byte{"./star.cfg": testFiles["star.cfg"], "./dir/two.cfg": testFiles["dir/two.cfg"]}
	dotted := testPool{testkit.Must(learners.NewPool(Plugin, setup, 21)), t}
	for _, pool := range []testPool{plain, dotted} {
		names := pool.Traits().Candidates
		if !slices.Equal(names, []string{"star", "two"}) {
			t.Errorf("the languages are named %q", names)
		}
		pool.teach("two", 20, 3)
	}
	heard := utterances("a", "a a a", "b")
	for slot := range learners.Slot(21) {
		got := dotted.behaviour(slot, heard)
		want := plain.behaviour(slot, heard)
		if got != want {
			t.Errorf("agent %d: got %s, want %s", slot, got, want)
		}
	}
}

func TestAParametricSentenceFitsTheGrammarsThatAgree(t *testing.T) {
	pool := openPool(t, `{"family": {"parametric": {"parameters": 9, "shown": 3}}}`, 1)
	pool.restore(0, "p011010011")
	said := pool.say(0, 300)
	for g, name := range pool.Traits().Candidates {
		pool.restore(1, fmt.Sprint(g))
		for i, accepted := range pool.judge(1, said).Accepted {
			agrees := true
			for word := range said[i].Form.All() {
				agrees = agrees && name[word[1]-'0'] == word[3]
			}
			if agrees != (accepted == 1) {
				t.Fatalf("%s judges %q as %d", name, said[i].Form, accepted)
			}
		}
	}
}

func TestAnyIsUniform(t *testing.T) {
	const agents = 8000
	pool := openPool(t, `{"family": {"gibson-wexler": {}}}`, agents)
	l := lessons(agents, 0, 1)
	pool.check(pool.Restore(t.Context(), l.Into, slices.Repeat([]string{"any"}, agents), l.Seeds))
	var shares [8]float64
	for _, n := range testkit.Must(pool.Inspect(t.Context(), l.Into, learners.Fact{Ability: learners.Name}))[0].TextOf {
		shares[n] += 1.0 / agents
	}
	for _, share := range shares {
		wantShare(t, "a grammar", share, 1.0/8, agents, 0)
	}
}

func TestTraits(t *testing.T) {
	traits := func(setup learners.Setup) learners.Traits {
		return testkit.Must(learners.NewPool(Plugin, setup, 0)).Traits()
	}
	if got := traits(learners.Setup{Tokens: []string{"c0"}}); len(got.Candidates) != 10 || len(got.Notes) != 1 ||
		!strings.Contains(got.Notes[0], "head start: it was given its 10 candidate") {
		t.Errorf("with a source: %v", got)
	}
	if got := traits(learners.Setup{Tokens: []string{"cat"}}).Notes; len(got) != 2 {
		t.Errorf("with a foreign source: %v", got)
	}
	if got := traits(learners.Setup{State: "0"}).Notes; got != nil {
		t.Errorf("when restored: %v", got)
	}
	if got := traits(setupOf(`{"family": {"parametric": {"parameters": 13}}}`)).Candidates; got != nil {
		t.Errorf("listed %d grammars", len(got))
	}
}

func TestRefusals(t *testing.T) {
	for params, want := range map[string]string{
		`{"algorithm": "trigger"}`: "algorithm: trigger sets binary parameters",

		`{"algorithm": "variational", "family": {"table": "nested.tsv"}}`:           "this family has none",
		`{"algorithm": "batch", "family": {"parametric": {"parameters": 30}}}`:      "weighs every grammar",
		`{"algorithm": "bayes", "family": {"grammars": ["star.cfg", "pairs.cfg"]}}`: "needs the probability",
		`{"algorithm": "bayes", "prior": [1, 2]}`:                                   "prior: has 2 weights for 10",
		`{"noise": 0}`:   "noise: applies to bayes",
		`{"family": {}}`: "exactly one",
		`{"family": {"symmetric": {}, "random": {}}}`:                       "exactly one",
		`{"family": {"symmetric": {"similarity": 0.33, "size": 10}}}`:       "not a whole number",
		`{"family": {"random": {"grammars": 60000, "pool": 1000000}}}`:      "over the limit",
		`{"family": {"random": {"similarity": 0.0001, "pool": 2}}}`:         "drew no sentence",
		`{"family": {"parametric": {"parameters": 2, "shown": 3}}}`:         "cannot show 3 of 2",
		`{"family": {"grammars": ["star.cfg", "dir/two.cfg", "star.cfg"]}}`: `both be named "star"`,
	} {
		if _, err := Plugin.Open(setupOf(params)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", params, err, want)
		}
	}
	for _, state := range []string{"10", "-1", "L1", "probabilities: 0.5"} {
		if openPool(t, `{}`, 0).Restore(t.Context(), []learners.Slot{0}, []string{state}, []uint64{1}) == nil {
			t.Errorf("restored %q", state)
		}
	}
}

func TestLearningDoesNotAllocate(t *testing.T) {
	pool := openPool(t, `{}`, 1000)
	// After 500 sentences every child has its teacher's grammar, so the pool needs no new memory either.
	pool.restore(0, "0")
	allocations := func(l learners.Lessons) float64 {
		return testing.AllocsPerRun(5, func() { pool.check(pool.Learn(t.Context(), l)) })
	}
	one := allocations(lessons(1, 500, 1))
	thousand := allocations(lessons(1000, 500, 1))
	if thousand > one {
		t.Errorf("%v allocations for one child, and %v for a thousand", one, thousand)
	}
}

func TestThirtyParametersTakeTheMemoryOfThree(t *testing.T) {
	allocated := func(parameters int) float64 {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		params := fmt.Sprintf(`{"algorithm": "trigger", "family": {"parametric": {"parameters": %d}}}`, parameters)
		pool := openPool(t, params, 500)
		pool.teach("0", 500, 50)
		runtime.ReadMemStats(&after)
		return float64(after.TotalAlloc - before.TotalAlloc)
	}
	three := allocated(3)
	thirty := allocated(30)
	if thirty > 1.1*three {
		t.Errorf("%v bytes for 3 parameters, and %v for 30", three, thirty)
	}
}

func TestResultsMatchTheModelVersion(t *testing.T) {
	hash := sha256.New()
	for _, params := range append(pairings(t), `{}`) {
		pool := openPool(t, params, 20)
		pool.teach("1", 20, 7)
		for slot := range learners.Slot(21) {
			fmt.Fprint(hash, pool.behaviour(slot, pool.say(0, 5)))
		}
	}
	golden := map[string]string{"1": "bea532fafaa670f5"}
	if got := fmt.Sprintf("%.8x", hash.Sum(nil)); got != golden[Plugin.Version] {
		t.Errorf("results have changed: raise Info.Version, and record %q for it here", got)
	}
}
