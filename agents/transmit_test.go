package agents

import "testing"

func TestChildrenHearTheirGroupsSourceThroughTheNoise(t *testing.T) {
	const size, sentences, noise = 2, 2000, 0.25
	words := []string{"a", "b"}
	rules := twoGroups(size, 1)
	rules.FromSource, rules.Noise, rules.Tokens = true, noise, words
	rules.Genes = []Gene{{Values: 1, Kinds: []bool{true}, Sentences: []int{sentences}}}
	for group, word := range words {
		source := RandomStrings{Alphabet: []string{word}, Shortest: 1, Longest: 1}
		rules.GroupFounders[group] = Founders{Source: source, Sentences: 1}
	}
	rules.Founders = rules.GroupFounders[0]
	b := found(t, rules, []int{0}, 1, toy{})
	advance(t, b, 2)
	for place := range 2 * size {
		heard, err := b.Heard(t.Context(), Birth{b.Runs[0], place})
		check(t, err)
		if len(heard[0]) != sentences {
			t.Fatalf("it heard %d, and inherited %d", len(heard[0]), sentences)
		}
		var intact, edited float64
		for _, u := range heard[0] {
			if string(u.Form) == words[b.GroupOf(place)] {
				intact++
			} else {
				edited++
			}
		}
		expectProportions(t, []float64{intact, edited}, []float64{1 - noise, noise})
	}
}
