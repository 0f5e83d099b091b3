package plan

import (
	"slices"
	"testing"
)

const families = "[[a.cfg, commented.cfg], [a.cfg, other.cfg]]"

const changing = `
learners:
  ug: {plugin: finite-ug, params: {family: {grammars: [a.cfg, commented.cfg]}}}
  adult: {plugin: rote, sentences: 3}
population:
  inherit_kind: false
  mix: {ug: 0.5, adult: 0.5}
  groups:
    north: {size: 4, founders: {grammar: a.cfg}}
    south: {size: 6, founders: {grammar: a.cfg}}
evolve:
  family: {key: learners.ug.params.family.grammars, values: ` + families + `, mutation: 0.1}
  patience: {key: transmission.sentences, values: [50, 100], mutation: 0.1}
schedule:
  3: {population.contact: 0.5}
`

func TestAChangingPopulationKeepsItsIdentityUnderOtherWords(t *testing.T) {
	before := mustPlan(t, changing).Experiments[0]
	for _, edit := range [][]string{
		{
			"evolve.family=",
			"evolve.z={key: learners.ug.params.family.grammars, mutation: .1, values: " + families + "}",
		},
		{"evolve.patience.values={from: 50, to: 100, step: 50}", "evolve.patience.start=1e2"},
		{"schedule={7: {}, 03: {population: {contact: 0.50}}}"},
		{"population.groups.south.founders.grammar=commented.cfg"},
		{"population.groups.south.mix={adult: 0.5, ug: rest}"},
	} {
		after := mustPlan(t, changing, edit...).Experiments[0]
		if after.IdentityKey != before.IdentityKey {
			t.Errorf("%v changed the identity:\n%s\n%s", edit, before.Identity, after.Identity)
		}
	}
}

func TestEachEditOfAChangingPopulationChangesItsIdentity(t *testing.T) {
	expectDistinctIdentities(t, changing,
		"other.cfg<endless.cfg", // only a mutant names it
		"evolve.patience.mutation=0.2", "evolve.patience.costs=[0, 0.1]", "evolve.patience.start=50",
		"evolve.patience.values=[100, 50]", "evolve.patience=", "learners.adult.sentences=4",
		"population.contact=0.1", "population.inherit_kind=true", "population.groups.north.size=5",
		"population.groups.north.mix={ug: 1}", "population.groups.south.founders.grammar=other.cfg",
		"population.groups.south.founders.sentences=100", "schedule={4: {population.contact: 0.5}}",
		"schedule.3.population.contact=0.4", "schedule.3.population.mix={ug: 1}",
		"schedule.3.learners.adult.sentences=4", "schedule.3.population.groups.north.size=6",
	)
}

func TestFoundersWhoHearMoreThanTheirKindHaveAnotherIdentity(t *testing.T) {
	asChildren := mustPlan(t, base, "learners.rote.sentences=3").Experiments[0]
	asOthers := mustPlan(t, base, "learners.rote.sentences=3", "founders.sentences=100").Experiments[0]
	if asChildren.IdentityKey == asOthers.IdentityKey {
		t.Errorf("both have %s", asOthers.Identity)
	}
}

func TestAMutantIsGivenItsOwnParamsAndFiles(t *testing.T) {
	e := mustPlan(t, changing).Experiments[0]
	setup, err := e.SetupOf(e.kindOf("ug"), []int{1, 0})
	if err != nil || len(setup.Files) != 2 || string(setup.Files["other.cfg"]) != files["other.cfg"] {
		t.Errorf("%s with the files %q: %v", setup.Params, setup.Files, err)
	}
}

func TestAChangeWithoutEffectGetsANote(t *testing.T) {
	for want, edits := range map[string][]string{
		"schedule.11: it has no effect, as the runs end before that generation": {"schedule.11.population.contact=0"},
		"schedule.5: population.contact has no effect, as it has that value already": {
			"schedule.5.population.contact=0.5",
		},
		"schedule.5: population.background_fitness has no effect, as no parent is chosen by its payoff": {
			"schedule.5.population={selection: none, background_fitness: 1}",
		},
		"evolve.patience.costs: it has no effect, as no parent has a rival in its group": {
			"population.groups={north: {size: 1, mix: {ug: 1}}, south: {size: 1, mix: {adult: 1}}}",
			"founders.grammar=a.cfg", "evolve.patience.costs=[0, 0.5]",
		},
		"population.mix: it has no effect, as every group has a mix of its own": {
			"population.groups.north.mix={ug: 1}", "population.groups.south.mix={adult: 1}",
		},
	} {
		notes := mustPlan(t, changing, edits...).Notes
		if !slices.Contains(notes, want) {
			t.Errorf("%v gave the notes %q", edits, notes)
		}
	}
	const idle = "schedule.3: population.contact has no effect, as it has that value already"
	if slices.Contains(mustPlan(t, changing, "sweep.schedule.3.population.contact=[0, 0.5]").Notes, idle) {
		t.Error("a swept change is said to have no effect")
	}
}

func TestAChangeThatCannotFollowIsRefused(t *testing.T) {
	for want, edits := range map[string][]string{
		"cannot change its size": {
			"population={size: 5, network: {ring: {degree: 2}}}", "schedule.2.population.size=6",
		},
		"a new mix needs population.inherit_kind: false": {
			"learners.n={plugin: ngram}", "population={size: 2, mix: {rote: 1}}", "schedule.2.population.mix={n: 1}",
		},
		"there is no transcript":      {"schedule.2={population.size: 2, transmission.from: transcript}"},
		"3 is more than the 2 agents": {"population={size: 5, replace: 3}", "schedule.2.population.size=2"},
		"so these have no effect":     {"population.groups={north: {size: 2, founders: {grammar: a.cfg}}}"},
		"must come from one sort": {
			"population.groups={n: {size: 2}, s: {size: 2, founders: {corpus: lines.txt}}}",
		},
		"it concerns no agent": {
			"learners.rote.sentences=1", "evolve.g={key: transmission.sentences, values: [100], mutation: 0}",
		},
		"sweeping it changes no run": {"sweep.schedule.20.population.size=[2, 3]"},
	} {
		expectRefusal(t, want, edits...)
	}
}

func TestAClosedGroupThatGrowsHasChildren(t *testing.T) {
	closed := []string{"population={size: 2, replace: 0}", "sweep.transmission.noise=[0, 0.1]"}
	mustPlan(t, base, append(closed, "schedule.2.population.size=3")...)
	expectRefusal(t, "sweeping it changes no run", append(closed, "schedule.2.population.size=1")...)
}

func TestAMutantNeedNotBeAbleToRestoreAFounder(t *testing.T) {
	mustPlan(t, `
founders: {state: "2"}
learners: {ug: {plugin: finite-ug, params: {family: {symmetric: {grammars: 3}}}}}
evolve: {choices: {key: learners.ug.params.family.symmetric.grammars, values: [2, 3], mutation: 0.1}}
`)
}

func TestTwoInheritedValuesThatCannotGoTogetherAreRefused(t *testing.T) {
	const family = "learners.ug.params.family.symmetric"
	expectRefusal(t, "0.25 of 10 sentences is not a whole number",
		"learners={ug: {plugin: finite-ug}}", "founders={state: '0'}",
		"evolve.a={key: "+family+".similarity, values: [0.25, 0.5], start: 0.5, mutation: 0.1}",
		"evolve.size={key: "+family+".size, values: [10, 20], start: 20, mutation: 0.1}")
}
