package plan

import (
	"slices"
	"testing"
)

const (
	fiveForms    = "transmission.produce=5"
	everyMeaning = "transmission.produce=every_meaning"
	randomWords  = "founders={random: {alphabet: [a, b], length: [1, 3]}}"
	fourMeanings = "meanings={sizes: [2, 2]}"
)

func TestSettingsThatDoNotGoWithSetsAreRefused(t *testing.T) {
	expectRefusal(t, "needs transmission.produce", "transmission.bottleneck=3")
	expectRefusal(t, "needs transmission.produce", "transmission.distinct=false")
	expectRefusal(t, "needs transmission.produce", "schedule={2: {transmission.filter: homonyms}}")
	expectRefusal(t, "remove it", fiveForms, "transmission.sentences=100")
	expectRefusal(t, "remove it", fiveForms, "learners.rote.sentences=3")
	expectRefusal(t, "remove it", fiveForms, "schedule={2: {transmission.sentences: 3}}")
	expectRefusal(t, "cannot evolve", fiveForms,
		"evolve.n={key: transmission.sentences, values: [100, 5], mutation: 0.1}")
	expectRefusal(t, "one teacher", fiveForms, "population.size=3", "transmission.teachers=all")
	expectRefusal(t, "cannot hear the transcript", fiveForms, "population.size=3", "transmission.from=transcript")
	expectRefusal(t, "6 is more than the 5", fiveForms, "transmission.bottleneck=6")
	expectRefusal(t, "5 is more than the 4", everyMeaning, randomWords, fourMeanings, "transmission.bottleneck=5")
	expectRefusal(t, "no homonyms", fiveForms, "transmission.filter=homonyms")
	expectRefusal(t, "needs the key meanings", everyMeaning)
	expectRefusal(t, "may share a form", everyMeaning, randomWords, fourMeanings, "transmission.distinct=true")
	expectRefusal(t, "cannot change", fiveForms, "schedule={2: {transmission.produce: 3}}")
	expectRefusal(t, "2 weights for 4", randomWords, fourMeanings, "meanings.frequencies=[1, 2]")
	expectRefusal(t, "every group or of none", fiveForms,
		"population.groups={a: {size: 1}, b: {size: 1, founders: {grammar: a.cfg, sentences: 3}}}")
	expectRefusal(t, "forms of a set are distinct", fiveForms, randomWords, fourMeanings,
		"sweep={transmission.filter: [none, homonyms]}")
}

func TestEachSettingOfSetsHasItsOwnIdentity(t *testing.T) {
	identity := func(overrides ...string) string {
		overrides = append([]string{randomWords, fourMeanings}, overrides...)
		return mustPlan(t, base, overrides...).Experiments[0].IdentityKey
	}
	seen := map[string]bool{}
	for _, overrides := range [][]string{
		{}, {fiveForms}, {everyMeaning}, {fiveForms, "transmission.distinct=false"},
		{fiveForms, "founders.sentences=100"}, {everyMeaning, "transmission.bottleneck=2"},
		{everyMeaning, "transmission.filter=homonyms"}, {"meanings.frequencies=zipf"},
		{"meanings.frequencies=[1, 2, 3, 4]"}, {everyMeaning, "schedule={2: {transmission.bottleneck: 2}}"},
	} {
		key := identity(overrides...)
		if seen[key] {
			t.Errorf("%v has the identity of other settings", overrides)
		}
		seen[key] = true
	}
	if identity(fiveForms, "transmission.distinct=true", "transmission.filter=none") != identity(fiveForms) {
		t.Error("writing the defaults out changed the identity")
	}
}

func TestZipfsFrequenciesFallWithRank(t *testing.T) {
	got := mustPlan(t, base, randomWords, fourMeanings, "meanings.frequencies=zipf").Experiments[0].Rules.Frequencies
	if !slices.Equal(got, []float64{1, 1.0 / 2, 1.0 / 3, 1.0 / 4}) {
		t.Errorf("they are %v", got)
	}
}
