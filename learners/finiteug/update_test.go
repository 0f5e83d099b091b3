package finiteug

import (
	"math"
	"slices"
	"strings"
	"testing"

	"patois/internal/testkit"
	"patois/learners"
	"patois/learners/language"
	"patois/learners/random"
)

func (p testPool) update(slot learners.Slot, u *language.Utterance, role learners.Role, seed uint64) {
	p.t.Helper()
	var updates learners.Updates
	updates.Add(slot, u, role, 0, seed)
	p.check(p.Update(p.t.Context(), updates))
}

// onlinePairings returns those whose speakers update, with and without tracking.
func onlinePairings(t *testing.T) []string {
	all := slices.Clone(furtherPairings)
	for _, params := range pairings(t) {
		isOnline := !strings.Contains(params, "batch") && !strings.Contains(params, "enumerate") &&
			!strings.Contains(params, "bayes")
		if slices.Contains(openPool(t, params, 0).Traits().Lacks, learners.Update) == isOnline {
			t.Errorf("%s is wrong about whether it updates", params)
		}
		if isOnline {
			all = append(all, params, strings.Replace(params, "{", `{"track": true, `, 1))
		}
	}
	return all
}

// The trigger and variational algorithms make the same draws either way, if they go on with one stream.
func TestAnUpdateIsOneMoreStep(t *testing.T) {
	for _, params := range onlinePairings(t) {
		if strings.Contains(params, "memoryless") {
			continue
		}
		learner := testkit.Must(Plugin.Open(setupOf(params)))
		pool := openPool(t, params, 0)
		pool.restore(0, "1")
		heard := pool.say(0, 20)
		rng := random.New(5)
		speaker := testkit.Must(learner.Learn(t.Context(), heard[:2], rng))
		for n := 2; n < len(heard); n++ {
			speaker = testkit.Must(speaker.(learners.Updater).Update(heard[n], learners.AsHearer, false, rng))
			want := testkit.Must(learner.Learn(t.Context(), heard[:n+1], random.New(5)))
			if speaker.(learners.Describer).Describe() != want.(learners.Describer).Describe() {
				t.Fatalf("%s: it differs at sentence %d", params, n+1)
			}
		}
	}
}

func TestMemorylessUpdatesReachTheClosedForm(t *testing.T) {
	const children, learned, talked = 4000, 2, 4
	pool := openPool(t, `{"family": {"symmetric": {"grammars": 4, "similarity": 0.5}}}`, children)
	pool.teach("0", children, learned)
	right := 0.0
	for i, u := range pool.say(0, children*talked) {
		child := learners.Slot(1 + i/talked)
		pool.update(child, u, learners.AsHearer, random.Derive(1, uint64(i)))
		if i%talked == talked-1 && pool.describe(child) == "0" {
			right++
		}
	}
	wantShare(t, "right", right/children, memorylessAccuracy(4, 0.5, learned+talked), children, 0)
}

func TestOnlyHearersChangeAndRestoringChangesNoUpdate(t *testing.T) {
	for _, params := range onlinePairings(t) {
		pool := openPool(t, params, 2)
		pool.restore(0, "1")
		pool.restore(1, "0")
		heard := append(pool.say(0, 4), utterances("unknown")...)
		for i, u := range heard {
			before := pool.describe(1)
			pool.update(1, u, learners.AsSpeaker, 1)
			if pool.describe(1) != before {
				t.Errorf("%s: speaking changed the speaker", params)
			}
			pool.restore(2, before)
			pool.update(1, u, learners.AsHearer, uint64(i))
			pool.update(2, utterances(u.Form)[0], learners.AsHearer, uint64(i))
			if pool.behaviour(1, heard) != pool.behaviour(2, heard) {
				t.Errorf("%s: restored from %q, it updates otherwise", params, before)
			}
		}
	}
}

func TestAVariationalFounderStartsCertainOfItsGrammar(t *testing.T) {
	const params = `{"algorithm": "variational", "rate": 0.25, "track": true,
		"family": {"parametric": {"parameters": 2}}}`
	pool := openPool(t, params, 0)
	pool.restore(0, "p10")
	if !math.IsNaN(pool.lastChanges(0)[0]) {
		t.Error("it has a last change before it has heard anything")
	}
	pool.update(0, utterances("p1=0")[0], learners.AsHearer, 1)
	if got := pool.describe(0); got != "probabilities: 0.75 0.25\nlast_change: 0 of 1" {
		t.Errorf("it is now %q", got)
	}
}
