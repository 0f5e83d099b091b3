package language

import (
	"fmt"
	"strings"
	"testing"

	"patois/internal/testkit"
	"patois/learners/random"
)

const attachment = `S -> NP VP
NP -> 'the' N | NP PP
VP -> V NP | VP PP
PP -> 'near' NP
N -> 'bird' | 'girl'
V -> 'sees'`

func TestEndlessRecursionWithoutProbabilitiesIsWeightedDown(t *testing.T) {
	g := grammarOf(attachment)
	equal(t, "notes", g.Notes(), []string{"the recursion of NP is weighted down, as equal chances give an " +
		"infinite mean length: a recursive alternative is 1/2 as likely as another"})
	// Each NP stops with the chance 2/3. VP is finite as written, and keeps its 1/2.
	checkShares(t, g.Sample, map[string]float64{"the bird sees the girl": 1.0 / 3 * 1 / 2 * 1 / 3})

	checkShares(t, grammarOf("S -> S S S S | 'a'").Sample, map[string]float64{"a": 8.0 / 9})
	// Both alternatives of A recurse, but C is its shortest way out.
	checkShares(t, grammarOf("A -> B B | C\nB -> A\nC -> A A | 'a'").Sample, map[string]float64{"a": 0.8 * 0.8})
	// Written probabilities stay.
	checkShares(t, grammarOf("S -> A A | 'a'\nA -> S S [0.9] | 'b' [0.1]").Sample,
		map[string]float64{"a": 0.8, "b b": 0.2 * 0.1 * 0.1})
}

func TestFiniteRecursionKeepsItsChances(t *testing.T) {
	g := grammarOf("S -> S S | S S | S S | 'a' | 'b' | 'c' | 'd'")
	equal(t, "notes", g.Notes(), nil)
	checkShares(t, g.Sample, map[string]float64{"a": 1.0 / 7})
}

func TestOnlyAGrammarThatCanPassTheLimitSaysSo(t *testing.T) {
	for text, want := range map[string]bool{
		english:                                false,
		"S -> S S [0.45] | 'a' [0.55]":         false,
		"S -> S S [0.49] | 'a' [0.51]":         true,
		"S -> 'a' S [0.99] | [0.01]":           false, // the chance is 0.99^10000, or 2e-44
		"S -> 'a' S [0.998] | [0.002]":         true,  // and here 2e-9
		"S -> 'a' S => S [0.998] | [0.002]":    true,
		"S -> S S [0.499] | [0.501]":           true, // in rules, not tokens
		"S -> 'a' [1] | A [0]\nA -> A A | A |": false,
	} {
		notes := strings.Join(grammarOf(text).Notes(), "")
		equal(t, text, strings.Contains(notes, "may yield a sentence past the limit of 10,000 tokens"), want)
	}
}

func TestARareSentencePastTheLimitIsDrawnAgain(t *testing.T) {
	g := grammarOf("S -> 'a' [0.99] | A A [0.01]\nA ->" + strings.Repeat(" 'b'", MaxLength))
	equal(t, "notes", len(g.Notes()), 1)
	rng := random.New(1)
	for range 2000 {
		equal(t, "form", testkit.Must(g.Sample(rng)).Form, "a")
	}
}

func TestAGrammarSaysHowItWasRead(t *testing.T) {
	equal(t, "plain", grammarOf(attachment).Describe(),
		"is read as a grammar: 9 alternatives from the start symbol S, with a vocabulary of 5.")
	equal(t, "a lexicon first", grammarOf("N -> 'a' => 'b'\n\nS -> N V\nV -> 'c'\nS -> N").Describe(),
		"is read as a synchronous grammar: 1 alternative from the start symbol N, with a vocabulary of 1. "+
			"N cannot reach the rules of S (line 3) and V (line 4).")
	var many strings.Builder
	for i := range 100 {
		fmt.Fprintf(&many, "A%d -> 'a'\n", i)
	}
	equal(t, "many", strings.HasSuffix(grammarOf(many.String()).Describe(), "A10 (line 11) and 89 more."), true)
}
