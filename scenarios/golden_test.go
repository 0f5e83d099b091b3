package scenarios_test

import (
	"crypto/sha256"
	"fmt"
	"math"
	"strconv"
	"testing"

	"patois/agents/measure"
	"patois/core/plan"
)

// golden has a hash of seeded results for these versions of the model and the measures. Never change
// it without raising one of them.
var golden = map[[2]int]string{{2, 3}: "18a3ff626cf85ab0"}

func TestResultsChangeOnlyWithTheModelVersion(t *testing.T) {
	rows := run(t, write(t, "s.yaml", `
replicates: 2
generations: 3
meanings: {sizes: [2, 3]}
founders: {random: {alphabet: [a, b], length: [1, 3]}}
learners: {one: {plugin: rote}, two: {plugin: rote}}
population: {size: 9, interactions: 5, mix: {one: 0.4, two: 0.6}}
measure_agents: 4
cross_learnability: true
probes: {say: {produce: {corpus: say.tsv}}}
sweep:
  together:
    - {population.replace: 9, population.network: {lattice: {}}, transmission: {sentences: 8}}
    - population.replace: 2
      population.network: {small_world: {degree: 2, rewire: 0.5}}
      transmission: {teachers: 3, noise: 0.2}
`, "say.tsv", "a0 b0\ta\na1 b2\tb a\n"))
	rows = append(rows, run(t, write(t, "s.yaml", `
founders: {grammar: words.cfg}
learners: {rote: {plugin: rote}}
population: {size: 30, background_fitness: 0.1}
transmission: {sentences: 4}
sweep: {transmission.teachers: [1, all]}
`, "words.cfg", eightWords))...)
	rows = append(rows, run(t, write(t, "s.yaml", `
generations: 2
founders: {grammar: pairs.cfg, holdout: 0.2}
learners: {ngram: {plugin: ngram, params: {lambda: 0.9, accept_ratio: 0.2}}}
transmission: {sentences: 20}
sweep: {founders.start: [S, Long]}
`, "pairs.cfg", "S -> N V N\nLong -> S | S 'and' Long\nN -> 'a' | 'b' | 'c' | 'd'\nV -> 'x' | 'y' | 'a'\n"))...)
	rows = append(rows, run(t, write(t, "s.yaml", `
generations: 2
founders: {corpus: lines.txt, sentences: 3}
learners: {rote: {plugin: rote}}
transmission: {sentences: 3}
`, "lines.txt", "a\nb\nc\nd\ne\nf\n"))...)
	rows = append(rows, run(t, write(t, "s.yaml", `
replicates: 2
generations: 3
meanings: {sizes: [2, 2]}
founders: {random: {alphabet: [a, b], length: [2, 2]}}
learners: {slipping: {plugin: signals, params: {slip: 0.3}}}
transmission: {sentences: 3}
`))...)
	rows = append(rows, run(t, write(t, "s.yaml", labChain), "meanings.frequencies=zipf", "replicates=1")...)
	// Six digits leave out how a platform rounds.
	for _, row := range rows {
		for column, cell := range row {
			if value, err := strconv.ParseFloat(cell, 64); err == nil {
				row[column] = strconv.Itoa(int(math.Round(value*1e6 + 0.25)))
			}
		}
	}
	hash := fmt.Sprintf("%.8x", sha256.Sum256(fmt.Append(nil, rows)))
	if hash != golden[[2]int{plan.ModelVersion, measure.Version}] {
		t.Errorf("results have changed: raise plan.ModelVersion or measure.Version, and enter %q for them", hash)
	}
}
