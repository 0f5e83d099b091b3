package language

import "testing"

func normalOf(t *testing.T, text string) string {
	t.Helper()
	normal, ok := NormalGrammar([]byte(text))
	if !ok {
		t.Fatalf("%q was not read as a grammar", text)
	}
	return string(normal)
}

func TestNormalFormIgnoresHowAGrammarIsTyped(t *testing.T) {
	const clean = "S -> Été 'a' [0.25] | 'b' => 'c' [0.75] | [0]\nÉté -> 'né'\n"
	const want = "%start S\nS -> Été 'a' [0.25]\nS -> 'b' => 'c' [0.75]\nS -> [0]\nÉté -> 'né'\n"
	spellings := variants(clean)
	spellings["double quotes"] = "S -> Été \"a\" [0.25] | $\"b\" => \"c\" [0.75] | '' [0]\nÉté -> \"né\"\n"
	spellings["continued"] = "S -> Été 'a' [0.25] \\\n | 'b' => \\\n 'c' [0.75] | [0]\nÉté -> 'né'\n"
	spellings["spacing"] = "S   ->Été'a'[.25]|'b'=>'c'[ 0.750 ]|[0.0]\nÉté\t->\t'né'\n"
	spellings["start named"] = clean + "%start S\n"
	spellings["the normal form"] = want
	for name, text := range spellings {
		equal(t, name, normalOf(t, text), want)
	}
}

func TestNormalFormTellsDifferentGrammarsApart(t *testing.T) {
	seen := map[string]string{}
	for _, text := range []string{
		"S -> 'a' | 'b'\nA -> 'c'",
		"S -> 'b' | 'a'\nA -> 'c'",
		"S -> 'a' | 'b'\nA -> 'c'\n%start A",
		"S -> 'a' [0.4] | 'b' [0.6]\nA -> 'c'",
		"S -> 'a' [0.6] | 'b' [0.4]\nA -> 'c'",
		"S -> 'a' [0] | 'b'\nA -> 'c'",
		"S -> 'a' => 'a' | 'b'\nA -> 'c'",
		"S -> 'A' | 'b'\nA -> 'c'",
		"S -> A | 'b'\nA -> 'c'",
		"S -> 'a' 'b'\nA -> 'c'",
		"S -> 'a b'\nA -> 'c'",
		"S -> A:1 A:2 => A:1 A:2\nA -> 'c'",
		"S -> A:1 A:2 => A:2 A:1\nA -> 'c'",
	} {
		normal := normalOf(t, text)
		if other, ok := seen[normal]; ok {
			t.Errorf("%q and %q have the same normal form", text, other)
		}
		seen[normal] = text
	}
}

func TestOtherFilesHaveNoNormalForm(t *testing.T) {
	for _, text := range []string{"", "# a comment\n", "the bird sings\n", "a0 b0\tku\n", "S -> 'caf\xe9'"} {
		if normal, ok := NormalGrammar([]byte(text)); ok {
			t.Errorf("%q has the normal form %q", text, normal)
		}
	}
}
