package language

import (
	"fmt"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"patois/internal/testkit"
)

// asNLTK has files that NLTK reads, each with the start symbol and the rules that it finds.
var asNLTK = map[string]string{
	"S -> NP VP | 'a'\"b\"'c'|":                          "S; S -> NP VP; S -> 'a' 'b' 'c'; S ->",
	"# c\n  A ->B\n% start\tB\nB -> \"it's\" '\"' '#|'":  `B; A -> B; B -> "it's" '"' '#|'`,
	"S -> A \\\n  | B \\  \n\nA ->":                      "S; S -> A; S -> B; A ->",
	"# not continued \\\nS -> 'New York' 'a\\' '=>' ':'": `S; S -> 'New York' 'a\' '=>' ':'`,
	"S/NP -> VP^<S-1> /x 007 é_2 A->B":                   "S/NP; S/NP -> VP^<S-1> /x 007 é_2 A->B",
	"S -> A [.25]|[0.75] 'b'|'c'\nA -> [1.]":             "S; S -> A [0.25]; S -> 'b' [0.75]; S -> 'c'; A -> [1]",
}

func summary(start string, rules []Rule) string {
	for _, rule := range rules {
		start += "; " + rule.String()
	}
	return start
}

func TestParseRules(t *testing.T) {
	for text, want := range asNLTK {
		start, rules, err := ParseRules("f", text)
		equal(t, text, summary(start, testkit.Must(rules, err)), want)
	}
	_, rules, _ := ParseRules("f", "\nS -> '' \\\n# skipped\n | 'a b' [1e-3]\nS -> $\"'\\\"\" \\")
	equal(t, "extensions", rules, []Rule{
		{Head: "S", Line: 2}, {"S", []Symbol{{"a\u00a0b", true}}, 0.001, 2}, {"S", []Symbol{{`'"`, true}}, 0, 5},
	})
	_, _, err := ParseRules("f", "S -> 'a' => 'b'")
	refused(t, err, "f:1: a rule with => is not allowed")
}

func TestRulesAreReadAsWritten(t *testing.T) {
	token := rapid.StringOfN(rapid.RuneFrom([]rune("a'\"\\$#|[é\u00a0\u2028\x01")), 1, 5, -1)
	symbols := rapid.SliceOfN(rapid.Custom(func(t *rapid.T) Symbol {
		if rapid.Bool().Draw(t, "terminal") {
			return Symbol{token.Draw(t, "token"), true}
		}
		return Symbol{Text: rapid.StringMatching(`[A-C/][a1^<>-]{0,3}`).Draw(t, "name")}
	}), 1, 5)
	rapid.Check(t, func(t *rapid.T) {
		rule := PairedRule{Rule: Rule{Head: "S", Line: 1}}
		rule.Body = symbols.Draw(t, "form")
		rule.Weight = rapid.Float64Range(0, 1).Draw(t, "weight")
		rule.Meaning = symbols.Draw(t, "meaning")
		_, plain, _ := ParseRules("f", rule.Rule.String())
		_, paired, _ := ParsePairedRules("f", rule.String())
		if fmt.Sprintf("%#v%#v", plain, paired) != fmt.Sprintf("%#v%#v", []Rule{rule.Rule}, []PairedRule{rule}) {
			t.Fatalf("%v came back as %v and %v", rule, plain, paired)
		}
	})
}

func TestBadGrammars(t *testing.T) {
	var chain strings.Builder
	for i := range maxNonterminals + 1 {
		fmt.Fprintf(&chain, "A%d -> A%d\n", i, i+1)
	}
	for text, want := range map[string]string{
		"# nothing":                      "f: the file has no rules",
		"S -> 'a'\n  | 'b'":              "f:2: a line cannot begin with |",
		"S->A":                           "f:1: put a space before the arrow",
		"S → 'a'":                        `f:1: expected -> after "S", but found "→ 'a'"`,
		"S":                              `f:1: expected -> after "S", but the line ends`,
		"'a' -> S":                       "f:1: expected a nonterminal to begin a rule",
		"S -> ‘a’":                       "f:1: expected a nonterminal or a token in straight quotes",
		"S -> 'a":                        `f:1: "'a" has no closing quote`,
		`S -> $"\q"`:                     `f:1: "$\"\\q\"" has a bad escape`,
		`S -> $"\n"`:                     `f:1: the token "\n" holds a line break`,
		"S -> 'a' # note":                "f:1: a comment needs a line of its own",
		"%begin S":                       "f:1: the only directive is %start",
		"%start S T":                     "f:1: %start takes one nonterminal",
		"Top -> 'a'\n%start Tpo":         "f:2: the start symbol Tpo has no rule; did you mean Top?",
		"S -> 'a' [0,5]":                 "f:1: expected a probability from 0 to 1",
		"S -> 'a' [NaN]":                 "f:1: expected a probability from 0 to 1",
		"S -> 'a' [2]":                   "f:1: expected a probability from 0 to 1",
		"S -> 'a' [0.5] | 'b'":           "f:1: the probabilities of S sum to 0.5, not 1",
		"S -> 'a' [0]":                   "f:1: the probabilities of S sum to 0, not 1",
		"S -> Noun\nNoun -> Nuon":        "f:2: Nuon has no rule; a token needs quotes; did you mean Noun?",
		"S -> A | 'x'\nA -> 'a' A":       "f:2: A yields no sentence",
		"S -> S A\nA -> B\nB -> A":       "f:2: A yields no sentence",
		"S -> S S [0.5] | 'a' [0.5]":     "f:1: S recurses endlessly",
		"S -> S [1] | 'a' [0]":           "f:1: S recurses endlessly",
		"S -> A\nA -> A A [.6] | [.4]":   "f:2: A recurses endlessly",
		"S -> A | S S\nA -> S [1] | [0]": "f:1: S recurses endlessly",
		"S -> 'a' => 'b' => 'c'":         "f:1: an alternative has only one =>",
		"S -> S:1 | 'a'":                 "f:1: the label in S:1 links nothing",
		"S -> S: => S | 'a'":             "f:1: expected a label after S:",
		"S -> A A => A\nA ->":            "f:1: A on the left of => has no partner",
		"S -> A:1 => A:1 A:2\nA ->":      "f:1: A:2 on the right of => has no partner",

		"S ->" + strings.Repeat(" A", MaxLength+1): "f:1: a rule of S passes the limit of 10000 symbols",
		"S ->" + strings.Repeat("|", maxRules):     "f:1: the grammar passes the limit of 2000000 rules",
		chain.String():                             "f:100000: the grammar passes the limit of 100000 nonterminals",
	} {
		_, err := ReadGrammar("f", []byte(text), "")
		refused(t, err, want)
	}
	_, err := ReadGrammar("f", []byte("Train -> 'a'\nWithheld -> 'b'"), "witheld")
	refused(t, err, "f: the start symbol witheld has no rule; did you mean Withheld?")
}
