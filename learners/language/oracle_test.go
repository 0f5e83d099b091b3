package language

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"gonum.org/v1/gonum/mat"

	"patois/internal/testkit"
	"patois/learners/random"
)

// A toy is a small random grammar over a and b, with its own slow and obvious semantics. In a
// side, a digit stands for the child with that index.
type toy []toyRule

type toyRule struct {
	head     int
	children []int
	sides    [2]string
}

const toySymbols = 3

func randomToy(rng *random.Stream, synchronous bool) (rules toy) {
	for r := range toySymbols + 1 + rng.IntN(5) {
		rule := toyRule{head: r % toySymbols}
		for range []int{0, 0, 0, 1, 1, 2, 2, 3}[rng.IntN(8)] {
			rule.children = append(rule.children, rng.IntN(toySymbols))
		}
		for side := range rule.sides {
			parts := []byte("012"[:len(rule.children)])
			for range []int{0, 0, 1, 1, 2}[rng.IntN(5)] {
				parts = append(parts, "ab"[rng.IntN(2)])
			}
			rng.Rand().Shuffle(len(parts), func(i, j int) { parts[i], parts[j] = parts[j], parts[i] })
			rule.sides[side] = string(parts)
		}
		if !synchronous {
			rule.sides[meaningSide] = ""
		}
		rules = append(rules, rule)
	}
	return rules
}

func (rules toy) text(synchronous bool) (text string) {
	for _, rule := range rules {
		var sides [2]string
		for side, parts := range rule.sides {
			for _, part := range parts {
				switch {
				case part >= 'a':
					sides[side] += fmt.Sprintf(" '%c'", part)
				case synchronous:
					sides[side] += fmt.Sprintf(" N%d:%c", rule.children[part-'0'], part)
				default:
					sides[side] += fmt.Sprintf(" N%d", rule.children[part-'0'])
				}
			}
		}
		if synchronous {
			sides[meaningSide] += " =>"
		}
		text += fmt.Sprintf("N%d ->%s%s\n", rule.head, sides[meaningSide], sides[formSide])
	}
	return text
}

// languages applies every rule until nothing new appears with at most that many letters a side.
func (rules toy) languages(most int) (languages [toySymbols]map[[2]string]bool) {
	for n := range languages {
		languages[n] = map[[2]string]bool{}
	}
	short := func(s string) bool { return strings.Count(s, "a")+strings.Count(s, "b") <= most }
	for grew := true; grew; {
		grew = false
		for _, rule := range rules {
			drafts := map[[2]string]bool{rule.sides: true}
			for i, child := range rule.children {
				next := map[[2]string]bool{}
				for d := range drafts {
					for filler := range languages[child] {
						digit := strconv.Itoa(i)
						filled := [2]string{
							strings.Replace(d[0], digit, filler[0], 1),
							strings.Replace(d[1], digit, filler[1], 1),
						}
						if short(filled[0]) && short(filled[1]) {
							next[filled] = true
						}
					}
				}
				drafts = next
			}
			for d := range drafts {
				grew = grew || !languages[rule.head][d]
				languages[rule.head][d] = true
			}
		}
	}
	return languages
}

// radius is the spectral radius of the mean matrix of the symbols that N0 reaches.
func (rules toy) radius() (radius float64) {
	alternatives, reached := [toySymbols]float64{}, map[int]bool{0: true}
	for _, rule := range rules {
		alternatives[rule.head]++
	}
	var means *mat.Dense
	for range toySymbols {
		means = mat.NewDense(toySymbols, toySymbols, nil)
		for _, rule := range rules {
			for _, child := range rule.children {
				if reached[rule.head] {
					reached[child] = true
					means.Set(rule.head, child, means.At(rule.head, child)+1/alternatives[rule.head])
				}
			}
		}
	}
	var eigen mat.Eigen
	eigen.Factorize(means, mat.EigenNone)
	for _, value := range eigen.Values(nil) {
		radius = max(radius, real(value))
	}
	return radius
}

func utteranceOf(pair [2]string) *Utterance {
	return &Utterance{Form: Tokenise(pair[formSide], true), Meaning: Tokenise(pair[meaningSide], true)}
}

func TestAgainstTheObviousImplementation(t *testing.T) {
	rng := random.New(1)
	tally := map[string]int{}
	for i := range 1200 {
		synchronous := i%2 == 1
		most := 5
		if synchronous {
			most = 3
		}
		rules := randomToy(rng, synchronous)
		text := rules.text(synchronous)
		g, err := ReadGrammar("f", []byte(text), "")
		if err != nil {
			if !strings.Contains(err.Error(), "yields no sentence") || rules.radius() < 0.9999 {
				t.Fatalf("the radius is %g and the error %v, for\n%s", rules.radius(), err, text)
			}
			tally["refused"]++
			continue
		}
		endless := rules.radius() > 0.9999
		if endless != (g.weightedDown != nil) {
			t.Fatalf("the radius is %g and the notes %q, for\n%s", rules.radius(), g.Notes(), text)
		}
		if endless {
			tally["weighted down"]++
		}
		language := rules.languages(most)[0]
		forms, meanings := []string{""}, []string{""}
		for i := 0; len(forms[i]) < most; i++ {
			forms = append(forms, forms[i]+"a", forms[i]+"b")
		}
		if synchronous {
			meanings = forms
		}
		for _, form := range forms {
			for _, meaning := range meanings {
				pair := [2]string{form, meaning}
				if g.Derives(utteranceOf(pair)) != language[pair] {
					t.Fatalf("Derives(%q) should be %v in\n%s", pair, language[pair], text)
				}
			}
		}
		u := testkit.Must(g.Sample(rng))
		if u.Form.Len()+u.Meaning.Len() < 20 && !g.Derives(u) {
			t.Fatalf("the sample %v is not derived by\n%s", u, text)
		}
		tally[checkListing(t, g, rules, language)]++
	}
	if min(tally["refused"], tally["weighted down"], tally["finite"], tally["infinite"]) < 100 {
		t.Errorf("too few grammars of some kind: %v", tally)
	}
}

// checkListing compares Sentences with the toy, whose short utterances are given.
func checkListing(t *testing.T, g *Grammar, rules toy, short map[[2]string]bool) string {
	listed, finite := g.Sentences(1e6)
	// A grammar with one letter and one side has the same total lengths, and few strings.
	var lengths toy
	for _, rule := range rules {
		letters := strings.Count(rule.sides[0]+rule.sides[1], "a") + strings.Count(rule.sides[0]+rule.sides[1], "b")
		side := "012"[:len(rule.children)] + strings.Repeat("a", letters)
		lengths = append(lengths, toyRule{rule.head, rule.children, [2]string{side}})
	}
	if finite {
		var want []*Utterance
		longest := 0
		for _, u := range listed {
			longest = max(longest, u.Form.Len()+u.Meaning.Len())
		}
		for pair := range lengths.languages(longest + 12)[0] {
			if len(pair[0]) > longest {
				t.Fatalf("an utterance of %d tokens is not listed for %v", len(pair[0]), rules)
			}
		}
		for pair := range short {
			want = append(want, utteranceOf(pair))
		}
		lines := show(listed)
		for _, line := range show(want) {
			if !slices.Contains(lines, line) {
				t.Fatalf("%q is not listed for %v", line, rules)
			}
		}
		if slices.ContainsFunc(listed, func(u *Utterance) bool { return !g.Derives(u) }) {
			t.Fatalf("%q holds an utterance that %v does not derive", lines, rules)
		}
		return "finite"
	}
	if len(lengths.languages(16)[0]) == len(lengths.languages(32)[0]) {
		t.Fatalf("%v seems finite", rules)
	}
	return "infinite"
}
