package main

import (
	"encoding/csv"
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"
)

const namingRounds = 25

// playNaming runs the Python naming game's scenario for 50 agents, and returns generations.csv.
func playNaming(t *testing.T, flags ...string) string {
	t.Helper()
	out := t.TempDir()
	generations := "generations=" + strconv.Itoa(namingRounds-1)
	command := []string{"patois", "run", ".", "--out", out, "--set", "population.size=50", "--set", generations}
	runIn(t, "../../plugins/python/examples/naming", "computed", append(command, flags...)...)
	return readText(t, out, "generations.csv")
}

// coherenceByRound returns the mean of each round, and its standard error.
func coherenceByRound(t *testing.T, table string) (means, errors []float64) {
	t.Helper()
	rows, err := csv.NewReader(strings.NewReader(table)).ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	byRound := map[string][]float64{}
	for _, row := range rows[1:] {
		value, err := strconv.ParseFloat(row[slices.Index(rows[0], "coherence")], 64)
		if err != nil {
			t.Fatal(err)
		}
		round := row[slices.Index(rows[0], "generation")]
		byRound[round] = append(byRound[round], value)
	}
	for round := range len(byRound) {
		values := byRound[strconv.Itoa(round)]
		n := float64(len(values))
		var mean, meanSquare float64
		for _, value := range values {
			mean += value / n
			meanSquare += value * value / n
		}
		means = append(means, mean)
		errors = append(errors, math.Sqrt((meanSquare-mean*mean)/(n-1)))
	}
	return means, errors
}

func TestThePythonNamingGameMatchesTheBuiltInOne(t *testing.T) {
	t.Parallel()
	needPython(t)
	const tolerance = 4 // standard errors of the difference
	builtIn := playNaming(t, "--set", "replicates=300", "--set", "learners.naming.plugin=naming")
	python := playNaming(t, "--set", "replicates=150", "--set", "seed=2")
	want, wantErrors := coherenceByRound(t, builtIn)
	got, gotErrors := coherenceByRound(t, python)
	for round := range namingRounds {
		standardError := math.Hypot(wantErrors[round], gotErrors[round])
		if math.Abs(got[round]-want[round]) > tolerance*standardError {
			t.Errorf("round %d: %.3f, want %.3f ± %.3f", round+1, got[round], want[round], standardError)
		}
	}
}

// If the two kinds did not learn from each other, half of the exchanges would go on failing.
func TestThePythonNamingGameMixesWithTheBuiltInOne(t *testing.T) {
	t.Parallel()
	needPython(t)
	table := playNaming(t, "--set", "replicates=2", "--set", "population.size=16",
		"--set", "learners.other={plugin: naming}", "--set", "population.mix={naming: 0.5, other: 0.5}")
	means, _ := coherenceByRound(t, table)
	if means[namingRounds-1] < 0.75 {
		t.Errorf("they did not come to agree: %v", means)
	}
}

func TestThePythonNamingGameIsTheSameOnAnyNumberOfProcesses(t *testing.T) {
	t.Parallel()
	needPython(t)
	want := playNaming(t, "--set", "replicates=2", "--set", "population.size=16", "--workers", "1")
	got := playNaming(t, "--set", "replicates=2", "--set", "population.size=16", "--workers", "2", "--processes", "2")
	if got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}
