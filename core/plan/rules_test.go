package plan

import "testing"

func seedWith(t *testing.T, overrides ...string) uint64 {
	t.Helper()
	return mustPlan(t, base, overrides...).Experiments[0].Rules.Seed
}

func TestEachCorpusHasDrawsOfItsOwn(t *testing.T) {
	const groups = "population.groups={north: {size: 2}, south: {size: 2, founders: {corpus: test.txt}}}"
	seen := map[uint64]bool{seedWith(t): true}
	for _, overrides := range [][]string{
		{"founders={corpus: lines.txt}"},
		{"founders={corpus: lines.txt}", "seed=2"},
		{"founders={corpus: test.txt}"},
		{"founders={corpus: lines.txt}", groups},
		{"founders={corpus: one.txt}", groups},
		{"founders={corpus: lines.txt}", groups, "test.txt<one.txt"},
		{"founders={corpus: lines.txt}", groups, "test.txt<lines.txt", "lines.txt<one.txt"},
	} {
		seed := seedWith(t, overrides...)
		if seen[seed] {
			t.Errorf("%v share their draws with another corpus", overrides)
		}
		seen[seed] = true
	}
}

func TestRunsOnOneCorpusStayPaired(t *testing.T) {
	const corpus = "founders={corpus: lines.txt}"
	want := seedWith(t, corpus)
	for _, overrides := range [][]string{
		{"founders={corpus: one.txt}", "one.txt<lines.txt"},
		{corpus, "learners={other: {plugin: ngram}}"},
		{corpus, "founders.holdout=0.3", "founders.sentences=2"},
		{corpus, "founders.test=test.txt"},
		{corpus, "sweep={founders.corpus: [lines.txt, one.txt]}"},
	} {
		if seedWith(t, overrides...) != want {
			t.Errorf("%v moved the draws", overrides)
		}
	}
	if seedWith(t, "seed=7") != 7 {
		t.Error("a scenario without a corpus has another seed than its own")
	}
}
