package finiteug

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat/distuv"

	"patois/internal/testkit"
	"patois/learners"
	"patois/learners/language"
	"patois/learners/random"
)

func TestMemorylessMatchesItsClosedForm(t *testing.T) {
	const children = 40_000
	for _, c := range []struct {
		n, b int
		a    float64
	}{{10, 0, .5}, {10, 1, .5}, {10, 30, .5}, {10, 50, .5}, {2, 3, .3}, {100, 347, .5}, {65, 70, .125}} {
		params := fmt.Sprintf(`{"family": {"symmetric": {"grammars": %d, "similarity": %v}}}`, c.n, c.a)
		pool := openPool(t, params, children)
		n := float64(c.n)
		last := strconv.Itoa(c.n - 1)
		q := 1 - (1-1/n)*math.Pow(1-(1-c.a)/(n-1), float64(c.b))
		for _, teacher := range []string{"0", last} {
			for name, share := range pool.teach(teacher, children, c.b) {
				want := (1 - q) / (n - 1)
				if name == teacher {
					want = q
				}
				wantShare(t, fmt.Sprintf("%v, %s to %s", c, teacher, name), share, want, children, 1e-4)
			}
		}
	}
}

func TestBatchMatchesItsClosedFormOnRandomLanguages(t *testing.T) {
	const teachers, children = 10, 2000
	for _, c := range []struct{ n, b int }{{10, 4}, {10, 5}, {100, 8}, {1000, 12}} {
		params := fmt.Sprintf(`{"algorithm": "batch", "family": {"random": {"grammars": %d}}}`, c.n)
		pool := openPool(t, params, children)
		fitsAll := math.Pow(.5, float64(c.b))
		got := 0.0
		for g := range teachers {
			teacher := strconv.Itoa(g * (c.n - 1) / (teachers - 1))
			got += pool.teach(teacher, children, c.b)[teacher] / teachers
		}
		want := (1 - math.Pow(1-fitsAll, float64(c.n))) / (float64(c.n) * fitsAll)
		wantShare(t, fmt.Sprint(c), got, want, teachers*children, .003) // the pool is finite
	}
}

func TestBatchAndEnumerateFallBackOnTheBestFit(t *testing.T) {
	const children = 4000
	heard := []language.Phrase{"c e", "a", "b", "unknown", ""} // each language accepts two
	pool := openPool(t, `{"algorithm": "batch", "family": {"table": "nested.tsv"}}`, children)
	for name, share := range pool.tell(children, heard...) {
		wantShare(t, name, share, 1.0/3, children, 0)
	}
	gold := openPool(t, `{"algorithm": "enumerate", "family": {"table": "nested.tsv"}}`, 1)
	if gold.tell(1, heard...)["big"] != 1 || gold.tell(1, append(heard, "c e")...)["other"] != 1 {
		t.Error("enumerate did not take the first of the best")
	}
}

func TestEnumerateNeverLeavesASuperset(t *testing.T) {
	for files, want := range map[string]string{
		`"star.cfg", "dir/two.cfg"`: "star",
		`"dir/two.cfg", "star.cfg"`: "two",
	} {
		pool := openPool(t, `{"algorithm": "enumerate", "family": {"grammars": ["pairs.cfg", `+files+`]}}`, 4)
		if got := pool.teach("two", 4, 1000); got[want] != 1 {
			t.Errorf("%s: children of two have %v", files, got)
		}
		if got := pool.teach("star", 4, 1000); got["star"] != 1 {
			t.Errorf("%s: children of star have %v", files, got)
		}
	}
}

func TestTriggerMatchesItsMarkovChain(t *testing.T) {
	const children = 20_000
	pool := openPool(t, `{"algorithm": "trigger", "family": {"gibson-wexler": {}}}`, children)
	for g, q := range []float64{.9995, 1, .6635, .9999, .6333, 1, .6949, 1} {
		var teachers [8]float64
		teachers[g] = 1
		name := "L" + strconv.Itoa(g+1)
		exact := triggered(teachers)
		if math.Abs(exact[g]-q) > 5e-5 {
			t.Errorf("the chain gives %s %.5f, not %v", name, exact[g], q)
		}
		shares := pool.teach(name, children, 128)
		for h, want := range exact {
			wantShare(t, fmt.Sprint(name, " to L", h+1), shares["L"+strconv.Itoa(h+1)], want, children, 1e-4)
		}
	}
}

func TestTriggeringPopulationsDriftToVerbSecond(t *testing.T) {
	for start, ends := range map[int]map[int]float64{
		1: {2: .860, 6: .094}, 3: {6: .528, 8: .429}, 5: {2: .995}, 7: {2: .534, 4: .430},
	} {
		var shares [8]float64
		shares[start-1] = 1
		for range 30 {
			shares = triggered(shares)
		}
		for end, want := range ends {
			if math.Abs(shares[end-1]-want) > 5e-4 {
				t.Errorf("L%d ends with %.4f on L%d, not %v", start, shares[end-1], end, want)
			}
		}
	}
}

// triggered follows the trigger learner's Markov chain through 128 sentences from a population.
func triggered(teachers [8]float64) (shares [8]float64) {
	f := testkit.Must(readTable("gibson-wexler.tsv", gibsonWexler, TableOptions{}))
	var moves [8][8]float64
	for setting := range uint64(8) {
		from := f.space.grammar(setting)
		for s := range f.chances.classes(0) {
			for parameter := range 3 {
				to := f.space.grammar(setting ^ 1<<parameter)
				if s.fits(from) || !s.fits(to) {
					to = from
				}
				for teacher, share := range teachers {
					moves[from][to] += share * f.chances.chance(grammar(teacher), s) / 3
				}
			}
		}
		shares[from] = 1.0 / 8
	}
	for range 128 {
		var next [8]float64
		for from := range moves {
			floats.AddScaled(next[:], shares[from], moves[from][:])
		}
		floats.ScaleTo(shares[:], 1/floats.Sum(next[:]), next[:])
	}
	return shares
}

// With one parameter shown, a wrong one is put right when it is both shown and flipped.
func TestTriggerOnThirtyParameters(t *testing.T) {
	const children, sentences, teacher = 2000, 600, "p101100111000101100111000101100"
	pool := openPool(t, `{"algorithm": "trigger", "family": {"parametric": {"parameters": 30}}}`, children)
	wrong := 0.0
	for name, share := range pool.teach(teacher, children, sentences) {
		for i := range name {
			if name[i] != teacher[i] {
				wrong += share / 30
			}
		}
	}
	wantShare(t, "wrong parameters", wrong, .5*math.Pow(1-1.0/900, sentences), 30*children, 0)
}

// A lone parameter moves towards the teacher's value whether it is rewarded or penalised.
func TestVariationalMovesByLinearRewardAndPenalty(t *testing.T) {
	alone := openPool(t, `{"algorithm": "variational", "rate": 0.1, "family": {"parametric": {"parameters": 1}}}`, 1)
	alone.teach("p1", 1, 10)
	text := alone.describe(1)
	got := testkit.Must(strconv.ParseFloat(strings.Fields(text)[1], 64))
	if want := 1 - .5*math.Pow(.9, 10); math.Abs(got-want) > 1e-12 {
		t.Errorf("got %v, want %v", got, want)
	}
	several := openPool(t, `{"algorithm": "variational", "family": {"parametric": {"parameters": 4, "shown": 1}}}`, 100)
	if got := several.teach("p0110", 100, 5000)["p0110"]; got < .9 {
		t.Errorf("only %v acquired the teacher's grammar", got)
	}
}

func TestBayesFollowsThePosterior(t *testing.T) {
	const children = 40_000
	chances := map[language.Phrase][3]float64{"a": {.25, .5, 0}, "b": {.25, .5, .5}, "c e": {0, 0, .5}}
	for _, heard := range [][]language.Phrase{{}, {"a", "b"}, {"a", "c e", "b"}, {"a", "c e", "c e"}} {
		for _, noise := range []float64{0, .2} {
			posterior, total := []float64{5, 2, 1}, 0.0
			for g := range posterior {
				for _, form := range heard {
					p, slip := chances[form], max(noise, 1e-12)
					posterior[g] *= (1-slip)*p[g] + slip*(p[0]+p[1]+p[2])/3
				}
				total += posterior[g]
			}
			params := fmt.Sprintf(
				`{"algorithm": "bayes", "prior": [5, 2, 1], "noise": %v, "family": {"table": "nested.tsv"}}`, noise)
			shares := openPool(t, params, children).tell(children, heard...)
			for g, name := range []string{"big", "small", "other"} {
				wantShare(t, fmt.Sprint(heard, noise, name), shares[name], posterior[g]/total, children, 0)
			}
		}
	}
	maximum := openPool(t, `{"algorithm": "bayes", "choice": "maximum", "family": {"table": "nested.tsv"}}`, children)
	shares := maximum.tell(children, "b")
	wantShare(t, "a tie", shares["small"], .5, children, 0)
	wantShare(t, "the superset", shares["big"], 0, children, 0)
}

func TestAChainOfSamplersReachesThePrior(t *testing.T) {
	const chains, generations = 2000, 60
	const params = `{"algorithm": "bayes", "prior": [1, 3, 6], "noise": 0.3, "family": {"table": "nested.tsv"}}`
	pool := openPool(t, params, 2*chains)
	var shares map[string]float64
	pool.restore(0, "big")
	parents := make([]learners.Slot, chains)
	for generation := range uint64(generations) {
		l := lessons(chains, 3, generation)
		for i := range l.Into {
			l.Into[i] += learners.Slot(generation % 2 * chains)
		}
		l.Heard.Speakers, parents = parents, l.Into
		shares = pool.shares(l)
	}
	chi := 0.0
	for name, prior := range map[string]float64{"big": .1, "small": .3, "other": .6} {
		chi += chains * (shares[name] - prior) * (shares[name] - prior) / prior
	}
	p := distuv.ChiSquared{K: 2}.Survival(chi)
	if p < .001 {
		t.Errorf("shares %v: chi-square %.1f, p = %.2g", shares, chi, p)
	}
}

func TestSmallDrawsAreIndependent(t *testing.T) {
	const words = 200_000
	d := newSmallDraws(7)
	rng := random.New(1)
	counts := map[[2]uint64]float64{}
	for range words {
		var pair [2]uint64
		word := rng.Uint64()
		for range d.perWord {
			pair[0] = pair[1]
			pair[1], word = d.next(word)
		}
		counts[pair] += 1.0 / words
	}
	for i := range uint64(49) {
		wantShare(t, "the last two draws", counts[[2]uint64{i / 7, i % 7}], 1.0/49, words, 0)
	}
}

// BenchmarkChild times one child's hearing and learning.
func BenchmarkChild(b *testing.B) {
	const children = 1000
	for _, c := range [][2]string{
		{"memoryless", `"symmetric": {}`}, {"memoryless", `"symmetric": {"grammars": 1000}`},
		{"memoryless", `"random": {"grammars": 1000}`}, {"batch", `"random": {"grammars": 1000}`},
		{"bayes", `"random": {"grammars": 1000}`}, {"trigger", `"gibson-wexler": {}`},
		{"trigger", `"parametric": {"parameters": 30, "shown": 3}`},
		{"variational", `"parametric": {"parameters": 30}`},
		{"batch", `"grammars": ["star.cfg", "pairs.cfg"]`},
	} {
		b.Run(c[0]+c[1], func(b *testing.B) {
			pool := openPool(b, fmt.Sprintf(`{"algorithm": %q, "family": {%s}}`, c[0], c[1]), children)
			l := lessons(children, 50, 1)
			pool.restore(0, "0")
			for b.Loop() {
				pool.check(pool.Learn(b.Context(), l))
			}
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*children), "ns/child")
		})
	}
}
