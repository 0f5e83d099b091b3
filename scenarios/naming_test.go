package scenarios_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"patois/core/statistics"
)

// agree fails unless two means are within 3.5 standard errors of their difference.
func agree(t *testing.T, what string, got, want statistics.Sample) {
	t.Helper()
	tolerance := 3.5 * math.Hypot(got.StandardError(), want.StandardError())
	if !(math.Abs(got.Mean()-want.Mean()) <= tolerance) {
		t.Errorf("%s is %.4f, and the obvious loop gives %.4f ± %.4f", what, got.Mean(), want.Mean(), tolerance)
	}
}

// namingRound plays a round of the minimal naming game, and returns the share of successes. The first
// agents are committed.
func namingRound(words [][]uint64, committed int, rng *rand.Rand) (share float64) {
	size := len(words)
	for _, speaker := range rng.Perm(size) {
		hearer := (speaker + 1 + rng.IntN(size-1)) % size
		if words[speaker] == nil {
			words[speaker] = []uint64{rng.Uint64()}
		}
		word := words[speaker][rng.IntN(len(words[speaker]))]
		if slices.Contains(words[hearer], word) {
			words[speaker], words[hearer] = []uint64{word}, []uint64{word}
			share += 1 / float64(size)
		} else if hearer >= committed {
			words[hearer] = append(words[hearer], word)
		}
	}
	return share
}

func TestTheNamingGameMatchesTheObviousLoop(t *testing.T) {
	t.Parallel()
	out := runInFolder(t, "naming-game", "population.size=40", "generations=19", "replicates=200")
	rows := readGenerations(t, out)
	rng := rand.New(rand.NewPCG(1, 2))
	var want [20]statistics.Sample
	for range 1000 {
		words := make([][]uint64, 40)
		for round := range want {
			want[round].Add(namingRound(words, 0, rng))
		}
	}
	for _, generation := range []int{0, 4, 9, 14, 19} {
		got := rows.where("generation", generation).sample(t, "coherence")
		agree(t, fmt.Sprint("coherence in generation ", generation), got, want[generation])
	}
	agreed := map[string]bool{}
	for _, row := range rows.where("dominant_share", 1) {
		agreed[row["replicate"]] = true
	}
	summary := patois(t, "compare", out)
	if !strings.Contains(summary, fmt.Sprintf("\n%d of 200", len(agreed))) {
		t.Errorf("%d runs agreed, and the summary is:\n%s", len(agreed), summary)
	}
}

func TestACommittedMinorityMatchesTheObviousLoop(t *testing.T) {
	t.Parallel()
	const size, oldWord, newWord = 100, 0, 1
	rows := run(t, "committed-minority",
		"population.size=100", "generations=3", "replicates=40", "sweep.population.mix.committed=[0.05, 0.12]")
	rng := rand.New(rand.NewPCG(1, 2))
	for _, committed := range []int{5, 12} {
		var want statistics.Sample
		for range 200 {
			words := slices.Repeat([][]uint64{{oldWord}}, size)
			for i := range committed {
				words[i] = []uint64{newWord}
			}
			for range 40 {
				namingRound(words, committed, rng)
			}
			holdsOld := func(held []uint64) bool { return slices.Contains(held, oldWord) }
			converted := slices.DeleteFunc(words[committed:], holdsOld)
			want.Add(float64(len(converted)) / float64(size-committed))
		}
		got := rows.where("population.mix.committed", float64(committed)/size).where("generation", 3)
		agree(t, fmt.Sprint("the share converted by ", committed), got.sample(t, "converted"), want)
	}
}

// lewisGame plays a sender and a receiver with urns of balls, and returns the share of successes.
func lewisGame(meanings, plays int, rng *rand.Rand) (share float64) {
	var sending, receiving [][]int
	for range meanings {
		sending = append(sending, rng.Perm(meanings))
		receiving = append(receiving, rng.Perm(meanings))
	}
	for range plays {
		meaning := rng.IntN(meanings)
		signal := sending[meaning][rng.IntN(len(sending[meaning]))]
		if receiving[signal][rng.IntN(len(receiving[signal]))] == meaning {
			sending[meaning] = append(sending[meaning], signal)
			receiving[signal] = append(receiving[signal], meaning)
			share += 1 / float64(plays)
		}
	}
	return share
}

func TestLewisSignallingMatchesTheObviousLoop(t *testing.T) {
	t.Parallel()
	rows := run(t, "lewis-signalling", "generations=0", "replicates=200", "sweep.meanings.sizes=[[2], [3]]")
	rng := rand.New(rand.NewPCG(1, 2))
	for _, meanings := range []int{2, 3} {
		var want statistics.Sample
		for range 2000 {
			want.Add(lewisGame(meanings, 200, rng))
		}
		got := rows.where("meanings.sizes", []int{meanings}).sample(t, "coherence")
		agree(t, fmt.Sprint("coherence with meanings: ", meanings), got, want)
	}
}
