package report

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"patois/core/record"
	"patois/core/report/figure"
	"patois/learners"
)

// A factor is something in which conditions differ: the learner, or a swept key.
type factor struct {
	// key is empty for the learner, and name is a short form of it.
	key, name string
	levels    []string
	// levelOf has the level of each condition.
	levelOf []uint32
	// numbers has the value of each level, if the factor can be an axis.
	numbers []float64
}

// newFactor takes its value in each condition.
func newFactor(key string, values []string) *factor {
	f := &factor{key: key, name: cmp.Or(lastStep(key), "learner")}
	f.levels, f.levelOf = learners.Distinct(values)
	onlyNames := key == "" || key == "seed" || key == "founders.state"
	if len(f.levels) >= 3 && !onlyNames {
		f.numbers, _ = record.ParseNumbers(f.levels)
	}
	return f
}

// lastStep returns "size" for the key "population.size". A part of a range keeps the range's name, as in "costs.to".
func lastStep(key string) string {
	steps := strings.Split(key, ".")
	last := len(steps) - 1
	if steps[0] == "evolve" && last > 2 {
		return strings.Join(steps[2:], ".")
	}
	return steps[last]
}

func (f *factor) level(condition int) string   { return f.levels[f.levelOf[condition]] }
func (f *factor) number(condition int) float64 { return f.numbers[f.levelOf[condition]] }

// describe names a condition's level, as in "inducer" or "size = 20".
func (f *factor) describe(condition int) string {
	if f.key == "" {
		return f.level(condition)
	}
	return f.name + " = " + f.level(condition)
}

// sorted returns conditions in the order of their numbers.
func (f *factor) sorted(conditions []int) []int {
	return slices.SortedFunc(slices.Values(conditions), func(a, b int) int {
		return cmp.Compare(f.number(a), f.number(b))
	})
}

// risingLevels returns the levels in the order of their numbers.
func (f *factor) risingLevels() []string {
	numberOf := func(level string) float64 { return f.numbers[slices.Index(f.levels, level)] }
	return slices.SortedFunc(slices.Values(f.levels), func(a, b string) int {
		return cmp.Compare(numberOf(a), numberOf(b))
	})
}

// axis is logarithmic if the levels span a wide range, and crowd at its low end.
func (f *factor) axis() figure.Axis {
	sorted := slices.Sorted(slices.Values(f.numbers))
	low := sorted[0]
	median := sorted[(len(sorted)-1)/2]
	high := sorted[len(sorted)-1]
	axis := figure.Axis{
		Label: f.key,
		Log:   low > 0 && high >= 10*low && median < high/3,
		Whole: allWhole(sorted),
	}
	steps := strings.Split(f.key, ".")
	if steps[0] == "learners" {
		axis.Label = lastStep(f.key) + " of " + steps[1]
	}
	return axis
}

func allWhole(numbers []float64) bool {
	return !slices.ContainsFunc(numbers, func(n float64) bool { return n != math.Trunc(n) })
}

func without(factors []*factor, left *factor) []*factor {
	return filter(factors, func(f *factor) bool { return f != left })
}

// widest returns the first of the factors with the most levels, or nil if there are none.
func widest(factors []*factor) *factor {
	if len(factors) == 0 {
		return nil
	}
	return slices.MaxFunc(factors, func(a, b *factor) int { return len(a.levels) - len(b.levels) })
}

// widestNumber returns the widest of the factors that can be an axis, or nil.
func widestNumber(factors []*factor) *factor {
	return widest(filter(factors, func(f *factor) bool { return f.numbers != nil }))
}
