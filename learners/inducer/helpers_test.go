package inducer

import (
	"cmp"
	"fmt"
	"math"
	"strings"
	"testing"

	"patois/internal/testkit"
	"patois/learners"
	"patois/learners/language"
	"patois/learners/random"
)

var letters = []string{"a", "b", "c", "d"}

func utterances(forms ...string) (heard []*language.Utterance) {
	for _, form := range forms {
		heard = append(heard, &language.Utterance{Form: language.Phrase(form)})
	}
	return heard
}

func teach(t testing.TB, params Params, tokens []string, seed uint64, forms ...string) *speaker {
	l := testkit.Must(open(params, learners.Setup{Tokens: tokens}))
	return testkit.Must(l.Learn(t.Context(), utterances(forms...), random.New(seed))).(*speaker)
}

func restore(t testing.TB, params Params, text string) *speaker {
	t.Helper()
	s, err := testkit.Must(open(params, learners.Setup{Tokens: letters})).(*learner).Restore(text, nil)
	if err != nil {
		t.Fatal(err)
	}
	return s.(*speaker)
}

func speak(t testing.TB, s learners.Speaker, seed uint64, n int) []*language.Utterance {
	t.Helper()
	said := make([]*language.Utterance, n)
	if err := s.Speak(random.New(seed), nil, said); err != nil {
		t.Fatal(err)
	}
	return said
}

func accepts(s *speaker, form string) bool {
	verdicts := make([]learners.Verdict, 1)
	return s.Judge(utterances(form), verdicts) == nil && verdicts[0].Accept
}

// prose makes sentences with the habits of English: a few very common words and many rare ones,
// punctuation, and stock openings that are also sentences by themselves.
func prose(seed uint64, n int) []string {
	rng := random.New(seed)
	stock := []string{
		"I don't know", `"so," she said`, "do you think", "it's a", `'"no"'`, "well , well ,", "look at the",
	}
	sentences := make([]string, n)
	for i := range sentences {
		var parts []string
		for range rng.IntN(3) {
			parts = append(parts, stock[rng.IntN(1+rng.IntN(len(stock)))])
		}
		for range rng.IntN(1 + rng.IntN(40)) {
			parts = append(parts, fmt.Sprint("w", int(math.Pow(20_000, rng.Float64()))))
		}
		sentences[i] = cmp.Or(strings.Join(parts, " "), "yes")
	}
	return sentences
}
