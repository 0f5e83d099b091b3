package language

import (
	"bytes"
	"slices"
	"testing"

	"patois/internal/testkit"
	"patois/learners/random"
)

// FuzzGrammar checks that a file is either refused by name, or is a grammar that agrees with itself.
func FuzzGrammar(f *testing.F) {
	for text := range asNLTK {
		f.Add([]byte(text), uint64(1))
	}
	for _, text := range []string{
		english,
		attachment,
		"S -> S S [0.49] | 'a' [0.51]",
		"S -> A:1 A:2 'q' => A:2 A:1 [0.5] | S [0.5]\nA -> 'a' => | $\"b\" A |",
	} {
		f.Add([]byte(text), uint64(2))
	}
	f.Fuzz(func(t *testing.T, data []byte, seed uint64) {
		g, err := ReadGrammar("f", data, "")
		if err != nil {
			refused(t, err, "f:")
			return
		}
		if !Phrase(g.Describe()).Valid() {
			t.Fatalf("%q is not a line", g.Describe())
		}
		rng := random.New(seed)
		u, err := g.Sample(rng)
		if err != nil {
			if !g.mayPassLimits() {
				t.Fatalf("no note foretold this: %v", err)
			}
			return
		}
		if !u.Form.Valid() || !u.Meaning.Valid() {
			t.Fatalf("%q, %q is malformed", u.Meaning, u.Form)
		}
		checkNormalForm(t, data, seed, u)
		if len(data) <= 400 {
			checkRecognition(t, g, u, rng)
		}
	})
}

// checkNormalForm checks that a file's normal form is its own, and draws the same utterance.
func checkNormalForm(t *testing.T, data []byte, seed uint64, drawn *Utterance) {
	normal, _ := NormalGrammar(data)
	again, _ := NormalGrammar(normal)
	if !bytes.Equal(normal, again) {
		t.Fatalf("the normal form %q has the normal form %q", normal, again)
	}
	equal(t, "the normal form's draw", testkit.Must(grammarOf(string(normal)).Sample(random.New(seed))), drawn)
}

func checkRecognition(t *testing.T, g *Grammar, drawn *Utterance, rng *random.Stream) {
	longest := 3 * blockSize
	if g.synchronous() {
		longest = 12
	}
	if drawn.Form.Len()+drawn.Meaning.Len() > longest {
		return
	}
	if !g.Derives(drawn) {
		t.Fatalf("its own %q, %q is not derived", drawn.Meaning, drawn.Form)
	}
	foil := &Utterance{Form: edited(drawn.Form, g.Tokens(), rng), Meaning: drawn.Meaning}
	if !g.synchronous() {
		equal(t, string(foil.Form), g.Derives(foil), derivesSlowly(g, foil.Form))
	}
	all, finite := g.Sentences(100)
	for _, u := range []*Utterance{drawn, foil} {
		listed := slices.ContainsFunc(all, func(other *Utterance) bool { return *other == *u })
		if finite && listed != g.Derives(u) {
			t.Fatalf("listing and recognising differ on %q, %q", u.Meaning, u.Form)
		}
	}
}
