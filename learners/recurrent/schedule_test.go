package recurrent

import (
	"fmt"
	"math"
	"testing"

	"patois/internal/testkit"
	"patois/learners/language"
	"patois/learners/random"
)

func TestSchedules(t *testing.T) {
	for _, c := range []struct {
		params string
		heard  int
		want   schedule
	}{
		{`{}`, 1, schedule{batch: 1, epochs: 200, updates: 200, rate: 0.01}},
		{`{}`, 625, schedule{batch: 8, epochs: 20, updates: 1580, rate: 0.002}},
		{`{}`, 10_000, schedule{batch: 32, epochs: 20, updates: 6260, rate: 0.001}},
		{`{}`, 100_000, schedule{batch: 32, epochs: 20, updates: 62_500, rate: 0.001}},
		{`{"optimiser":"sgd"}`, 625, schedule{batch: 8, epochs: 20, updates: 1580, rate: 0.1}},
		{`{"batch":125}`, 625, schedule{batch: 125, epochs: 40, updates: 200, rate: 0.002}},
		{`{"batch":32,"epochs":3,"rate":0.5}`, 26, schedule{batch: 32, epochs: 3, updates: 3, rate: 0.5}},
	} {
		got := learnerWith(c.params).scheduleFor(c.heard)
		got.rate = math.Round(got.rate*1e9) / 1e9
		if got != c.want {
			t.Errorf("%s on %d utterances: got %+v, want %+v", c.params, c.heard, got, c.want)
		}
	}
}

func TestTheDefaultsLearnFromAFewDozenPairs(t *testing.T) {
	eachNetwork(t, func(t *testing.T, plugin definition) {
		var pairs, foils []*language.Utterance
		for i := range 36 {
			meaning := language.Phrase(fmt.Sprintf("a%d b%d", i/6, i%6))
			form := func(noun, verb int) *language.Utterance {
				words := fmt.Sprintf("n%d v%d", noun%6, verb%6)
				return &language.Utterance{Meaning: meaning, Form: language.Phrase(words)}
			}
			pairs = append(pairs, form(i/6, i))
			foils = append(foils, form(i/6+1, i), form(i/6, i+1))
		}
		const replicates = 4
		unheardShare, foilShare := 0.0, 0.0
		for seed := range uint64(replicates) {
			rng := random.New(seed)
			rng.Rand().Shuffle(len(pairs), func(i, j int) { pairs[i], pairs[j] = pairs[j], pairs[i] })
			n := testkit.Must(learnerOf(plugin, `{}`).Learn(t.Context(), pairs[:26], rng)).(*network)
			unheardShare += shareAccepted(t, n, pairs[26:]) / replicates
			foilShare += shareAccepted(t, n, foils) / replicates
		}
		if unheardShare < 0.7 || foilShare > 0.2 {
			t.Errorf("it accepts %.2f of unheard pairs, and %.2f of foils", unheardShare, foilShare)
		}
	})
}
