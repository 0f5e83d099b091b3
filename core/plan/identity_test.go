package plan

import (
	"testing"

	"patois/core/record"
	"patois/core/scenario"
)

const mixed = `
founders: {grammar: a.cfg}
learners:
  first: {plugin: rote}
  second: {plugin: finite-ug, params: {family: {grammars: [a.cfg, other.cfg]}}}
population: {size: 5, mix: {first: 0.5, second: 0.5}}
probes: {one: {prefer: {corpus: pairs.tsv}}}
`

func TestEditsThatChangeNoLifeKeepTheIdentityAndEveryColumn(t *testing.T) {
	before := mustPlan(t, mixed).Experiments[0]
	for _, edit := range [][]string{
		{"generations=30", "replicates=4", "name=another", "rank_by=retention"},
		{"probes={zero: {accept: {grammar: a.cfg}}, one: {prefer: {corpus: ./pairs.tsv}}}"},
		{"cross_learnability=true", "learners.third={plugin: ngram}"},
		{"founders.grammar=./a.cfg", "learners.second.params.family.grammars=[./a.cfg, other.cfg]"},
		{"a.cfg<commented.cfg"},
		{"seed=1", "population.replace=5", "founders.sentences=100", "founders.holdout=0", "transmission.noise=0.0"},
		{"learners.second.params.algorithm=memoryless", "learners.first.limits.idle=1h"},
		{
			"learners={a: {plugin: finite-ug, params: {family: {grammars: [a.cfg, other.cfg]}}}, z: {plugin: rote}}",
			"population.mix={z: 0.5, a: 0.5}",
		},
	} {
		after := mustPlan(t, mixed, edit...).Experiments[0]
		if after.IdentityKey != before.IdentityKey {
			t.Errorf("%v changed the identity:\n%s\n%s", edit, before.Identity, after.Identity)
		}
		kept := map[string]bool{}
		for _, column := range after.Columns {
			kept[column.Definition] = true
		}
		for _, column := range before.Columns {
			if !kept[column.Definition] {
				t.Errorf("%v changed the definition of %s", edit, column.Name)
			}
		}
	}
}

func TestEditsThatChangeALifeChangeTheIdentity(t *testing.T) {
	expectDistinctIdentities(t, mixed,
		"seed=2", "seed=18446744073709551615", "seed=18446744073709551614", "a.cfg<other.cfg", "other.cfg<endless.cfg",
		"founders.start=N", "founders.sentences=5", "founders.holdout=0.2", "founders.test=test.txt",
		"population.size=6", "population.replace=1", "population.network={ring: {degree: 2}}",
		"population.selection=none", "population.mix={first: 0.8, second: 0.2}",
		"transmission.teachers=all", "learners.second.params.algorithm=batch",
	)
}

// expectDistinctIdentities checks that a scenario, and each of some edits of it, has an identity of its own.
func expectDistinctIdentities(t *testing.T, text string, edits ...string) {
	t.Helper()
	seen := map[string]string{mustPlan(t, text).Experiments[0].IdentityKey: "nothing"}
	for _, edit := range edits {
		key := mustPlan(t, text, edit).Experiments[0].IdentityKey
		if seen[key] != "" {
			t.Errorf("%s has the same identity as %s", edit, seen[key])
		}
		seen[key] = edit
	}
}

func TestAProbeThatChangesHasNewDefinitions(t *testing.T) {
	definition := func(edits ...string) string {
		columns := mustPlan(t, mixed, edits...).Experiments[0].Columns
		return columns[columns.Index("one.preferred")].Definition
	}
	for _, edit := range []string{"pairs.tsv<rated.tsv", "measure_agents=2", "pairs.tsv<reversed.tsv"} {
		if definition(edit) == definition() {
			t.Errorf("%s leaves the probe's definition as it was", edit)
		}
	}
}

// A release that changes this identity without raising ModelVersion orphans every stored result.
func TestTheIdentityIsPinned(t *testing.T) {
	e := mustPlan(t, base, "population.size=3", "learners.rote.params={}").Experiments[0]
	const want = `{"files":{"founders.grammar":"a6c54e44dc660153f1c33b40ce624fea4f1ae8805b0ccb16619bdb1fb1a1fd1b"},` +
		`"kinds":[{"fingerprint":"rote","founders":3}],"model":2,"population.size":3}`
	if string(e.Identity) != want || e.IdentityKey != "eee0f27035da4472560c54748539486d" {
		t.Errorf("the identity is %s, with the key %s", e.Identity, e.IdentityKey)
	}
}

func TestANewKeyJoinsTheIdentityOnlyWhenItIsSet(t *testing.T) {
	type laterSettings struct {
		scenario.Settings
		Contact float64 `json:"contact"`
	}
	settings := mustPlan(t, base, "seed=5").Points[0].Settings
	identity := func(settings, defaults any) string {
		changed := flatten("", settings).changedFrom(flatten("", defaults))
		return string(record.MustMarshal(changed.without(notInIdentity)))
	}
	today := identity(settings, scenario.Defaults())
	laterDefaults := laterSettings{scenario.Defaults(), 0.5}
	later := identity(laterSettings{settings, 0.5}, laterDefaults)
	if later != today {
		t.Errorf("a new key at its default turns %s into %s", today, later)
	}
	if identity(laterSettings{settings, 0}, laterDefaults) == today {
		t.Error("a new key that is set leaves the identity as it was")
	}
}
