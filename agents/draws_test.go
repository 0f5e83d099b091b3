package agents

import (
	"slices"
	"strings"
	"testing"

	"github.com/agnivade/levenshtein"

	"patois/learners/language"
	"patois/learners/random"
)

func TestLotteryFollowsItsWeights(t *testing.T) {
	weights := []float64{0, 5, 0.01, 0, 0, 1, 1, 0.3, 0}
	var l lottery
	l.reset(len(weights), func(place int) float64 { return weights[place] })
	all, some, idle := make([]float64, 9), make([]float64, 9), make([]float64, 9)
	for rng, i := random.New(1), 0; i < 50_000; i++ {
		all[l.draw(rng)]++
		some[l.drawAmong(7, []uint32{0, 5, 6}, rng)]++
		idle[l.drawAmong(0, []uint32{3, 4}, rng)]++
	}
	expectProportions(t, all, weights)
	expectProportions(t, some, []float64{0, 0, 0, 0, 0, 1, 1, 0.3, 0})
	expectProportions(t, idle, []float64{1, 0, 0, 1, 1, 0, 0, 0, 0})
}

func TestChooseIsUniformOverSubsets(t *testing.T) {
	counts, weights := make([]float64, 25), make([]float64, 25)
	for seed := range uint64(10_000) {
		pair := Choose(2, 5, random.Derive(seed, 0))
		counts[pair[0]*5+pair[1]]++
	}
	for i := range weights {
		if i/5 < i%5 {
			weights[i] = 1
		}
	}
	expectProportions(t, counts, weights)
}

func TestEditChangesExactlyOneToken(t *testing.T) {
	rng, letters := random.New(1), func(p language.Phrase) string { return strings.Join(p.Words(), "") }
	lengths := make([]float64, 3)
	for _, tokens := range [][]string{{"a"}, {"a", "b", "c"}} {
		for _, form := range []language.Phrase{"", "a", "a b b"} {
			for range 1000 {
				edited := Edit(&language.Utterance{Form: form, Meaning: "m"}, tokens, rng)
				if levenshtein.ComputeDistance(letters(form), letters(edited.Form)) != 1 || edited.Form == "" || edited.Meaning != "m" {
					t.Fatalf("%q became %+v", form, edited)
				}
				if len(tokens) == 3 && form.Len() == 3 {
					lengths[edited.Form.Len()-2]++
				}
			}
		}
	}
	expectProportions(t, lengths, []float64{1, 1, 1})
}

func TestNetworks(t *testing.T) {
	ties := func(neighbours [][]uint32) (all, near int) {
		for place, others := range neighbours {
			for i, other := range others {
				if int(other) == place || slices.Index(others, other) != i || !slices.Contains(neighbours[other], uint32(place)) {
					t.Fatalf("%d has the neighbours %v", place, others)
				}
				if all++; (place-int(other)+len(neighbours)+2)%len(neighbours) <= 4 {
					near++
				}
			}
		}
		return all, near
	}
	for name, c := range map[string]struct {
		network     Network
		least, most int // ties, of 4,800, between places at most two apart
	}{
		"ring":          {Ring(4), 4800, 4800},
		"lattice":       {Lattice(30), 2320, 2320},
		"nothing moved": {SmallWorld(4, 0), 4800, 4800},
		"a quarter":     {SmallWorld(4, 0.25), 3600 - 170, 3600 + 170}, // four standard deviations
	} {
		if all, near := ties(c.network(1200, random.New(1))); all != 4800 || near < c.least || near > c.most {
			t.Errorf("%s: %d ties, %d of them near", name, all, near)
		}
	}
	if all, _ := ties(SmallWorld(4, 1)(5, random.New(1))); all != 20 {
		t.Errorf("a complete graph has %d ties after rewiring", all)
	}
}
