package scenarios_test

import (
	"crypto/sha256"
	"fmt"
	"math"
	"strconv"
	"testing"

	"patois/core/plan"
)

// golden has a hash of seeded results for each model version. Never change an entry.
var golden = map[int]string{1: "009a41ad7f2f8635"}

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
    - {population.replace: 2, population.network: {small_world: {degree: 2, rewire: 0.5}}, transmission: {teachers: 3, noise: 0.2}}
`, "say.tsv", "a0 b0\ta\na1 b2\tb a\n"))
	rows = append(rows, run(t, write(t, "s.yaml", `
founders: {grammar: words.cfg}
learners: {rote: {plugin: rote}}
population: {size: 30, background_fitness: 0.1}
transmission: {sentences: 4}
sweep: {transmission.teachers: [1, all]}
`, "words.cfg", eightWords))...)
	// Six digits leave out how a platform rounds.
	for _, row := range rows {
		for column, cell := range row {
			if value, err := strconv.ParseFloat(cell, 64); err == nil {
				row[column] = strconv.Itoa(int(math.Round(value*1e6 + 0.25)))
			}
		}
	}
	if hash := fmt.Sprintf("%.8x", sha256.Sum256(fmt.Append(nil, rows))); hash != golden[plan.ModelVersion] {
		t.Errorf("results have changed: raise plan.ModelVersion, and enter %q for it", hash)
	}
}
