package theory

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/diff/fd"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"patois/internal/testkit"
	"patois/learners/finiteug"
	"patois/learners/random"
)

func iterate(m Model, x []float64, generations int) []float64 {
	for range generations {
		x = m.Step(x)
	}
	return x
}

func TestExactThresholds(t *testing.T) {
	for _, c := range []struct {
		Symmetric
		q1, q2, q, dominant float64
	}{
		{Symmetric{10, .5, 0}, .835865, .925000, .9, .766071},
		{Symmetric{10, .5, 1}, .929411, .971875, .94, .666667},
		{Symmetric{100, .5, 0}, .829141, .990294, 1, 1},
	} {
		testkit.Near(t, "q1", c.Q1(), c.q1, 5e-7)
		testkit.Near(t, "q2", c.Q2(), c.q2, 5e-7)
		dominant, _, _ := c.Roots(c.q)
		testkit.Near(t, "X", dominant, c.dominant, 5e-7)
		m := testkit.Must(c.Model(c.q))
		testkit.Near(t, "X by the map", iterate(m, Only(0, c.N), 1000)[0], c.dominant, 5e-7)
		testkit.Near(t, "X by the equation", m.Integrate(Only(0, c.N), 300)[0], c.dominant, 5e-7)
	}
	testkit.Near(t, "q1 for large n", Symmetric{1e9, .3, 0}.Q1(), 2*math.Sqrt(.3)/(1+math.Sqrt(.3)), 1e-7)
}

func TestExactSampleSizes(t *testing.T) {
	want := map[string][]int{"memoryless": {30, 347, 3520}, "batch": {5, 8, 12}}
	for _, form := range finiteug.ClosedForms {
		for i, n := range []int{10, 100, 1000} {
			s := Symmetric{n, .5, 0}
			got := *s.SentencesToReach(s.Q1(), ClosedForm(form))
			if got != want[form.Algorithm][i] {
				t.Errorf("%s among %d: %d sentences", form.Algorithm, n, got)
			}
		}
	}
}

func TestTheSearchFindsTheSymmetricEquilibria(t *testing.T) {
	for _, s := range []Symmetric{{2, .2, 0}, {3, 0, 0}, {10, .5, 0}, {10, .5, 1}} {
		for _, q := range []float64{s.Q1() - .001, s.Q1() + .001, s.Q2() - .001, s.Q2() + .001} {
			found := testkit.Must(testkit.Must(s.Model(q)).Equilibria())
			count := func(first float64, stability Stability) (n int) {
				for _, e := range found {
					hasShare := slices.ContainsFunc(e.Shares, func(x float64) bool { return math.Abs(x-first) < 1e-8 })
					hasCoherence := math.Abs(e.Coherence-s.Coherence(first)) < 1e-8
					if hasShare && hasCoherence && e.Equation == stability && e.Map == stability {
						n++
					}
				}
				return n
			}
			stable := 0
			for _, b := range s.Branches(q) {
				want := map[string]int{"dominant": s.N, "saddle": s.N, "uniform": 1}[b.Name]
				got := count(b.Share, b.Stability)
				if got != want {
					t.Errorf("%v at q = %.4f: found %d like %v", s, q, got, b)
				}
				if b.Stability == Stable {
					stable += want
				}
			}
			notStable := func(e Equilibrium) bool { return e.Equation != Stable }
			if slices.IndexFunc(append(found, Equilibrium{}), notStable) != stable {
				t.Errorf("%v at q = %.4f: %.4v", s, q, found)
			}
		}
	}
}

func randomModel(n int, rng *random.Stream) Model {
	var a, q [][]float64
	for i := range n {
		a = append(a, make([]float64, n))
		q = append(q, make([]float64, n))
		for j := range n {
			a[i][j] = rng.Float64() * .7
			q[i][j] = rng.Float64() * .1 / float64(n)
		}
		a[i][i], q[i][i] = 1, 1
		q[i] = normalised(q[i])
	}
	return testkit.Must(NewModel(a, q, rng.Float64()))
}

func TestAnyModelFollowsTheDefinition(t *testing.T) {
	const n = 4
	rng := random.New(1)
	for range 10 {
		m := randomModel(n, rng)
		m.Speaking = .5 + rng.Float64()/8
		x := normalised([]float64{rng.Float64(), rng.Float64(), rng.Float64(), rng.Float64()})
		born := make([]float64, n)
		phi := 0.0
		for j := range n {
			f := m.Background
			for k := range n {
				f += x[k] * (m.Speaking*m.A.At(j, k) + (1-m.Speaking)*m.A.At(k, j))
			}
			phi += x[j] * f
			floats.AddScaled(born, x[j]*f, m.Q.RawRowView(j))
		}
		for i := range n {
			testkit.Near(t, "the map", m.Step(x)[i], born[i]/phi, 1e-14)
			testkit.Near(t, "the equation", (m.Integrate(x, 1e-6)[i]-x[i])/1e-6, born[i]-phi*x[i], 1e-5)
		}
		numerical := mat.NewDense(n-1, n-1, nil)
		fd.Jacobian(numerical, func(y, x []float64) {
			floats.SubTo(y, m.Step(append(slices.Clone(x), 1-floats.Sum(x)))[:n-1], x)
		}, x[:n-1], &fd.JacobianSettings{Formula: fd.Central})
		if !mat.EqualApprox(numerical, m.jacobian(x), 1e-7) {
			t.Errorf("the Jacobian is %v, not %v", m.jacobian(x), numerical)
		}
		end := iterate(m, x, 5000)
		if !slices.ContainsFunc(testkit.Must(m.Equilibria()), func(e Equilibrium) bool {
			return e.Map == Stable && floats.EqualApprox(e.Shares, end, 1e-6)
		}) {
			t.Errorf("the population ends at %v, which was not found stable", end)
		}
	}
}

// With equal fitness f, the equation is linear: x0 = 1/2 + e^(-2(1-q)ft)/2.
func TestIntegrationFollowsAnExactPath(t *testing.T) {
	m := testkit.Must(NewModel([][]float64{{1, 1}, {1, 1}}, [][]float64{{.2, .8}, {.8, .2}}, 2))
	testkit.Near(t, "x0", m.Integrate(Only(0, 2), .5)[0], .5+math.Exp(-2*.8*3*.5)/2, 1e-7)
}

func TestEdgeCases(t *testing.T) {
	stabilities := func(a, q [][]float64) (all string) {
		for _, e := range testkit.Must(testkit.Must(NewModel(a, q, 0)).Equilibria()) {
			all += fmt.Sprintf("%.2f %s %s; ", e.Shares, e.Equation, e.Map)
		}
		return all
	}
	same := [][]float64{{1, 0}, {0, 1}}
	swap := [][]float64{{0, 1}, {1, 0}}
	ones := [][]float64{{1, 1}, {1, 1}}
	zeros := [][]float64{{0, 0}, {0, 0}}
	for _, c := range [][2]string{
		{stabilities(same, swap), "[0.50 0.50] stable unstable; "},
		{
			stabilities(same, same),
			"[1.00 0.00] stable stable; [0.00 1.00] stable stable; [0.50 0.50] unstable unstable; ",
		},
		{stabilities([][]float64{{1}}, [][]float64{{1}}), "[1.00] stable stable; "},
	} {
		if c[0] != c[1] {
			t.Errorf("got %s, want %s", c[0], c[1])
		}
	}
	got := stabilities(ones, same)
	if strings.Contains(got, "stable") {
		t.Errorf("without selection or error: %s", got)
	}
	if got := stabilities(zeros, [][]float64{{.9, .1}, {.3, .7}}); got != "[0.75 0.25] stable stable; " {
		t.Errorf("when nobody is understood: %s", got)
	}
	for _, q := range [][][]float64{
		{{1}}, {{1, 0}, {1}}, {{1, 0}, {.5, .4}}, {{1, 0}, {2, -1}}, {{1, 0}, {math.NaN(), 1}},
	} {
		_, err := NewModel(same, q, 0)
		if err == nil {
			t.Errorf("took %v as Q", q)
		}
	}
}

func TestReadMatrix(t *testing.T) {
	read := func(text string) ([][]float64, error) {
		file := filepath.Join(t.TempDir(), "q.csv")
		if err := os.WriteFile(file, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		return readMatrix(file, readShares)
	}
	typed := testkit.Must(read("\ufeff# Q\r\n.75, 0.25 \r\n\r\n0\t1"))
	got := fmt.Sprint(typed)
	if got != "[[0.75 0.25] [0 1]]" {
		t.Errorf("read %s", got)
	}
	for text, want := range map[string]string{
		"":              "q.csv: a matrix has from 1",
		"a b\n1 0":      `q.csv:1: "a" is not a number`,
		"1 0\n0,5\t0,5": "q.csv:2: there are 4 numbers for 2 languages",
		"1 0\n\n.5 .6":  "q.csv:3: the numbers sum to 1.1",
	} {
		_, err := read(text)
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

func BenchmarkEquilibria(b *testing.B) {
	for _, n := range []int{10, maxSearched} {
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			m := testkit.Must(Symmetric{n, .5, 0}.Model(.9))
			for b.Loop() {
				testkit.Must(m.Equilibria())
			}
		})
	}
}

func TestSpeakingShare(t *testing.T) {
	testkit.Near(t, "of one interaction", speakingShare(1), 1-1/math.E, 1e-12)
	for _, n := range []int{100, 100_000} { // to first order, it is 1/2 + 1/(8n)
		testkit.Near(t, fmt.Sprint("of ", n), speakingShare(n), .5+1/float64(8*n), 1e-5)
	}
}
