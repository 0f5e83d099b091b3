package agents

import (
	"context"
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"

	"patois/learners"
	"patois/learners/language"
	"patois/learners/random"
)

// A toy says any of its forms, and accepts those. It learns by keeping all that it hears, unless
// it is innate, and is restored as one random word of a text.
type toy struct {
	forms  []language.Phrase
	innate bool
}

func (t toy) Learn(_ context.Context, heard []*language.Utterance, _ *random.Stream) (learners.Speaker, error) {
	for i := 0; i < len(heard) && !t.innate; i++ {
		t.forms = append(t.forms, heard[i].Form)
	}
	return t, nil
}

func (t toy) Restore(text string, rng *random.Stream) (learners.Speaker, error) {
	if words := language.Phrase(text).Words(); !t.innate {
		t.forms = []language.Phrase{language.Phrase(words[rng.IntN(len(words))])}
	}
	return t, nil
}

func (t toy) Speak(rng *random.Stream, meanings []language.Phrase, said []*language.Utterance) error {
	for i := range said {
		said[i] = &language.Utterance{Form: t.forms[rng.IntN(len(t.forms))]}
		if meanings != nil {
			said[i].Meaning = meanings[i]
		}
	}
	return nil
}

func (t toy) Judge(heard []*language.Utterance, verdicts []learners.Verdict) error {
	for i, u := range heard {
		verdicts[i].Accept = slices.Contains(t.forms, u.Form)
	}
	return nil
}

func (t toy) Name() string { return string(slices.Min(t.forms)) }

func innate(forms ...language.Phrase) toy { return toy{forms, true} }

// rulesFor returns plain rules for restored founders, with that many of each kind.
func rulesFor(founders ...int) *Rules {
	size := 0
	for _, n := range founders {
		size += n
	}
	return &Rules{
		Seed: 1,
		Period: Period{
			Size: size, Kinds: founders, Replace: size, Interactions: 10, Selection: true, Sentences: 5, Teachers: 1,
		},
		Founders: Founders{State: "a b c d e f g h"}, Tokens: []string{"a", "b", "z"},
	}
}

func upTo(n int) (numbers []int) {
	for i := range n {
		numbers = append(numbers, i)
	}
	return numbers
}

// found returns a block whose founders have conversed.
func found(t *testing.T, rules *Rules, replicates []int, processes int, kinds ...toy) *Block {
	t.Helper()
	layout := rules.Layout(len(replicates), processes)
	var pools []learners.Pool
	for _, kind := range kinds {
		for range processes {
			definition := learners.Definition{Open: func(learners.Setup) (learners.Learner, error) { return kind, nil }}
			pool, err := learners.NewPool(definition, learners.Setup{}, layout.Slots())
			check(t, err)
			pools = append(pools, InterpretByJudging(pool, rules.Space, false))
		}
	}
	b := NewBlock(rules, pools, replicates)
	check(t, b.Found(t.Context()))
	check(t, b.Converse(t.Context()))
	return b
}

func advance(t *testing.T, b *Block, generations int) {
	t.Helper()
	for range generations {
		check(t, b.Reproduce(t.Context()))
		check(t, b.Converse(t.Context()))
	}
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// expectMean holds the mean of a value over the runs to within four standard errors.
func expectMean(t *testing.T, b *Block, want float64, value func(*Run) float64) {
	t.Helper()
	var values []float64
	for _, run := range b.Runs {
		values = append(values, value(run))
	}
	mean, deviation := stat.MeanStdDev(values, nil)
	if tolerance := 4*stat.StdErr(deviation, float64(len(values))) + 1e-12; !(math.Abs(mean-want) <= tolerance) {
		t.Errorf("mean %.4f, want %.4f ± %.4f", mean, want, tolerance)
	}
}

// expectProportions holds counts to weights by a chi-square test at the level of 1 in 10,000.
func expectProportions(t *testing.T, counts, weights []float64) {
	t.Helper()
	var draws, total, chi, cells float64
	for i := range counts {
		draws, total = draws+counts[i], total+weights[i]
	}
	for i, weight := range weights {
		if expected := draws * weight / total; expected > 0 {
			chi, cells = chi+(counts[i]-expected)*(counts[i]-expected)/expected, cells+1
		} else if counts[i] > 0 {
			t.Errorf("%d has weight 0 and was drawn", i)
		}
	}
	if p := (distuv.ChiSquared{K: cells - 1}).Survival(chi); p < 1e-4 {
		t.Errorf("counts %v do not fit weights %v: p = %g", counts, weights, p)
	}
}
