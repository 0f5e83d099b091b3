package theory

import (
	"math"
	"testing"

	"patois/core/statistics"
	"patois/internal/testkit"
	"patois/learners"
	"patois/learners/random"
)

// A made-up measure, whose mean crosses the level at truth.
type madeUp struct {
	name         string
	whole        bool
	level, truth float64
	draw         func(value float64, rng *random.Stream) float64
}

func logistic(x float64) float64 { return 1 / (1 + math.Exp(-x)) }

func coin(chance float64, rng *random.Stream) float64 {
	if rng.Float64() < chance {
		return 1
	}
	return 0
}

// find gives a replicate the same draws at every value if shared, as the simulation does.
func (m madeUp) find(t *testing.T, seed uint64, replicates int, shared bool) Crossing {
	observe := func(values []float64, pilot bool) (observations []Observation, _ error) {
		for _, value := range values {
			if m.whole && value != math.Round(value) || value < 0 || value > 100 {
				t.Fatalf("asked for %v", value)
			}
			root := seed
			if pilot {
				root = random.Derive(root, 1)
			}
			if !shared {
				root = random.Derive(root, math.Float64bits(value))
			}
			var sample statistics.Sample
			for r := range uint64(replicates) {
				sample.Add(m.draw(value, random.New(random.Derive(root, 2, r))))
			}
			observations = append(observations, Observation{value, sample.Mean(), sample.StandardError(), sample.N})
		}
		return observations, nil
	}
	parts := 0
	if m.whole {
		parts = 1
	}
	return testkit.Must(crossingSearch{0, 100, m.level, parts, observe}.find())
}

func TestIntervalsCoverTheCrossing(t *testing.T) {
	noise := func(rng *random.Stream) float64 { return rng.Rand().NormFloat64() }
	smooth := func(v float64, rng *random.Stream) float64 { return logistic((v-37.3)/9) + .05*noise(rng) }
	falling := func(v float64, rng *random.Stream) float64 { return -v + 10*noise(rng) }
	allOrNothing := func(width float64) func(float64, *random.Stream) float64 {
		return func(v float64, rng *random.Stream) float64 { return coin(logistic((v-30)/width), rng) }
	}
	for _, m := range []madeUp{
		{"smooth", false, .5, 37.3, smooth},
		{"falling", true, -61.5, 61.5, falling},
		{"all or nothing", false, .5, 30, allOrNothing(2)},
		{"nearly all", false, .8, 30 + 4*math.Log(4), allOrNothing(4)},
	} {
		for _, replicates := range []int{minReplicates, 40} {
			m.checkCoverage(t, replicates, false)
			m.checkCoverage(t, replicates, true)
		}
	}
}

func (m madeUp) checkCoverage(t *testing.T, replicates int, shared bool) {
	const searches = 400
	var coverage, meanWidth float64
	for seed := range uint64(searches) {
		c := m.find(t, seed, replicates, shared)
		low := learners.ValueOr(c.Low, 0)
		high := learners.ValueOr(c.High, 100)
		if *c.Value < low || *c.Value > high {
			t.Fatalf("%s: %v is outside %v to %v", m.name, *c.Value, low, high)
		}
		if low <= m.truth && m.truth <= high {
			coverage += 1.0 / searches
		}
		meanWidth += (high - low) / searches
	}
	t.Logf("%s, %d replicates, shared draws %v: coverage %.3f, mean width %.1f",
		m.name, replicates, shared, coverage, meanWidth)
	least := .95 - 3*math.Sqrt(.95*.05/searches)
	if coverage < least || replicates > minReplicates && meanWidth > 15 {
		t.Errorf("%s: coverage is below %.3f, or the interval is too wide", m.name, least)
	}
}

func TestACertainMeasure(t *testing.T) {
	stepAt73 := func(v float64, _ *random.Stream) float64 { return math.Floor(v / 73) }
	step := madeUp{whole: true, level: .5, draw: stepAt73}
	c := step.find(t, 1, 10, true)
	if *c.Low != 72 || *c.High != 73 || !c.Rising {
		t.Errorf("a step at 73 lies from %v to %v", *c.Low, *c.High)
	}
	step.level = 2
	c = step.find(t, 1, 10, true)
	if c.Value != nil || c.Missed == "" {
		t.Errorf("found %+v where there is no crossing", c)
	}
}

func TestWilsonsInterval(t *testing.T) {
	e := proportion(81.0/263, 263)
	testkit.Near(t, "low", e.Low, .2553, 5e-5)
	testkit.Near(t, "high", e.High, .3662, 5e-5)
}
