package language

import (
	"math/big"
	"slices"
	"strings"
	"testing"

	"patois/internal/testkit"
	"patois/learners/random"
)

// derivesSlowly recognises a form by applying every rule until no span is new.
func derivesSlowly(g *Grammar, form Phrase) bool {
	words := form.Words()
	ends := make([][]big.Int, len(words)+1) // a set of positions for each start and nonterminal
	after := func(starts *big.Int, rule production, p part) *big.Int {
		reached := new(big.Int)
		for i := range starts.BitLen() {
			switch {
			case starts.Bit(i) == 0:
			case p.token == "":
				reached.Or(reached, &ends[i][rule.children[p.child]])
			case i < len(words) && words[i] == p.token:
				reached.SetBit(reached, i+1, 1)
			}
		}
		return reached
	}
	for start := range slices.Backward(ends) {
		ends[start] = make([]big.Int, len(g.nonterminals))
		for grew := true; grew; {
			grew = false
			for _, rule := range g.rules {
				reached := new(big.Int).SetBit(new(big.Int), start, 1)
				for _, p := range rule.sides[formSide] {
					reached = after(reached, rule, p)
				}
				known := &ends[start][rule.head]
				reached.Or(reached, known)
				grew = grew || reached.Cmp(known) != 0
				known.Set(reached)
			}
		}
	}
	return ends[0][startSymbol].Bit(len(words)) == 1
}

// edited returns a form with one token replaced, inserted or deleted.
func edited(form Phrase, tokens []string, rng *random.Stream) Phrase {
	token := append(tokens, "")[rng.IntN(len(tokens)+1)]
	return Edit{rng.IntN(form.Len() + 1), rng.IntN(2), Phrase(token)}.Apply(form)
}

func TestSentencesOfSeveralBlocksAreRecognised(t *testing.T) {
	rng := random.New(1)
	for _, text := range []string{
		"S -> S S S [0.32] | 'a' [0.34] | 'b' 'a' [0.34]",
		"S -> S S [0.48] | 'a' S 'b' [0.02] | 'a' 'b' [0.3] | [0.2]",
		"S -> S '+' S [0.3] | S '*' S [0.15] | '(' S ')' [0.05] | 'a' [0.5]",
		"S -> 'a' S 'a' [0.49] | 'b' S 'b' [0.49] | 'a' [0.01] | [0.01]",
		"S -> N V\nN -> 'n' [0.55] | N P [0.3] | N 'that' V [0.15]\nV -> 'v' N [0.7] | V P [0.3]\nP -> 'p' N",
		"S -> A S E [0.98] | 'b' [0.02]\nA -> 'a' | 'b' 'a' |\nE -> 'b' |",
	} {
		g := grammarOf(text)
		verdicts := map[bool]int{}
		for verdicts[true] < 4 || verdicts[false] < 4 {
			form := testkit.Must(g.Sample(rng)).Form
			if form.Len() < blockSize-2 || form.Len() > 2*blockSize+10 {
				continue
			}
			if !g.Derives(&Utterance{Form: form}) {
				t.Fatalf("%q does not derive its own %q", text, form)
			}
			form = edited(edited(form, g.Tokens(), rng), g.Tokens(), rng)
			want := derivesSlowly(g, form)
			if g.Derives(&Utterance{Form: form}) != want {
				t.Fatalf("Derives(%q) should be %v in %q", form, want, text)
			}
			verdicts[want]++
			if verdicts[true] > 12 || verdicts[false] > 12 {
				break
			}
		}
	}
}

func TestAVeryLongAmbiguousSentenceIsRecognised(t *testing.T) {
	g := grammarOf("S -> S S [0.49] | 'a' [0.5] | 'b' 'c' [0.01]")
	many := Phrase(strings.Repeat("a ", 4000))
	equal(t, "whole", g.Derives(&Utterance{Form: many + "b c"}), true)
	equal(t, "cut short", g.Derives(&Utterance{Form: many + "b"}), false)
}

func TestALongPairIsRecognised(t *testing.T) {
	g := grammarOf("S -> A S => S A [0.9] | [0.1]\nA -> 'a' => 'x' | 'b' => 'y'")
	meaning := Phrase(strings.Repeat("a ", 100) + "b")
	equal(t, "reversed", g.Derives(&Utterance{Meaning: meaning, Form: Phrase("y" + strings.Repeat(" x", 100))}), true)
	equal(t, "in order", g.Derives(&Utterance{Meaning: meaning, Form: Phrase(strings.Repeat("x ", 100) + "y")}), false)
}

func TestAnAmbiguousPairIsRejected(t *testing.T) {
	g := grammarOf("S -> S S [0.4] | 'a' => 'x' [0.3] | 'b' => 'y' [0.3]")
	equal(t, "surpluses", g.surpluses, []surplus{{0, 0}})
	half := Phrase(strings.Repeat("x ", 40))
	u := &Utterance{Meaning: Phrase("a" + strings.Repeat(" a", 81)), Form: half + "y " + half + "x"}
	equal(t, "one wrong token", g.Derives(u), false)
}
