package measure

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/combin"

	"patois/learners/language"
	"patois/learners/random"
)

func labValue(name string, previous, output []*language.Utterance) float64 {
	return Lab(previous, output, 1)[LabColumns().Index(name)]
}

// items reads each text as "form" or "form=meaning".
func items(texts ...string) (set []*language.Utterance) {
	for _, text := range texts {
		form, meaning, _ := strings.Cut(text, "=")
		set = append(set, &language.Utterance{Form: language.Phrase(form), Meaning: language.Phrase(meaning)})
	}
	return set
}

func randomPhrase(rng *random.Stream, longest int) language.Phrase {
	words := make([]string, 1+rng.IntN(longest))
	for i := range words {
		words[i] = []string{"ka", "k", "po"}[rng.IntN(3)]
	}
	return language.Join(words...)
}

func randomItems(rng *random.Stream, count int) (set []*language.Utterance) {
	for range count {
		set = append(set, &language.Utterance{Form: randomPhrase(rng, 4), Meaning: randomPhrase(rng, 3)})
	}
	return set
}

func agree(a, b float64) bool { return math.Abs(a-b) < 1e-9 || math.IsNaN(a) && math.IsNaN(b) }

func TestLabStatisticsOfSmallSets(t *testing.T) {
	none := math.NaN()
	for _, c := range []struct {
		name             string
		previous, output []*language.Utterance
		want             float64
	}{
		{"transmission_error", items("a b c d", "x"), items("a b c", "x", "y y", ""), (0.25 + 0 + 1) / 3},
		{"transmission_error", items("a b=1", "c=2", "d=3"), items("c=1", "c c=2", "=3", "e=4"), (1 + 0.5 + 1) / 3},
		{"transmission_error", nil, items("a"), none},
		{"reproduction", items("a", "a", "b", "c", ""), items("a", "d"), 0.5},
		{"reproduction", items("a=1", "b=2"), items("a=1", "b=1"), 0.5},
		{"reproduction", items("a"), nil, 0},
		{"reproduction", nil, items("a"), none},
		{"output_diversity", nil, items("a=1", "a=2", "b=3", "c=4", "=5"), 1.5},
		{"output_diversity", nil, items(""), none},
		{"length", nil, items("aa bb", "c", ""), 1.5},
		{"compressibility", nil, nil, none},
		{"structure", nil, items("a", "a b", "c", "d"), none},
		{"structure", nil, lexicon(func(a, b int) string { return fmt.Sprintf("x y w%d%d", a, b) }), none},
		{"structure", nil, items("a=1 x", "a=1 y", "a=2 x", "b=2 y"), none},
	} {
		got := labValue(c.name, c.previous, c.output)
		if !agree(got, c.want) {
			t.Errorf("%s of %v after %v is %g, want %g", c.name, c.output, c.previous, got, c.want)
		}
	}
}

func slowEditDistance(a, b []string) int {
	if len(a) == 0 || len(b) == 0 {
		return len(a) + len(b)
	}
	replaced := slowEditDistance(a[1:], b[1:])
	if a[0] != b[0] {
		replaced++
	}
	return min(replaced, 1+slowEditDistance(a[1:], b), 1+slowEditDistance(a, b[1:]))
}

func slowFormDistance(a, b *language.Utterance) float64 {
	return float64(slowEditDistance(a.Form.Words(), b.Form.Words())) / float64(max(a.Form.Len(), b.Form.Len()))
}

func slowMeaningDistance(a, b *language.Utterance) (differences float64) {
	x := append(a.Meaning.Words(), "", "", "")
	y := append(b.Meaning.Words(), "", "", "")
	for i := range 3 {
		if x[i] != y[i] {
			differences++
		}
	}
	return differences
}

func TestTransmissionErrorIsThatOfTheNearestFormOfTheMeaning(t *testing.T) {
	rng := random.New(1)
	for range 50 {
		previous, output := randomItems(rng, 20), randomItems(rng, 10)
		var errors []float64
		for _, u := range output {
			var distances []float64
			for _, earlier := range previous {
				if earlier.Meaning == u.Meaning {
					distances = append(distances, slowFormDistance(u, earlier))
				}
			}
			if distances != nil {
				errors = append(errors, slices.Min(distances))
			}
		}
		got, want := labValue("transmission_error", previous, output), stat.Mean(errors, nil)
		if !agree(got, want) {
			t.Fatalf("got %g, want %g", got, want)
		}
	}
}

func TestStructureIsTheZScoreOverEveryPairing(t *testing.T) {
	rng := random.New(2)
	for trial := range 24 {
		set := randomItems(rng, 3+trial%4)
		correlation := func(formOf []int) float64 {
			var meanings, forms []float64
			for i := range set {
				for j := range i {
					meanings = append(meanings, slowMeaningDistance(set[i], set[j]))
					forms = append(forms, slowFormDistance(set[formOf[i]], set[formOf[j]]))
				}
			}
			return stat.Correlation(meanings, forms, nil)
		}
		var byChance []float64
		for _, pairing := range combin.Permutations(len(set), len(set)) {
			byChance = append(byChance, correlation(pairing))
		}
		mean, deviation := stat.PopMeanStdDev(byChance, nil)
		want := (correlation([]int{0, 1, 2, 3, 4, 5}) - mean) / deviation
		got := labValue("structure", nil, set)
		if !agree(got, want) {
			t.Errorf("%d items have %g, want %g", len(set), got, want)
		}
	}
}

// slowLZWSize is the size in bytes of a short text: a 9-bit code for each phrase, the start and the end.
func slowLZWSize(text string) float64 {
	known := map[string]bool{}
	codes := 2
	for text != "" {
		length := 1
		for length < len(text) && known[text[:length+1]] {
			length++
		}
		known[text[:min(length+1, len(text))]] = true
		text = text[length:]
		codes++
	}
	return math.Ceil(9 * float64(codes) / 8)
}

func TestCompressibilityIsTheMeanOverOrdersHoweverTokensAreSpelled(t *testing.T) {
	forms := []string{"abab", "ababab", "cabc", "bb", "abcabc"}
	var savings []float64
	for _, order := range combin.Permutations(len(forms), len(forms)) {
		text := ""
		for _, i := range order {
			text += forms[i] + "."
		}
		savings = append(savings, 1-slowLZWSize(text)/float64(len(text)))
	}
	want, deviation := stat.MeanStdDev(savings, nil)
	const seeds = 100
	for _, spelling := range []*strings.Replacer{strings.NewReplacer(), strings.NewReplacer("a", "zebra", "c", "é")} {
		var set []*language.Utterance
		for _, form := range forms {
			set = append(set, items(spelling.Replace(string(language.Tokenise(form, true))))...)
		}
		got := 0.0
		for seed := range uint64(seeds) {
			got += compressibility(newLabSets(nil, set, seed)) / seeds
		}
		if math.Abs(got-want) > 4*deviation/math.Sqrt(seeds*compressedOrders) {
			t.Errorf("%v has %g, want %g", set, got, want)
		}
	}
}

func TestLabIgnoresTheOrderOfItems(t *testing.T) {
	rng := random.New(3)
	previous, output := randomItems(rng, 30), randomItems(rng, 30)
	want := Lab(previous, output, 1)
	slices.Reverse(previous)
	slices.Reverse(output)
	got := Lab(previous, output, 1)
	if !slices.Equal(got, want) {
		t.Errorf("reversed, they have %v, want %v", got, want)
	}
}

func TestTransmissionErrorOfALargeSetIsThatOfARandomSample(t *testing.T) {
	// Three in ten forms are at distance 1 and the others at 0, and the former sort last.
	output := slices.Concat(slices.Repeat(items("a"), 700), slices.Repeat(items("b"), 300))
	var errors []float64
	for seed := range uint64(100) {
		errors = append(errors, Lab(items("a"), output, seed)[LabColumns().Index("transmission_error")])
	}
	mean, deviation := stat.MeanStdDev(errors, nil)
	if deviation == 0 || math.Abs(mean-0.3) > 4*deviation/10 {
		t.Errorf("the mean is %g and the deviation %g", mean, deviation)
	}
}
