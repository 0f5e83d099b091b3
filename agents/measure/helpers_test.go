package measure

import (
	"context"
	"fmt"
	"math"
	"strings"
	"testing"

	"patois/agents"
	"patois/learners"
	"patois/learners/language"
	"patois/learners/language/datafile"
	"patois/learners/random"
)

// A toy makes a speaker of what it heard.
type toy func(heard []*language.Utterance) toySpeaker

func (t toy) Learn(_ context.Context, heard []*language.Utterance, _ *random.Stream) (learners.Speaker, error) {
	return t(heard), nil
}

// A toySpeaker says the forms of some utterances, for any meaning, and accepts by a rule. It gives
// every token that it accepts, the end included, the probability 1/4.
type toySpeaker struct {
	says    []*language.Utterance
	accepts func(*language.Utterance) bool
}

func (s toySpeaker) Speak(rng *random.Stream, meanings []language.Phrase, said []*language.Utterance) error {
	for i := range said {
		said[i] = new(language.Utterance)
		if len(s.says) > 0 {
			*said[i] = *s.says[rng.IntN(len(s.says))]
		}
		if meanings != nil {
			said[i].Meaning = meanings[i]
		}
	}
	return nil
}

func (s toySpeaker) Judge(heard []*language.Utterance, verdicts []learners.Verdict) error {
	for i, u := range heard {
		verdicts[i] = learners.Verdict{LogProb: math.Inf(-1)}
		if s.accepts(u) {
			verdicts[i] = learners.Verdict{Accept: true, LogProb: -math.Log(4) * float64(u.Form.Len()+1)}
		}
	}
	return nil
}

func memoriser(heard []*language.Utterance) toySpeaker {
	return toySpeaker{heard, language.Count(heard).Holds}
}

func acceptsAll(heard []*language.Utterance) toySpeaker {
	return toySpeaker{heard, func(*language.Utterance) bool { return true }}
}

// bigrams accepts a form if it heard each pair of neighbouring tokens.
func bigrams(heard []*language.Utterance) toySpeaker {
	pairsOf := func(u *language.Utterance) (pairs [][2]string) {
		words := strings.Split("^ "+string(u.Form)+" $", " ")
		for i := range words[1:] {
			pairs = append(pairs, [2]string{words[i], words[i+1]})
		}
		return pairs
	}
	known := map[[2]string]bool{}
	for _, u := range heard {
		for _, pair := range pairsOf(u) {
			known[pair] = true
		}
	}
	return toySpeaker{heard, func(u *language.Utterance) bool {
		for _, pair := range pairsOf(u) {
			if !known[pair] {
				return false
			}
		}
		return true
	}}
}

func rulesFor(founders agents.Founders) *agents.Rules {
	return &agents.Rules{
		Seed: 1, Period: agents.Period{Size: 1, Kinds: []int{1}, Replace: 1, Sentences: 10, Teachers: 1},
		Founders: founders, Tokens: founders.Source.Tokens(),
	}
}

// A table has, by column, a value for each replicate.
type table map[string][]float64

// measureLast runs some replicates of a chain, and measures its last generation.
func measureLast(t *testing.T, rules *agents.Rules, learner toy, replicates, generations int, wanted ...string) table {
	t.Helper()
	kinds := []Kind{{Info: learners.Info{Abilities: []learners.Ability{learners.Scores}}}}
	meter := NewMeter(Settings{Wanted: wanted, Samples: 20, Agents: 1}, rules, kinds)
	rules.ExtraPlaces = meter.ExtraPlaces()
	definition := learners.Definition{Open: func(learners.Setup) (learners.Learner, error) { return learner, nil }}
	pool, err := learners.NewPool(definition, learners.Setup{}, rules.Layout(replicates, 1).Slots())
	check(t, err)
	numbers := make([]int, replicates)
	for i := range numbers {
		numbers[i] = i
	}
	block := agents.NewBlock(rules, []learners.Pool{pool}, numbers)
	check(t, block.Found(t.Context()))
	for range generations {
		check(t, block.Converse(t.Context()))
		check(t, block.Reproduce(t.Context()))
	}
	check(t, block.Converse(t.Context()))
	readings, err := meter.Begin(block).Take(t.Context(), nil)
	check(t, err)
	values := table{}
	for _, reading := range readings {
		for i, column := range meter.Columns {
			values[column.Name] = append(values[column.Name], reading.Values[i])
		}
	}
	return values
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func grammarOf(t *testing.T, text string) *language.Grammar {
	t.Helper()
	grammar, err := language.ReadGrammar("test.cfg", []byte(text), "")
	check(t, err)
	return grammar
}

func corpusOf(t *testing.T, lines ...string) *language.Corpus {
	t.Helper()
	file := datafile.File{Name: "test.txt", Data: []byte(strings.Join(lines, "\n"))}
	corpus, err := datafile.ReadCorpus(file, datafile.Options{}, datafile.Splitting{})
	check(t, err)
	return corpus
}

// randomFounders returns founders of a random language: a finite grammar, an infinite one, a corpus
// heard whole, one with sentences held out, or pairs.
func randomFounders(t *testing.T, seed uint64) agents.Founders {
	rng := random.New(seed)
	class := func(name string) string {
		words := make([]string, 2+rng.IntN(4))
		for i := range words {
			words[i] = fmt.Sprintf("'w%d'", rng.IntN(12))
		}
		return name + " -> " + strings.Join(words, " | ") + "\n"
	}
	classes := class("A") + class("B") + class("C")
	finite := grammarOf(t, "S -> A B | A C B | C A A 'end'\n"+classes)
	founders := agents.Founders{Source: finite, Sentences: 5 + rng.IntN(20)}
	drawn, err := language.Draw(finite, 40, seed)
	check(t, err)
	corpus := &language.Corpus{Utterances: drawn}
	switch seed % 5 {
	case 1:
		founders.Source = grammarOf(t, "S -> A S B [0.4] | C [0.6]\n"+classes)
	case 2:
		founders = agents.Founders{Source: corpus, Whole: true, Sentences: len(drawn)}
	case 3:
		founders.HeldOut, err = language.HoldOut(corpus, 0.3, seed)
		check(t, err)
		founders.Source = language.Without(corpus, founders.HeldOut)
	case 4:
		founders.Source = grammarOf(t, "S -> A B C => C A 'to' B\n"+classes)
	}
	return founders
}
