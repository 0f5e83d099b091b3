package plan

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"patois/core/processes"
	"patois/core/scenario"
)

var dataFiles = map[string]string{
	"speech.txt":  "The dog barks.\nThe dog barks.\nA cat.\n",
	"speech.csv":  "count;sentence\n2;the dog barks .\n1;a cat .\n",
	"good.txt":    "A dog.\nA cat.\n",
	"bad.txt":     "Dog a.\nCat a.\n",
	"one.txt":     "A dog.\n",
	"turns.txt":   "Dog a.\nA dog.\nCat a.\nA cat.\n",
	"p/1.jsonl":   `{"sentence_bad": "Dog a.", "sentence_good": "A dog.", "UID": "x", "hard": true}`,
	"p/2.jsonl":   `{"sentence_good": "A cat.", "sentence_bad": "Cat a.", "pairID": 7, "UID": "y"}`,
	"p/._1.jsonl": "\x00",
	"rated.csv":   "word,frequency,label\nDog,3.5,TRUE\nGod,,0\n",
	"rivals.tsv":  "m\ta\tb\n",
	"pairs.txt":   "m\ta a\n",
	"ties.csv":    "from,to,weight\nAnn Lee,Bo,2\nBo,Cy,1\n",
	"chains.csv":  "chain,generation,form\nA,0,ab\nA,1,ba\nB,0,aa\nB,1,bb\n",
	"curve.csv":   "# from a figure\ngeneration,coherence,diversity\n0,,1.5\n10,0.25,\n",
	"saved.csv":   "Figure 2\r\nGeneration;coherence;diversity\r\n0;;1.5\r\n\r\n10;0.25\r\n",
	"even.txt":    "a b 3\nb c 3\n",
}

// planFiles plans a scenario of dataFiles, with the one learner rote.
func planFiles(t *testing.T, text string) (*Plan, error) {
	t.Helper()
	folder := fstest.MapFS{"s.yaml": {Data: []byte("learners: {rote: {plugin: rote}}\n" + text)}}
	for name, contents := range dataFiles {
		folder[name] = &fstest.MapFile{Data: []byte(contents)}
	}
	file, err := scenario.Read(scenario.Folder{Shipped: folder}, "s.yaml")
	if err != nil {
		t.Fatal(err)
	}
	return Make(t.Context(), file, processes.NewCache(launch))
}

func experimentOfFiles(t *testing.T, text string) *Experiment {
	t.Helper()
	p, err := planFiles(t, text)
	if err != nil {
		t.Fatalf("%s: %v", text, err)
	}
	return p.Experiments[0]
}

const splitSpeech = "founders: {corpus: speech.txt, lowercase: true, punctuation: split}\n"

func TestACorpusCountsInTheIdentityByWhatWasRead(t *testing.T) {
	want := experimentOfFiles(t, splitSpeech).IdentityKey
	for founders, same := range map[string]bool{
		"{corpus: speech.csv}": true,
		"{corpus: [speech.csv], separator: semicolon, comments: true, draw: with_replacement, min_count: 1}": true,
		"{corpus: speech.txt, lowercase: true}":           false,
		"{corpus: speech.csv, columns: {form: sentence}}": false,
		"{corpus: speech.csv, min_count: 2}":              false,
		"{corpus: speech.csv, test: one.txt}":             false,
	} {
		got := experimentOfFiles(t, "founders: "+founders).IdentityKey
		if (got == want) != same {
			t.Errorf("%s: the identity is the same: %t, want %t", founders, got == want, same)
		}
	}
}

func TestProbesReadTheirFilesAndSplitAsTheFoundersDo(t *testing.T) {
	const pairs = "a dog .|dog a .|a cat .|cat a .| "
	for task, want := range map[string]string{
		"prefer: {corpus: good.txt, bad_corpus: bad.txt}":   pairs + "[]",
		"prefer: {corpus: turns.txt, alternate: bad_first}": pairs + "[]",
		"prefer: {corpus: p/*.jsonl}": pairs +
			`[{"UID" ["x" "y"]} {"hard" ["true" ""]} {"pairID" ["" "7"]} {"file" ["1.jsonl" "2.jsonl"]}]`,
		"score: {corpus: one.txt, lowercase: false}": "A dog .| []",
		"score: {corpus: rated.csv}":                 `dog|god| [{"frequency" ["3.5" ""]} {"label" ["TRUE" "0"]}]`,
		"accept: {corpus: rated.csv}":                `dog|god| [{"frequency" ["3.5" ""]}]`,
	} {
		probe := experimentOfFiles(t, splitSpeech+"probes: {p: {"+task+"}}").Probes[0]
		got := ""
		for _, item := range probe.Task.Items() {
			for _, u := range item {
				got += string(u.Form) + "|"
			}
		}
		got += fmt.Sprintf(" %q", probe.Attributes)
		if got != want {
			t.Errorf("%s: got %s, want %s", task, got, want)
		}
	}
}

func TestProbesSplitAsObservedChainsAndGroupsDo(t *testing.T) {
	for _, founders := range []string{
		"observed: {corpus: chains.csv, tokens: letters}",
		"population: {groups: {north: {size: 2, founders: {corpus: speech.txt, tokens: letters}}}}",
	} {
		probe := experimentOfFiles(t, founders+"\nprobes: {p: {score: {corpus: one.txt}}}").Probes[0]
		got := probe.Task.Items()[0][0].Form
		if got != "A d o g ." {
			t.Errorf("%s: the probe has %q", founders, got)
		}
	}
}

func TestFilesThatDoNotFitTheirKeysAreRefused(t *testing.T) {
	probe := func(task string) string { return splitSpeech + "probes: {p: {" + task + "}}" }
	for text, want := range map[string]string{
		probe("prefer: {corpus: good.txt}"):                       "set alternate or bad_corpus",
		probe("prefer: {corpus: good.txt, bad_corpus: one.txt}"):  "it has 1 sentences, but corpus has 2",
		probe("prefer: {corpus: one.txt, alternate: good_first}"): "one.txt:1: this sentence has no partner",
		probe("score: {corpus: rated.csv, columns: {count: 2}}"):  "here it takes only form, meaning",
		probe("score: {corpus: q/*.csv}"):                         "no file matches",
		probe("score: {corpus: [one.txt, o*.txt]}"):               "names one.txt twice",
		"founders: {corpus: [one.txt, pairs.txt]}":                "both have a column for the meaning",
		"founders: {corpus: one.txt, min_count: 2}":               "no word occurs 2 times",

		"founders: {corpus: pairs.txt, min_count: 2}\nprobes: {p: {produce: {corpus: rivals.tsv}}}": "min_count",
		splitSpeech + "population: {size: 5, network: {ring: {degree: 2}, header: true}}":           "only with edges",

		splitSpeech + "sweep: {founders.draw: [in_order, without_replacement]}": "set founders.sentences",
	} {
		_, err := planFiles(t, text)
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", text, err, want)
		}
	}
}

func TestPublishedCurvesAreReadAsAnyTableIs(t *testing.T) {
	const want = "[{x  map[] coherence [10] [0.25]} {x  map[] diversity [0] [1.5]}]"
	withCurves := func(file string) string {
		return splitSpeech + "population: {size: 2}\npublished: [{label: x, file: " + file + "}]"
	}
	for _, file := range []string{"curve.csv", "saved.csv"} {
		p, err := planFiles(t, withCurves(file))
		if err != nil {
			t.Fatal(err)
		}
		if fmt.Sprint(p.Published) != want {
			t.Errorf("%s gives %v", file, p.Published)
		}
	}
	_, err := planFiles(t, withCurves("ties.csv"))
	if err == nil || !strings.Contains(err.Error(), "the header must be generation") {
		t.Errorf("a table without generations gives %v", err)
	}
}

func TestAnEdgeListGivesNamesAndOnlyUnequalWeights(t *testing.T) {
	rules := experimentOfFiles(t, splitSpeech+"population: {size: 3, network: {edges: ties.csv}}").Rules
	if strings.Join(rules.Names, "|") != "Bo|Cy|Ann Lee" || len(rules.Ties) != 3 {
		t.Errorf("got the names %q and the ties %v", rules.Names, rules.Ties)
	}
	rules = experimentOfFiles(t, splitSpeech+"population: {size: 3, network: {edges: even.txt}}").Rules
	if rules.Ties != nil {
		t.Error("equal weights must give the draws of an edge list without any")
	}
}
