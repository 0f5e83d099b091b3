package scenarios_test

import (
	"flag"
	"fmt"
	"os"
	"strings"
	"testing"

	"patois/learners"
	"patois/learners/language"
	"patois/learners/ngram"
	"patois/learners/random"
)

// A simulation makes chains in which a known learner stands in for people.
type simulation struct {
	plugin learners.Definition
	params string
	files  map[string][]byte
	// meanings, if there are any, are asked for in turn.
	meanings []language.Phrase
	// A random form has letters drawn uniformly, and a geometric length with that mean.
	letters    string
	meanLength float64
	// lapse is the chance that an item is random, as all of generation 0 are.
	lapse float64
	// chains have so many generations after the first, each of so many items.
	chains, generations, items int
}

// table returns the chains as CSV.
func (s simulation) table(t testing.TB, seed uint64) string {
	t.Helper()
	learner, err := s.plugin.Open(learners.Setup{
		Params: []byte(s.params), Files: s.files, Tokens: strings.Split(s.letters, ""), Meanings: s.meanings,
	})
	if err != nil {
		t.Fatal(err)
	}
	var text strings.Builder
	text.WriteString("chain,generation,form")
	if s.meanings != nil {
		text.WriteString(",meaning")
	}
	for chain := range s.chains {
		rng := random.New(random.Derive(seed, uint64(chain)))
		var items []*language.Utterance
		for generation := range s.generations + 1 {
			items = s.next(t, learner, items, rng)
			for _, u := range items {
				fmt.Fprintf(&text, "\nsimulated-%d,%d,%s", chain+1, generation, strings.Join(u.Form.Words(), ""))
				if s.meanings != nil {
					fmt.Fprintf(&text, ",%s", u.Meaning)
				}
			}
		}
	}
	return text.String() + "\n"
}

// next returns what a child says after it has heard some items, or random ones if there are none.
func (s simulation) next(
	t testing.TB, learner learners.Learner, heard []*language.Utterance, rng *random.Stream,
) []*language.Utterance {
	t.Helper()
	var meanings []language.Phrase
	for s.meanings != nil && len(meanings) < s.items {
		meanings = append(meanings, s.meanings[len(meanings)%len(s.meanings)])
	}
	said := make([]*language.Utterance, s.items)
	if heard != nil {
		child, err := learner.Learn(t.Context(), heard, rng)
		if err == nil {
			err = child.Speak(rng, meanings, said)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	for i := range said {
		if heard == nil || rng.Float64() < s.lapse {
			said[i] = &language.Utterance{Form: s.randomForm(rng)}
		}
		if meanings != nil {
			said[i] = &language.Utterance{Form: said[i].Form, Meaning: meanings[i]}
		}
	}
	return said
}

func (s simulation) randomForm(rng *random.Stream) language.Phrase {
	var tokens []string
	for tokens == nil || rng.Float64() >= 1/s.meanLength {
		tokens = append(tokens, string(s.letters[rng.IntN(len(s.letters))]))
	}
	return language.Join(tokens...)
}

// stringsBy returns a simulation of strings of letters, without meanings.
func stringsBy(plugin learners.Definition, params string) simulation {
	return simulation{
		plugin: plugin, params: params, letters: "abcd", meanLength: 5, lapse: 0.1,
		chains: 8, generations: 5, items: 32,
	}
}

// ngramStrings has every token allowed, so that the learner speaks by the probabilities that it scores by.
func ngramStrings(order int) simulation {
	return stringsBy(ngram.Plugin, fmt.Sprintf(`{"order": %d, "accept_ratio": 0}`, order))
}

var remake = flag.Bool("remake", false, "write the data of fit-chains again")

func TestFitChainsHasTheDataOfItsLearner(t *testing.T) {
	const path = "fit-chains/simulated.csv"
	made := ngramStrings(3).table(t, 1)
	if *remake {
		if err := os.WriteFile(path, []byte(made), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	shipped, err := os.ReadFile(path)
	if err != nil || string(shipped) != made {
		t.Errorf("%s is not what its learner says (%v); run this test with -remake", path, err)
	}
}
