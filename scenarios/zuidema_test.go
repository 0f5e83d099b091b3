package scenarios_test

import (
	"math"
	"regexp"
	"slices"
	"testing"
)

// An expectation is a mean that the C++ inducer of the benchmarks gives, with its standard error.
type expectation struct {
	generation  int
	measure     string
	mean, error float64
}

func (rows table) matchInducer(t *testing.T, expectations ...expectation) {
	t.Helper()
	for _, want := range expectations {
		got := rows.where("generation", want.generation).sample(t, want.measure)
		if allowed := 3 * math.Hypot(got.StandardError(), want.error); math.Abs(got.Mean()-want.mean) > allowed {
			t.Errorf("generation %d: %s is %.4g, want %g within %.2g", want.generation, want.measure, got.Mean(), want.mean, allowed)
		}
	}
}

func TestZuidemaExample(t *testing.T) {
	out := t.TempDir()
	patois(t, "run", "zuidema-example", "--out", out)
	steps := patois(t, "inspect", out, "--steps")
	var sizes []string
	for _, match := range regexp.MustCompile(`(?:incorporate|compress +\d+|generalise +\d+) +(\d+)`).FindAllStringSubmatch(steps, -1) {
		sizes = append(sizes, match[1])
	}
	if !slices.Equal(sizes, []string{"24", "21", "19", "16"}) {
		t.Errorf("sizes %v in\n%s", sizes, steps)
	}
}

func TestZuidemaChain(t *testing.T) {
	chain := func(lengths string, overrides ...string) table {
		return run(t, "zuidema-chain", append(overrides,
			"sweep=", "founders.random.length="+lengths, "learners.inducer.params.invent_length="+lengths)...)
	}
	chain("[3, 6]", "generations=300").matchInducer(t,
		expectation{1, "learnability", .785, .003}, expectation{20, "learnability", .803, .003},
		expectation{300, "learnability", .915, .004}, expectation{300, "rules", 14.2, .2})
	chain("[3, 4]", "generations=20", "replicates=500", "learners.inducer.params.suffixes=true").matchInducer(t,
		expectation{1, "learnability", .794, .003}, expectation{20, "learnability", .933, .003}, expectation{20, "rules", 12, .1})
	chain("[1, 3]", "generations=20", "replicates=500").matchInducer(t, expectation{20, "learnability", .817, .002})
}

func TestZuidemaPopulation(t *testing.T) {
	rows := run(t, "zuidema-population", "replicates=16")
	rows.where("population.selection", "proportional").matchInducer(t,
		expectation{1, "learnability", .634, .001}, expectation{1, "coherence", .122, .006},
		expectation{100, "learnability", .845, .008}, expectation{100, "coherence", .481, .020}, expectation{100, "rules", 58.6, 1.6})
	rows.where("population.selection", "none").matchInducer(t,
		expectation{100, "learnability", .725, .008}, expectation{100, "coherence", .189, .018}, expectation{100, "rules", 84.7, 1.7})
}
