package kernel

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

var oddSizes = []int{1, 2, 3, 4, 5, 6, 7, 9, 11, 13, 17, 25, 31, 33, 41, 49, 57, 65, 131, 263}

func drawn(rng *rand.Rand, rows, cols int) Matrix {
	m := New(rows, cols)
	for i := range rows {
		for j := range cols {
			m.Row(i)[j] = float32(rng.NormFloat64())
		}
	}
	return m
}

func clone(m Matrix) Matrix { return View(slices.Clone(m.data), m.Rows, m.Cols) }

// eachShape visits every pair of odd rows and columns, with a depth drawn for each.
func eachShape(visit func(rng *rand.Rand, rows, cols, depth int)) {
	rng := rand.New(rand.NewPCG(1, 2))
	for _, rows := range oddSizes[:len(oddSizes)-2] {
		for _, cols := range oddSizes {
			visit(rng, rows, cols, oddSizes[rng.IntN(len(oddSizes))])
		}
	}
}

func TestProductsMatchPlainGo(t *testing.T) {
	eachShape(func(rng *rand.Rand, rows, cols, depth int) {
		a := drawn(rng, rows, depth)
		b := drawn(rng, depth, cols)
		start := drawn(rng, rows, cols)
		// A row of zeros on either side shows a write out of bounds.
		guarded := New(rows+2, cols)
		outer := clone(start)
		transposed := New(depth, rows)
		Multiply(guarded.Slice(1, rows), start, a, b)
		Transpose(transposed, a)
		AddOuter(outer, outer, transposed, b)
		twiceTransposed := clone(start)
		plain := New(rows, cols)
		Multiply(plain, Zero, a, b)
		bTransposed := New(cols, depth)
		Transpose(bTransposed, b)
		MultiplyTransposed(twiceTransposed, a, bTransposed, new(Matrix))
		if !slices.Equal(twiceTransposed.data, plain.data) {
			t.Fatalf("%d×%d×%d differs when b is given transposed", rows, depth, cols)
		}
		for i := range rows {
			for j := range cols {
				want := float64(start.Row(i)[j])
				for k := range depth {
					want += float64(a.Row(i)[k]) * float64(b.Row(k)[j])
				}
				got := guarded.Row(i + 1)[j]
				if math.Abs(float64(got)-want) > 1e-4 || got != outer.Row(i)[j] {
					t.Fatalf("%d×%d×%d at %d, %d: got %g and %g, want %g",
						rows, depth, cols, i, j, got, outer.Row(i)[j], want)
				}
			}
			clear(guarded.Row(i + 1))
		}
		if Norm(guarded.data) != 0 {
			t.Fatalf("%d×%d×%d wrote outside its result", rows, depth, cols)
		}
	})
}

// The portable product takes one row at a time, so this also shows that rows are independent. Where
// there is AVX-512, it compares those tiles with AVX2's.
func TestEachKindOfTileGivesTheBitsOfThePortableProduct(t *testing.T) {
	for first, set := range tileSets {
		t.Run(set.name, func(t *testing.T) {
			eachShape(func(rng *rand.Rand, rows, cols, depth int) {
				a := drawn(rng, rows, depth)
				b := drawn(rng, depth, cols)
				start := drawn(rng, 1, cols).Repeat(rows)
				got := New(rows, cols)
				want := New(rows, cols)
				(&product{got, start, b, a.data, a.stride, 1}).byTiles(tileSets[first:])
				(&product{want, start, b, a.data, a.stride, 1}).byRows()
				if !slices.Equal(got.data, want.data) {
					t.Fatalf("%d×%d×%d differs", rows, depth, cols)
				}
			})
		})
	}
}

func TestAdamGivesTheBitsOfThePortableStep(t *testing.T) {
	all := adamRoutines
	t.Cleanup(func() { adamRoutines = all })
	for first := range max(1, len(all)) {
		adamRoutines = all[first:]
		rng := rand.New(rand.NewPCG(1, 2))
		const size = adamBlock - lanes // so that a narrow vector follows any wide ones
		got := New(3, size)
		want := New(3, size)
		step := AdamStep{Scale: 0.7, Beta1: 0.9, Beta2: 0.999, Epsilon: 1e-8, Rate: 0.01}
		for range 30 {
			gradient := drawn(rng, 1, size).data[:size]
			for i := range gradient {
				gradient[i] *= []float32{0, 1e-24, 1e-8, 1e-3, 1}[i%5]
			}
			step.Apply(got.Row(0), gradient, got.Row(1), got.Row(2))
			step.byOperations(want.Row(0), gradient, want.Row(1), want.Row(2))
		}
		if !slices.Equal(got.data, want.data) || Norm(got.Row(0)) == 0 {
			t.Errorf("from routine %d on, the steps differ, or moved nothing", first)
		}
	}
}

func TestATotalHasEachOfManyWordsOnce(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for _, words := range []int{mostPartialSums, 2 * mostPartialSums, 3*mostPartialSums + 5} {
		var softmax Softmax
		softmax.Of(drawn(rng, 2, words), New(2, 1), New(1, words))
		want := 0.0
		for _, odds := range softmax.Odds.Row(1) {
			want += float64(odds)
		}
		got := float64(softmax.Total(1))
		if !(math.Abs(got/want-1) < 1e-5) {
			t.Errorf("%d odds sum to %v, not %v", words, got, want)
		}
	}
}

func TestASumThatStartsFromZeroKeepsNothingOld(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for _, cols := range []int{9, len(zeroRow), len(zeroRow) + 1} {
		a := drawn(rng, 5, 3)
		b := drawn(rng, 5, cols)
		got := drawn(rng, 4, cols)
		AddOuter(got.Slice(0, 3), Zero, a, b)
		AddRows(got.Slice(3, 1), Zero, b)
		want := New(4, cols)
		AddOuter(want.Slice(0, 3), want.Slice(0, 3), a, b)
		AddRows(want.Slice(3, 1), want.Slice(3, 1), b)
		if !slices.Equal(got.data, want.data) {
			t.Errorf("the sums differ with %d columns", cols)
		}
	}
}

func TestFunctionsMatchPlainGo(t *testing.T) {
	eachShape(func(rng *rand.Rand, rows, cols, _ int) {
		near := func(name string, got, want float64) {
			if !(math.Abs(got-want) <= 2e-5*max(1, math.Abs(want))) {
				t.Fatalf("%s of %d×%d: got %g, want %g", name, rows, cols, got, want)
			}
		}
		m := drawn(rng, rows, cols)
		sums := New(1, cols)
		columns := make([]float64, cols)
		squares := 0.0
		AddRows(sums, sums, m)
		var softmax Softmax
		softmax.Of(m, New(rows, 1), New(1, cols))
		for i := range rows {
			total := 0.0
			greatest := float64(slices.Max(m.Row(i)))
			for _, x := range m.Row(i) {
				total += math.Exp(float64(x))
			}
			for j := range cols {
				x := float64(m.Row(i)[j])
				near("odds", float64(softmax.Odds.Row(i)[j]), math.Exp(x-greatest))
				near("log probability", softmax.LogProb(i, j), x-math.Log(total))
				columns[j] += x
				squares += x * x
			}
		}
		for j, sum := range columns {
			near("sum of rows", float64(sums.Row(0)[j]), sum)
		}
		near("norm", Norm(m.data), math.Sqrt(squares))
	})
}

func benchmarkProduct(b *testing.B, rows, depth, cols int, outer bool) {
	rng := rand.New(rand.NewPCG(1, 2))
	c := New(rows, cols)
	start := New(rows, cols)
	x := drawn(rng, rows, depth)
	xT := drawn(rng, depth, rows)
	y := drawn(rng, depth, cols)
	for b.Loop() {
		if outer {
			AddOuter(c, c, xT, y)
		} else {
			Multiply(c, start, x, y)
		}
	}
	b.ReportMetric(float64(2*rows*depth*cols)*float64(b.N)/b.Elapsed().Seconds()/1e9, "GFLOP/s")
}

// BenchmarkPeak is the kernel at its best: whole tiles, with everything in the first cache.
func BenchmarkPeak(b *testing.B) { benchmarkProduct(b, 24, 96, 64, false) }

func BenchmarkProduct(b *testing.B) {
	for _, s := range [][3]int{
		{1, 32, 32}, {5, 128, 128}, {32, 128, 128}, {64, 256, 256}, {120, 128, 5000}, {120, 5000, 128},
	} {
		b.Run(fmt.Sprintf("%dx%dx%d", s[0], s[1], s[2]), func(b *testing.B) {
			benchmarkProduct(b, s[0], s[1], s[2], false)
		})
	}
	for _, s := range [][3]int{{128, 512, 128}, {256, 1024, 256}} {
		b.Run(fmt.Sprintf("outer/%dx%dx%d", s[0], s[1], s[2]), func(b *testing.B) {
			benchmarkProduct(b, s[0], s[1], s[2], true)
		})
	}
}
