package probe

import (
	"math"
	"testing"

	"patois/learners"
	"patois/learners/language"
	"patois/learners/ngram"
	"patois/learners/recurrent"
	"patois/learners/teaching"
)

func TestScoringTokensAgreesWithPredictingThem(t *testing.T) {
	sentences := forms("a b", "a b a", "b", "a x b", "x", "b a m")
	withMeanings := []*language.Utterance{
		{Meaning: "m", Form: "a b"}, {Meaning: "n m", Form: "b"},
		{Meaning: "m", Form: "a m b"}, {Meaning: "x", Form: "a"},
	}
	for name, test := range map[string]struct {
		plugin       learners.Definition
		heard, items []*language.Utterance
	}{
		"ngram":             {ngram.Plugin, sentences[:3], sentences},
		"ngram, untaught":   {ngram.Plugin, nil, sentences},
		"srn":               {recurrent.SRN, sentences[:3], sentences},
		"srn with meanings": {recurrent.SRN, withMeanings[:2], withMeanings},
	} {
		pool, err := learners.NewPool(test.plugin, learners.Setup{Tokens: []string{"a", "b"}}, 1)
		if err != nil {
			t.Fatal(err)
		}
		lessons := learners.Lessons{Into: []learners.Slot{0}, Seeds: []uint64{1}, Heard: learners.Given(test.heard)}
		if err := pool.Learn(t.Context(), lessons); err != nil {
			t.Fatal(err)
		}
		reading := Probe{Task: Score{test.items}}.Reading()
		e := examinee{Batcher: teaching.Batcher{Pool: pool}}
		scored, predicted := make([]float64, len(reading.Tokens)), make([]float64, len(reading.Tokens))
		if err := reading.fillByScoring(t.Context(), e, scored); err != nil {
			t.Fatal(err)
		}
		if err := reading.fillByPredicting(t.Context(), e, predicted); err != nil {
			t.Fatal(err)
		}
		for i, token := range reading.Tokens {
			if scored[i] != predicted[i] && !(math.Abs(scored[i]-predicted[i]) < 1e-4) || scored[0] == 0 {
				t.Errorf("%s: %+v has %v bits when scored, and %v when predicted", name, token, scored[i], predicted[i])
			}
		}
	}
}
