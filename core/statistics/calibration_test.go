package statistics

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"patois/core/record"
	"patois/internal/testkit"

	"gonum.org/v1/gonum/stat/distuv"
)

// With so many trials, a rate of 5% has a standard error of 0.5%.
const trials = 2000

// A distribution draws scores whose mean is 0.5, given the luck of a replicate, which all learners share.
type distribution struct {
	name string
	draw func(rng *rand.Rand, luck float64) float64
}

var distributions = []distribution{
	{"normal", func(rng *rand.Rand, luck float64) float64 { return luck + 0.05*rng.NormFloat64() }},
	{"skewed", func(rng *rand.Rand, luck float64) float64 { return luck/2 + 0.3 - 0.05*rng.ExpFloat64() }},
	{"all or nothing", func(rng *rand.Rand, _ float64) float64 { return float64(rng.IntN(2)) }},
}

// contest ranks learners at each of some points. The first of them is ahead by a lead.
func (d distribution) contest(t *testing.T, rng *rand.Rand, replicates, learners, points int, lead float64) []Ranking {
	var fakes []fake
	for point := range points {
		scores := make([][]float64, learners)
		for range replicates {
			luck := rng.Float64()
			for i := range scores {
				scores[i] = append(scores[i], d.draw(rng, luck))
			}
			scores[0][len(scores[0])-1] += lead
		}
		for i := range scores {
			f := scoring(fmt.Sprint(i), scores[i]...)
			f.values = []string{fmt.Sprint(point)}
			fakes = append(fakes, f)
		}
	}
	return compared(t, byScore, replicates, fakes...)[0].Rankings
}

func anyClear(rankings []Ranking) bool {
	return slices.ContainsFunc(rankings, func(r Ranking) bool {
		return slices.ContainsFunc(r.Pairs, func(p Pair) bool { return p.Clear })
	})
}

func TestEqualLearnersAreSeldomCalledDifferent(t *testing.T) {
	designs := [][3]int{{2, 2, 1}, {3, 2, 1}, {5, 2, 1}, {10, 2, 1}, {30, 2, 1}, {10, 5, 1}, {5, 3, 4}}
	for _, d := range distributions {
		for _, design := range designs {
			rng := rand.New(rand.NewPCG(1, 1))
			wrong := 0.0
			for range trials {
				if anyClear(d.contest(t, rng, design[0], design[1], design[2], 0)) {
					wrong += 1.0 / trials
				}
			}
			t.Logf("%s, %d replicates of %d learners at %d points: %.3f",
				d.name, design[0], design[1], design[2], wrong)
			if wrong > 0.065 || d.name == "normal" && wrong < 0.03 {
				t.Errorf("%s, %v: equals were called different in %.3f of comparisons", d.name, design, wrong)
			}
		}
	}
}

// The learners' generalisation is noise about 0, and so is their controls'.
func TestWhereNobodyLearnsAWinnerIsSeldomNamed(t *testing.T) {
	for _, source := range []record.Source{record.FromGrammar, record.FromRandom} {
		for _, replicates := range []int{2, 5, 20} {
			rng := rand.New(rand.NewPCG(4, 4))
			named := 0.0
			for range trials {
				var fakes []fake
				for i := range 4 {
					var runs [][]float64
					for range replicates {
						runs = append(runs, []float64{0.05 * rng.NormFloat64(), 0.05 * rng.NormFloat64()})
					}
					fakes = append(fakes, generalising(fmt.Sprint(i), source, runs...))
				}
				if ranked(t, Choice{}, replicates, fakes...).Winner != "" {
					named += 1.0 / trials
				}
			}
			t.Logf("%s, %d replicates: %.3f", source, replicates, named)
			if named > 0.05 {
				t.Errorf("%s, %d replicates: a winner was named in %.3f of comparisons", source, replicates, named)
			}
		}
	}
}

// The luck of a replicate is four times the lead here, so only pairing finds it.
func TestPairingFindsASmallLead(t *testing.T) {
	rng := rand.New(rand.NewPCG(2, 2))
	found := 0
	for range 200 {
		r := distributions[0].contest(t, rng, 20, 2, 1, 0.07)[0]
		if r.Pairs[0].Clear && r.Standings[0].Learner == "0" {
			found++
		}
	}
	if found < 185 {
		t.Errorf("the lead was found in %d of 200 comparisons, and the test's power is 0.99", found)
	}
}

func TestIntervalsCover(t *testing.T) {
	const lead = 0.1
	covers := func(s Sample, truth float64) float64 {
		low, high := s.Interval()
		if low <= truth && truth <= high {
			return 1.0 / trials
		}
		return 0
	}
	for _, d := range distributions {
		for _, replicates := range []int{10, 40} {
			var means, differences float64
			rng := rand.New(rand.NewPCG(3, 3))
			for range trials {
				r := d.contest(t, rng, replicates, 2, 1, lead)[0]
				if r.Standings[0].Learner == "0" {
					means += covers(r.Standings[1].Score, 0.5)
					differences += covers(r.Pairs[0].Paired, lead)
				} else {
					means += covers(r.Standings[0].Score, 0.5)
					differences += covers(r.Pairs[0].Paired, -lead)
				}
			}
			t.Logf("%s, %d replicates: means %.3f, differences %.3f", d.name, replicates, means, differences)
			if min(means, differences) < 0.93 || max(means, differences) > 0.99 {
				t.Errorf("%s, %d replicates: %.3f of means and %.3f of differences were covered",
					d.name, replicates, means, differences)
			}
		}
	}
}

func TestChanceBoundsCoverExactly(t *testing.T) {
	for _, n := range []int{2, 10, 60} {
		for _, chance := range []float64{0.01, 0.1, 0.5, 0.93} {
			covered := 0.0
			for won := 0; won <= n; won++ {
				low, high := chanceBounds(won, n)
				if low <= chance && chance <= high {
					covered += distuv.Binomial{N: float64(n), P: chance}.Prob(float64(won))
				}
			}
			if covered < Confidence {
				t.Errorf("a chance of %g in %d runs is covered %.3f of the time", chance, n, covered)
			}
		}
	}
	_, high := chanceBounds(0, 10)
	testkit.Near(t, "the bound on 0 of 10", high, 1-math.Pow(0.025, 0.1), 1e-9)
}
