package theory

import (
	"math"
	"testing"

	"patois/core/statistics"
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
	read := func(values []float64, pilot bool) (readings []Reading, _ error) {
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
			readings = append(readings, Reading{value, sample.Mean(), sample.StandardError(), sample.N})
		}
		return readings, nil
	}
	return must(hunt{0, 100, m.level, m.whole, read}.find())(t)
}

func TestIntervalsCoverTheCrossing(t *testing.T) {
	const searches = 400
	noise := func(rng *random.Stream) float64 { return rng.Rand().NormFloat64() }
	for _, m := range []madeUp{
		{"smooth", false, .5, 37.3, func(v float64, rng *random.Stream) float64 { return logistic((v-37.3)/9) + .05*noise(rng) }},
		{"falling", true, -61.5, 61.5, func(v float64, rng *random.Stream) float64 { return -v + 10*noise(rng) }},
		{"all or nothing", false, .5, 30, func(v float64, rng *random.Stream) float64 { return coin(logistic((v-30)/2), rng) }},
		{"nearly all", false, .8, 30 + 4*math.Log(4), func(v float64, rng *random.Stream) float64 { return coin(logistic((v-30)/4), rng) }},
	} {
		for _, replicates := range []int{minReplicates, 40} {
			for _, shared := range []bool{false, true} {
				var covered, width statistics.Sample
				for seed := range uint64(searches) {
					c := m.find(t, seed, replicates, shared)
					low, high := *or(c.Low, 0), *or(c.High, 100)
					covered.Add(map[bool]float64{true: 1}[low <= m.truth && m.truth <= high])
					if width.Add(high - low); *c.Value < low || *c.Value > high {
						t.Fatalf("%s: %v is outside %v to %v", m.name, *c.Value, low, high)
					}
				}
				t.Logf("%s, %d replicates, shared draws %v: coverage %.3f, mean width %.1f", m.name, replicates, shared, covered.Mean(), width.Mean())
				if least := .95 - 3*math.Sqrt(.95*.05/searches); covered.Mean() < least || replicates > minReplicates && width.Mean() > 15 {
					t.Errorf("%s: coverage is below %.3f, or the interval is too wide", m.name, least)
				}
			}
		}
	}
}

func or(bound *float64, otherwise float64) *float64 {
	if bound == nil {
		return &otherwise
	}
	return bound
}

func TestACertainMeasure(t *testing.T) {
	step := madeUp{whole: true, level: .5, draw: func(v float64, _ *random.Stream) float64 { return math.Floor(v / 73) }}
	if c := step.find(t, 1, 10, true); *c.Low != 72 || *c.High != 73 || !c.Rising {
		t.Errorf("a step at 73 lies from %v to %v", *c.Low, *c.High)
	}
	step.level = 2
	if c := step.find(t, 1, 10, true); c.Value != nil || c.Missed == "" {
		t.Errorf("found %+v where there is no crossing", c)
	}
}

func TestWilsonsInterval(t *testing.T) {
	e := proportion(81.0/263, 263)
	near(t, "low", e.Low, .2553, 5e-5)
	near(t, "high", e.High, .3662, 5e-5)
}
