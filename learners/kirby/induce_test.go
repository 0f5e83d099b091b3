package kirby

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"patois/internal/testkit"
	"patois/learners"
	"patois/learners/language"
	"patois/learners/random"
)

// spaceOf returns the meanings of features with those numbers of values: "a0 b0", "a0 b1" and so on.
func spaceOf(sizes ...int) []language.Phrase {
	meanings := []language.Phrase{""}
	for f, size := range sizes {
		var longer []language.Phrase
		for _, meaning := range meanings {
			for value := range size {
				longer = append(longer, language.Tokenise(fmt.Sprintf("%s %c%d", meaning, 'a'+f, value), false))
			}
		}
		meanings = longer
	}
	return meanings
}

func (g *grammar) text() string {
	return (&speaker{learner: new(learner), grammar: g}).Describe()
}

func TestEachStep(t *testing.T) {
	for _, test := range []struct{ step, heard, want string }{
		{"unrelated forms stay whole", "a0 b0:xy,a0 b1:zw", "S -> a0 b0 => x y;S -> a0 b1 => z w"},
		{"two features differ", "a0 b0:xy,a1 b1:xz", "S -> a0 b0 => x y;S -> a1 b1 => x z"},
		{"no word is empty", "a0 b0:xy,a0 b1:xyz", "S -> a0 b0 => x y;S -> a0 b1 => x y z"},
		{"chunk", "a0 b0:pxq,a0 b1:pyzq", "S -> a0 C1 => p C1 q;C1 -> b0 => x;C1 -> b1 => y z"},
		{
			"chunk into a category", "a0 b0:px,a0 b1:py,a0 b2:pz",
			"S -> a0 C1 => p C1;C1 -> b0 => x;C1 -> b1 => y;C1 -> b2 => z",
		},
		{
			"use a word, then chunk", "a0 b0:px,a0 b1:py,a1 b0:qx",
			"S -> C2 C1 => C2 C1;C1 -> b0 => x;C1 -> b1 => y;C2 -> a0 => p;C2 -> a1 => q",
		},
		{
			"merge categories that share a word", "a0 b0:px,a0 b1:py,a1 b2:zq,a1 b3:wq,a1 b0:xq",
			"S -> a0 C1 => p C1;S -> a1 C1 => C1 q;C1 -> b0 => x;C1 -> b1 => y;C1 -> b2 => z;C1 -> b3 => w",
		},
	} {
		g := new(grammar)
		for pair := range strings.SplitSeq(test.heard, ",") {
			meaning, form, _ := strings.Cut(pair, ":")
			g.incorporate("hear", strings.Fields(meaning), strings.Split(form, ""))
		}
		lines := strings.Split(strings.ReplaceAll(g.text(), "'", ""), "\n")
		got := strings.Join(lines[1:len(lines)-2], ";")
		if got != test.want {
			t.Errorf("%s:\n got %s\nwant %s", test.step, got, test.want)
		}
	}
}

// The oracle is the general synchronous grammar, which lists what a description derives.
func TestInductionKeepsEveryPairAndFinishes(t *testing.T) {
	rng := random.New(1)
	for round := range 200 {
		meanings := spaceOf([][]int{{4}, {3, 3}, {2, 3, 2}, {2, 2, 2, 2}}[round%4]...)
		l := testkit.Must(Plugin.Open(learners.Setup{Tokens: []string{"x"}, Meanings: meanings})).(*learner)
		g := new(grammar)
		s := &speaker{learner: l, grammar: g}
		var derived []*language.Utterance
		for range 10 {
			values := l.values[rng.IntN(len(meanings))]
			form := make([]string, 1+rng.IntN(5))
			for i := range form {
				form[i] = string("xyz"[rng.IntN(3)])
			}
			g.incorporate("hear", values, form)
			heard := &language.Utterance{Meaning: language.Join(values...), Form: language.Join(form...)}
			kept := append(derived, heard)
			oracle := testkit.Must(language.ReadGrammar("state", []byte(g.text()), ""))
			for _, u := range kept {
				if !oracle.Derives(u) || !g.derives(u.Meaning.Words(), u.Form.Words()) {
					t.Fatalf("%v was lost from\n%s", u, g.text())
				}
				want := slices.DeleteFunc(slices.Clone(meanings), func(m language.Phrase) bool {
					return !oracle.Derives(&language.Utterance{Meaning: m, Form: u.Form})
				})
				got := s.meaningsOf(u.Form)
				if !slices.Equal(got, want) {
					t.Fatalf("%q means %q, want %q, in\n%s", u.Form, got, want, g.text())
				}
			}
			derived, _ = oracle.Sentences(200)
			before := g.text()
			changed := slices.ContainsFunc(g.rules, g.generalise)
			if changed {
				t.Fatalf("a step still applied to\n%s", before)
			}
		}
	}
}

func TestInventionKeepsWhatIsKnown(t *testing.T) {
	l := testkit.Must(Plugin.Open(learners.Setup{Tokens: []string{"x"}, Meanings: spaceOf(3, 3)})).(*learner)
	g := testkit.Must(l.read("S -> 'a0' B => 'p' 'p' B 'q' | 'a2' 'b0' => 'w' 'w'\nB -> 'b1' => 'y'")).grammar
	for meaning, want := range map[string]string{"a0 b2": "pp?q", "a1 b1": "?y?", "a2 b2": "?"} {
		values := strings.Fields(meaning)
		form := g.nearest(values, random.New(1)).say(values, func() []string { return []string{"?"} })
		got := strings.Join(form, "")
		if got != want {
			t.Errorf("%s: got %s, want %s", meaning, got, want)
		}
	}
}
