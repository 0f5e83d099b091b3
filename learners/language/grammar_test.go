package language

import (
	"fmt"
	"os"
	"strings"
	"sync"
	"testing"

	"patois/internal/testkit"
	"patois/learners/random"
)

func grammarOf(text string) *Grammar {
	return testkit.Must(ReadGrammar("f", []byte(text), ""))
}

func questions(start string) *Grammar {
	return testkit.Must(ReadGrammar("questions.cfg", testkit.Must(os.ReadFile("testdata/questions.cfg")), start))
}

func TestSampleFollowsTheProbabilities(t *testing.T) {
	const withZeros = "S -> 'x' [0] | A 'b' [0.2] | [0.8] | 'y' [0]\nA -> 'a' | 'c' | 'c' | A A A [0]\nA -> [1]"
	checkShares(t, grammarOf(withZeros).Sample,
		map[string]float64{"": 0.8, "b": 0.2, "x": 0, "y": 0, "a b": 0})
	checkShares(t, grammarOf("S -> S S [0.25] | A [0.75]\nA -> 'a' | 'b' | 'b'").Sample,
		map[string]float64{"a": 0.25, "b": 0.5, "a b": 0.25 * 0.25 * 0.5})
	checkShares(t, grammarOf("S -> A:1 A:2 => A:2 A:1\nA -> 'a' => 'x' [0.9] | 'b' [0.1]").Sample,
		map[string]float64{"a a\tx x": 0.81, "a b\tb x": 0.09, "a b\tx b": 0})
}

func TestRecursionThatEndsIsAccepted(t *testing.T) {
	for _, text := range []string{
		"S -> S S [0.499] | 'a' [0.501]",
		"S -> 'a' [1] | A [0]\nA -> A A | 'b'",
		"S -> 'a'\nUnused -> Unused Undefined",
		"S -> A A A | 'a' | |\nA -> S",
	} {
		grammarOf(text)
	}
}

func TestHugeSentencesAreErrors(t *testing.T) {
	doubling := func(depth int, leaf string) (text string) {
		for i := range depth {
			text += fmt.Sprintf("A%d -> A%d A%[2]d\n", i, i+1)
		}
		return text + fmt.Sprintf("A%d -> %s", depth, leaf)
	}
	_, err := grammarOf(doubling(14, "'a'")).Sample(random.New(1))
	refused(t, err, "f: a sentence drawn from A0 passed the limit of 10000 tokens")
	_, err = grammarOf(doubling(60, "")).Sample(random.New(1))
	refused(t, err, "f: a sentence drawn from A0 used more than 1000000 rules")
	if _, ok := grammarOf(doubling(60, "'a'")).Sentences(10); ok {
		t.Error("listed a sentence of 2^60 tokens")
	}
	long := grammarOf(doubling(13, "'a'"))
	u := testkit.Must(long.Sample(random.New(1)))
	if u.Form.Len() != 1<<13 || !long.Derives(u) {
		t.Errorf("got %d tokens, or they are not derived", u.Form.Len())
	}
}

func TestSentences(t *testing.T) {
	ambiguous := grammarOf("S ->" + strings.Repeat(" A", 60) + "\nA -> 'a' |")
	if sentences, ok := ambiguous.Sentences(61); !ok || len(sentences) != 61 {
		t.Errorf("got %d sentences, want 61", len(sentences))
	}
	if _, ok := ambiguous.Sentences(60); ok {
		t.Error("the limit was not held")
	}
}

func TestTokensAndCategories(t *testing.T) {
	g := grammarOf(`
		S -> 'the' N V 'D' => 'the' N V
		N -> 'dog' | 'cat' | 'walk'
		V -> 'walk' | 'RUN' => 'run'
		Other -> 'the' 'end'`)
	equal(t, "tokens", g.Tokens(), []string{"cat", "dog", "run", "the", "walk"})
	equal(t, "meaning tokens", g.MeaningTokens(), []string{"D", "RUN", "cat", "dog", "the", "walk"})
	equal(t, "categories", g.Categories(), map[string]string{
		"cat": "N", "dog": "N", "walk": "N+V", "run": "V", "the": "'the'", "end": "'end'",
	})
	plain := grammarOf("S -> 'a'")
	equal(t, "plain meaning tokens", plain.MeaningTokens(), nil)
	equal(t, "a plain grammar ignores meanings", plain.Derives(&Utterance{Form: "a", Meaning: "m"}), true)
}

func TestQuestionFormation(t *testing.T) {
	train := questions("")
	withheld := questions("Withheld")
	all := questions("Unrestricted")
	for pair, want := range map[string][3]bool{
		"the dog sings . Q\tdoes the dog sing ?":                                   {true, false, true},
		"the dog sings . Q\tdoes the dog sings ?":                                  {},
		"the dog sings . Q\tdoes the dog sleep ?":                                  {},
		"the dogs that can sing will walk . D\tthe dogs that can sing will walk .": {true, false, true},
		"the dogs that can sing will walk . Q\twill the dogs that can sing walk ?": {false, true, true},
		"the dogs that can sing will walk . Q\tcan the dogs that sing will walk ?": {},
	} {
		meaning, form, _ := strings.Cut(pair, "\t")
		u := &Utterance{Meaning: Phrase(meaning), Form: Phrase(form)}
		equal(t, pair, [3]bool{train.Derives(u), withheld.Derives(u), all.Derives(u)}, want)
	}
	var group sync.WaitGroup
	for seed := range uint64(4) {
		group.Go(func() {
			rng := random.New(seed)
			for range 500 {
				u, err := withheld.Sample(rng)
				if err != nil || train.Derives(u) || !all.Derives(u) {
					t.Errorf("%v is not withheld (%v)", u, err)
				}
			}
		})
	}
	group.Wait()
}

func BenchmarkAmbiguousGrammar(b *testing.B) {
	for name, text := range map[string]string{
		"pairs":   "S -> S S [0.4] | 'a' [0.6]",
		"triples": "S -> S S S [0.3] | 'a' [0.7]",
		"right":   "S -> 'a' S | 'a'",
	} {
		g := grammarOf(text)
		long := &Utterance{Form: Phrase("a" + strings.Repeat(" a", 1000))}
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				g.Derives(long)
			}
		})
	}
}

func BenchmarkGrammar(b *testing.B) {
	for name, g := range map[string]*Grammar{"plain": grammarOf(english), "synchronous": questions("")} {
		rng := random.New(1)
		said := make([]*Utterance, 1000)
		for i := range said {
			said[i] = testkit.Must(g.Sample(rng))
		}
		b.Run("sample/"+name, func(b *testing.B) {
			for b.Loop() {
				_, _ = g.Sample(rng)
			}
		})
		b.Run("derives/"+name, func(b *testing.B) {
			for i := 0; b.Loop(); i++ {
				g.Derives(said[i%len(said)])
			}
		})
	}
}

const english = `
S  -> NP VP
NP -> Det N [0.7] | NP PP [0.2] | Det N 'that' VP [0.1]
VP -> V [0.3] | V NP [0.6] | VP PP [0.1]
PP -> P NP
Det -> 'the' | 'a'
N -> 'bird' | 'dog' | 'girl' | 'boy'
V -> 'sees' | 'loves' | 'sings'
P -> 'near' | 'with'`
