package plan

import (
	"context"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"patois/core/processes"
	"patois/core/scenario"
	"patois/learners"
	"patois/learners/finiteug"
	"patois/learners/language"
	"patois/learners/ngram"
	"patois/learners/rote"
)

// A localPlugin serves a learner in this process, with a fingerprint that never changes.
type localPlugin struct{ learners.Definition }

func (p localPlugin) Card() learners.Card {
	return learners.Card{Info: p.Info, Schema: p.Schema(), Fingerprint: p.Name}
}

func (p localPlugin) Open(_ context.Context, setup learners.Setup, slots int) (learners.Pool, error) {
	return learners.NewPool(p.Definition, setup, slots)
}

func (localPlugin) Close() {}

func launch(_ context.Context, spec learners.Spec) (learners.Plugin, error) {
	plugins := map[string]learners.Definition{"rote": rote.Plugin, "ngram": ngram.Plugin, "finite-ug": finiteug.Plugin}
	return localPlugin{plugins[spec.Plugin]}, nil
}

var files = map[string]string{
	"a.cfg":         "S -> N N\nN -> 'a' | 'b' | 'c'\n",
	"commented.cfg": "\ufeff# two nouns\r\nS  ->  N N\r\n\r\nN -> \"a\" | 'b' | 'c'\r\n",
	"other.cfg":     "S -> N N N\nN -> 'a' | 'b' | 'c'\n",
	"endless.cfg":   "S -> 'a' S 'b' | 'c' | 'd'\n",
	"lines.txt":     "a b\nb c\na b\nrare word\nc a\n",
	"test.txt":      "rare word\na b\n",
	"one.txt":       "a\na\n",
	"pairs.tsv":     "a b\tb a\n",
	"reversed.tsv":  "b a\ta b\n",
	"rated.tsv":     "good\tbad\trating\na b\tb a\t3\n",
}

const base = "{founders: {grammar: a.cfg}, learners: {rote: {plugin: rote}}}"

// planOf plans a scenario with overrides. Any of them may be FILE<OTHER, to give a file another's contents.
func planOf(t *testing.T, text string, overrides ...string) (*Plan, error) {
	t.Helper()
	folder := fstest.MapFS{"s.yaml": {Data: []byte(text)}}
	for name, contents := range files {
		folder[name] = &fstest.MapFile{Data: []byte(contents)}
	}
	file, err := scenario.Read(scenario.Folder{Shipped: folder}, "s.yaml")
	for _, override := range overrides {
		name, other, replaces := strings.Cut(override, "<")
		if replaces {
			folder[name] = folder[other]
		} else if err == nil {
			file, err = file.Set(override)
		}
	}
	if err != nil {
		t.Fatal(err)
	}
	return Make(t.Context(), file, processes.NewCache(launch))
}

func mustPlan(t *testing.T, text string, overrides ...string) *Plan {
	t.Helper()
	p, err := planOf(t, text, overrides...)
	if err != nil {
		t.Fatalf("%v: %v", overrides, err)
	}
	return p
}

func expectRefusal(t *testing.T, want string, overrides ...string) {
	t.Helper()
	_, err := planOf(t, base, overrides...)
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("%v gave %v, want %q", overrides, err, want)
	}
}

func TestHeldOutSentencesAreNeverHeardAndAddNoWords(t *testing.T) {
	p := mustPlan(t, base, "founders={corpus: lines.txt, test: test.txt}")
	e := p.Experiments[0]
	if founders := e.Rules.Founders; !founders.Whole || founders.Sentences != 2 || founders.HeldOut.Len() != 2 {
		t.Errorf("founders %+v", founders)
	}
	if tokens := e.Kinds[0].Setup.Tokens; !slices.Equal(tokens, []string{"a", "b", "c"}) {
		t.Errorf("the vocabulary is %v", tokens)
	}
	for _, source := range []string{"corpus: lines.txt", "grammar: a.cfg", "grammar: endless.cfg"} {
		e := mustPlan(t, base, "founders={holdout: 0.3, "+source+"}").Experiments[0]
		draws := map[language.Phrase]bool{}
		for replicate := range 12 {
			own, err := e.InReplicate(replicate)
			if err != nil {
				t.Fatal(err)
			}
			founders := own.Rules.Founders
			draws[founders.HeldOut.Utterances[0].Form] = true
			heard, err := language.Draw(founders.Source, 1000, 1)
			if err != nil || slices.ContainsFunc(heard, founders.HeldOut.Holds) {
				t.Errorf("%s: a sentence that is held out may be heard: %v", source, err)
			}
			tokens := own.Kinds[0].Setup.Tokens
			if founders.Source.List() != nil && !slices.Equal(tokens, language.FormTokens(heard)) {
				t.Errorf("%s: the vocabulary is %v", source, tokens)
			}
		}
		if len(draws) == 1 {
			t.Errorf("%s: every replicate holds out %v", source, draws)
		}
	}
}

func TestWhatCannotBeHeldOutIsRefused(t *testing.T) {
	for founders, want := range map[string]string{
		"{corpus: lines.txt, holdout: 0.1, test: test.txt}":       "give only one of holdout and test",
		"{random: {alphabet: [a], length: [1, 2]}, holdout: 0.1}": "holdout: it applies only with corpus or grammar",
		"{corpus: one.txt, holdout: 0.1}":                         "only one sentence",
		"{corpus: lines.txt, holdout: 1}":                         "must be below 1",
		"{corpus: test.txt, test: lines.txt}":                     "nothing to hear",
		"{corpus: lines.txt, test: pairs.tsv}":                    "but the founders hear sentences",
		"{corpus: lines.txt, test: missing.txt}":                  "founders.test: cannot read missing.txt",
	} {
		expectRefusal(t, want, "founders="+founders)
	}
}

func TestASweptKeyThatChangesNoRunIsRefused(t *testing.T) {
	for want, overrides := range map[string][]string{
		"hear the corpus whole; did you mean to sweep founders.sentences?": {
			"generations=0", "founders={corpus: lines.txt}", "sweep.transmission.sentences=[1, 2]",
		},
		"only founders; did you mean to raise generations?": {"generations=0", "sweep.transmission.noise=[0, 0.1]"},
		"raise or sweep population.size":                    {"sweep.population.interactions=[1, 2]"},
		"set population.selection to proportional": {
			"population={size: 3, selection: none}", "sweep.population.background_fitness=[0, 1]",
		},
		"record_every: sweeping it changes no run": {"sweep.record_every=[10, 20]"},
		"did you mean to add coherence to measures?": {
			"generations=0", "population.size=2", "measures=[silence]", "sweep.population.interactions=[1, 2]",
		},
		"measure_agents: sweeping it changes no run":   {"sweep.measure_agents=[5, 10]"},
		"measure_samples: sweeping it changes no run":  {"measures=[dominant_share]", "sweep.measure_samples=[5, 10]"},
		"founders.grammar: sweeping it changes no run": {"sweep.founders.grammar=[a.cfg, commented.cfg]"},
	} {
		expectRefusal(t, want, overrides...)
	}
	for _, overrides := range [][]string{
		{"generations=0", "sweep.transmission.sentences=[1, 2]"},
		{"generations=0", "cross_learnability=true", "sweep.transmission.noise=[0, 0.1]"},
		{"sweep.generations=[0, 1]", "sweep.transmission.noise=[0, 0.1]"},
		{"sweep.population.interactions=[1]"},
		{"learners.n={plugin: ngram}", "sweep.learners.n.params.order=[2, 3]"},
		{"learners.twin={plugin: rote}", "sweep.population.mix=[{rote: 1}, {twin: 1}]"},
	} {
		mustPlan(t, base, overrides...)
	}
}

func TestASettingWithoutEffectGetsANote(t *testing.T) {
	notes := mustPlan(t, base, "generations=0", "transmission.noise=0.1").Notes
	if !slices.Equal(notes, []string{"transmission.noise: it has no effect, as there are only founders"}) {
		t.Errorf("notes %q", notes)
	}
}

func TestRankByMustNameAColumn(t *testing.T) {
	expectRefusal(t, `there is no column "retension"; did you mean "retention"?`, "rank_by=retension")
	p := mustPlan(t, base, "rank_by=retention")
	if p.Manifest().RankBy != "retention" {
		t.Errorf("the manifest ranks by %q", p.Manifest().RankBy)
	}
}

func TestAMixIsSharedOutByLargestRemainders(t *testing.T) {
	p := mustPlan(t, base, "learners.n={plugin: ngram}", "population={size: 7, mix: {rote: 0.6, n: 0.4}}")
	e := p.Experiments[0]
	if e.Founders["rote"] != 4 || e.Founders["n"] != 3 {
		t.Errorf("founders %v", e.Founders)
	}
}

func TestLikeLearnersKeepTheirOwnColumnsInAMix(t *testing.T) {
	p := mustPlan(t, base, "learners.twin={plugin: rote}", "population.size=10",
		"sweep.population.mix=[{rote: 0.9, twin: 0.1}, {rote: 0.1, twin: 0.9}]")
	if len(p.Experiments) != 2 || p.Conditions[0].Founders["twin"] != 1 || p.Conditions[1].Founders["twin"] != 9 {
		t.Errorf("%d experiments for %+v", len(p.Experiments), p.Conditions)
	}
}
