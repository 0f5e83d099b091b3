package agents

import (
	"fmt"
	"slices"
	"testing"

	"patois/learners/language"
)

var fourMeanings = []language.Phrase{"m0", "m1", "m2", "m3"}

func manyForms(count int) toy {
	var forms []language.Phrase
	for i := range count {
		forms = append(forms, language.Phrase(fmt.Sprint("f", i)))
	}
	return innate(forms...)
}

func sorted(set []*language.Utterance) (pairs []string) {
	for _, u := range set {
		pairs = append(pairs, fmt.Sprint(u.Meaning, ":", u.Form))
	}
	slices.Sort(pairs)
	return pairs
}

func TestASetHasAsManyDistinctFormsAsItsSpeakerAllows(t *testing.T) {
	for _, c := range []struct {
		name           string
		speaker        toy
		production     Production
		size, distinct int
	}{
		{"plenty", manyForms(1000), Production{Forms: 20}, 20, 20},
		{"just enough", manyForms(20), Production{Forms: 20}, 20, 20},
		{"too few", innate("a", "b", ""), Production{Forms: 20}, 2, 2},
		{"repeats", innate("a", "b"), Production{Forms: 20, Repeats: true}, 20, 2},
	} {
		rules := rulesFor(1)
		rules.Production = c.production
		b := found(t, rules, []int{0}, 1, c.speaker)
		sets, err := b.Produce(t.Context(), b.Producer(b.Runs[0], 0))
		check(t, err)
		if len(sets[0]) != c.size || language.Count(sets[0]).Len() != c.distinct {
			t.Errorf("%s: %v", c.name, sorted(sets[0]))
		}
	}
}

func TestAChildHearsTheSetThatItsParentProduced(t *testing.T) {
	for _, production := range []Production{{Forms: 6}, {Forms: 6, Repeats: true}, {EveryMeaning: true}} {
		rules := rulesFor(5)
		rules.Production, rules.Space, rules.Replace = production, fourMeanings, 2
		b := found(t, rules, upTo(2), 2, manyForms(50))
		run := b.Runs[1]
		for range 4 {
			var produced [][]*language.Utterance
			for place := range run.Agents {
				sets, err := b.Produce(t.Context(), b.Producer(run, place))
				check(t, err)
				produced = append(produced, sets[0])
			}
			advance(t, b, 1)
			heard, err := b.Heard(t.Context(), Birth{run, 0}, Birth{run, 1})
			check(t, err)
			for child, parent := range run.Parents {
				got, want := sorted(heard[child]), sorted(produced[parent])
				if len(want) == 0 || !slices.Equal(got, want) {
					t.Errorf("%+v: it heard %v of %v", production, got, want)
				}
			}
		}
	}
}

// countHeard counts, over many children, how often each meaning of a set is heard, and is heard first.
func countHeard(t *testing.T, rules *Rules, forms ...language.Phrase) (heard, first []float64) {
	t.Helper()
	rules.EveryMeaning, rules.Space = true, fourMeanings
	b := found(t, rules, []int{0}, 1, innate("a"))
	var set []*language.Utterance
	for i, form := range forms {
		set = append(set, &language.Utterance{Meaning: fourMeanings[i], Form: form})
	}
	heard, first = make([]float64, len(set)), make([]float64, len(set))
	for seed := range uint64(4000) {
		items := b.HeardOf(set, seed)
		if language.Count(items).Len() != len(items) {
			t.Fatalf("it heard %v", sorted(items))
		}
		first[slices.Index(set, items[0])]++
		for _, u := range items {
			heard[slices.Index(set, u)]++
		}
	}
	return heard, first
}

func TestABottleneckDrawsByFrequencyWithoutReplacementInARandomOrder(t *testing.T) {
	for _, frequencies := range [][]float64{nil, {0.5, 0.3, 0.15, 0.05}} {
		rules := rulesFor(1)
		rules.Bottleneck, rules.Frequencies = 2, frequencies
		heard, first := countHeard(t, rules, "a", "b", "c", "d")
		if frequencies == nil {
			frequencies = []float64{0.25, 0.25, 0.25, 0.25}
		}
		// A meaning is drawn first, or second after any other.
		want := slices.Clone(frequencies)
		for i, p := range frequencies {
			for j, q := range frequencies {
				if j != i {
					want[i] += q * p / (1 - q)
				}
			}
		}
		expectProportions(t, heard, want)
		expectProportions(t, first, want)
	}
}

func TestTheFilterKeepsOneOfTheHomonymsThatPassTheBottleneck(t *testing.T) {
	rules := rulesFor(1)
	rules.DropsHomonyms = true
	heard, _ := countHeard(t, rules, "a", "a", "a", "b")
	expectProportions(t, heard, []float64{1, 1, 1, 3})
	// Of the six pairs, each homonym is in one with b, and in two of which it is kept half the time.
	rules.Bottleneck = 2
	heard, _ = countHeard(t, rules, "a", "a", "a", "b")
	expectProportions(t, heard, []float64{2, 2, 2, 3})
}

func TestFoundersAndChildrenHearMeaningsByTheirFrequency(t *testing.T) {
	const sentences = 4000
	rules := rulesFor(1)
	rules.Space, rules.Frequencies, rules.Sentences = fourMeanings, []float64{8, 1, 4, 2}, sentences
	rules.Founders = Founders{Source: RandomStrings{Alphabet: []string{"a"}, Shortest: 1, Longest: 1}}
	rules.Founders.Sentences = sentences
	b := found(t, rules, []int{0}, 1, toy{})
	for range 2 {
		heard, err := b.Heard(t.Context(), Birth{b.Runs[0], 0})
		check(t, err)
		counts := make([]float64, len(fourMeanings))
		for _, u := range heard[0] {
			counts[slices.Index(fourMeanings, u.Meaning)]++
		}
		expectProportions(t, counts, rules.Frequencies)
		advance(t, b, 1)
	}
}
