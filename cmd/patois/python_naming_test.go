package main

import (
	"encoding/csv"
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"

	"patois/core/statistics"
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

// coherenceByRound returns the replicates of each round.
func coherenceByRound(t *testing.T, table string) []statistics.Sample {
	t.Helper()
	rows, err := csv.NewReader(strings.NewReader(table)).ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	byRound := make([]statistics.Sample, namingRounds)
	for _, row := range rows[1:] {
		value, badValue := strconv.ParseFloat(row[slices.Index(rows[0], "coherence")], 64)
		round, badRound := strconv.Atoi(row[slices.Index(rows[0], "generation")])
		if badValue != nil || badRound != nil {
			t.Fatal(badValue, badRound)
		}
		byRound[round].Add(value)
	}
	return byRound
}

func TestThePythonNamingGameMatchesTheBuiltInOne(t *testing.T) {
	t.Parallel()
	needPython(t)
	const tolerance = 4 // standard errors of the difference
	builtIn := playNaming(t, "--set", "replicates=200", "--set", "learners.naming.plugin=naming")
	python := playNaming(t, "--set", "replicates=100", "--set", "seed=2")
	want := coherenceByRound(t, builtIn)
	got := coherenceByRound(t, python)
	for round := range namingRounds {
		standardError := math.Hypot(want[round].StandardError(), got[round].StandardError())
		if math.Abs(got[round].Mean()-want[round].Mean()) > tolerance*standardError {
			t.Errorf("round %d: %.3f, want %.3f ± %.3f", round+1, got[round].Mean(), want[round].Mean(), standardError)
		}
	}
}

// If the two kinds did not learn from each other, half of the exchanges would go on failing.
func TestThePythonNamingGameMixesWithTheBuiltInOne(t *testing.T) {
	t.Parallel()
	needPython(t)
	table := playNaming(t, "--set", "replicates=2", "--set", "population.size=16",
		"--set", "learners.other={plugin: naming}", "--set", "population.mix={naming: 0.5, other: 0.5}")
	last := coherenceByRound(t, table)[namingRounds-1].Mean()
	if last < 0.75 {
		t.Errorf("they did not come to agree: coherence ends at %.2f", last)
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
