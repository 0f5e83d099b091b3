package agents

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"

	"gonum.org/v1/gonum/graph/simple"

	"patois/learners/language"
	"patois/learners/random"
)

func corpusOfForms(forms ...string) *language.Corpus {
	corpus := new(language.Corpus)
	for _, form := range forms {
		corpus.Utterances = append(corpus.Utterances, &language.Utterance{Form: language.Phrase(form)})
	}
	return corpus
}

func joinForms(utterances []*language.Utterance) string {
	var forms []string
	for _, u := range utterances {
		forms = append(forms, string(u.Form))
	}
	return strings.Join(forms, ",")
}

// checkShare allows five standard errors.
func checkShare(t *testing.T, what string, count, draws int, want float64) {
	t.Helper()
	got := float64(count) / float64(draws)
	if math.Abs(got-want) > 5*math.Sqrt(want*(1-want)/float64(draws)) {
		t.Errorf("%s has the share %.4f, want %.4f", what, got, want)
	}
}

func TestDrawingWithoutReplacementGivesEveryOrderEqually(t *testing.T) {
	const draws = 12_000
	lines := corpusOfForms("a", "b", "c", "d").Utterances
	counts := map[string]int{}
	for seed := range uint64(draws) {
		drawn := drawWithoutReplacement(lines, 3, seed)
		counts[joinForms(drawn)]++
		if !slices.Equal(drawn[:2], drawWithoutReplacement(lines, 2, seed)) {
			t.Fatal("a shorter draw is not the start of a longer one")
		}
	}
	for order, count := range counts {
		checkShare(t, order, count, draws, 1.0/24)
	}
}

func TestEveryPointOfALearningCurveHasTheSameRareWords(t *testing.T) {
	for _, draw := range []Draw{"", WithoutReplacement, InOrder} {
		for sentences := range 5 {
			founders := Founders{
				Source:  corpusOfForms("a b", "a c", "b b", "e b"),
				HeldOut: corpusOfForms("c a", "d a", "a a").List(), MinCount: 2, Draw: draw, Sentences: sentences,
			}
			rules, err := Rules{Founders: founders}.InReplicate(0)
			if err != nil {
				t.Fatal(err)
			}
			heldOut := rules.Founders.HeldOut
			got := joinForms(rules.Founders.corpus()) + " / " + joinForms(heldOut.Utterances)
			if got != "a b,a <unk>,b b,<unk> b / a a,<unk> a" || !slices.Equal(heldOut.Weights, []float64{1, 2}) {
				t.Errorf("%d sentences, drawn %q, give %s, with the weights %v", sentences, draw, got, heldOut.Weights)
			}
		}
	}
}

func TestHeldOutSentencesHaveNoSayInWhichWordsAreRare(t *testing.T) {
	var forms []string
	for word := range 30 { // each word is in two sentences, so it is rare if either is held out
		forms = append(forms, "a w"+strconv.Itoa(word), "b w"+strconv.Itoa(word))
	}
	for replicate := range 5 {
		founders := Founders{Source: corpusOfForms(forms...), Whole: true, Holdout: 0.2, MinCount: 2}
		rules, err := Rules{Founders: founders}.InReplicate(replicate)
		if err != nil {
			t.Fatal(err)
		}
		tokens := rules.Founders.HeldOut.Tokens()
		if !slices.Equal(tokens, []string{language.Rare, "a", "b"}) {
			t.Errorf("the held-out sentences have the tokens %v", tokens)
		}
	}
}

func TestTiesWeightHearersAndParents(t *testing.T) {
	const draws = 40_000
	g := simple.NewWeightedUndirectedGraph(0, 0)
	g.SetWeightedEdge(simple.WeightedEdge{F: simple.Node(0), T: simple.Node(1), W: 1})
	g.SetWeightedEdge(simple.WeightedEdge{F: simple.Node(0), T: simple.Node(2), W: 3})
	g.AddNode(simple.Node(3))
	rules := rulesFor(4)
	rules.Network, rules.Ties = Fixed(g), WeighTies(g)
	b := found(t, rules, []int{0}, 1, toy{})
	run := b.Runs[0]

	hearers := map[uint32]int{}
	for _, hearer := range run.appendHearers(nil, 0, draws, 1) {
		hearers[hearer]++
	}
	checkShare(t, "the hearer with the strong tie", hearers[2], draws, 0.75)

	rng := random.New(1)
	// Place 0 is tied to itself by the mean weight, 2.
	for _, c := range []struct{ fitness, want []float64 }{
		{[]float64{1, 5, 1, 1}, []float64{0.2, 0.5, 0.3}},
		{[]float64{0, 0, 0, 1}, []float64{2.0 / 6, 1.0 / 6, 3.0 / 6}},
	} {
		run.fitness[0].reset(4, func(place int) float64 { return c.fitness[place] })
		parents := map[uint32]int{}
		for range draws {
			parents[b.drawElder(run, 0, rng)]++
		}
		for place, share := range c.want {
			checkShare(t, "parent "+strconv.Itoa(place), parents[uint32(place)], draws, share)
		}
	}
	if b.drawElder(run, 3, rng) != 3 {
		t.Error("an agent without ties has a parent from elsewhere")
	}
}
