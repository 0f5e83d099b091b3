package finiteug

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/stat"

	"patois/internal/testkit"
	"patois/learners"
)

func (p testPool) lastChanges(slots ...learners.Slot) []float64 {
	p.t.Helper()
	return testkit.Must(p.Inspect(p.t.Context(), slots, learners.Fact{Measure: lastChange}))[0].NumberOf
}

func TestTrackingAndExplainingFollowTheSameChild(t *testing.T) {
	const children, sentences = 10, 30
	for _, params := range pairings(t) {
		plain := openPool(t, params, children)
		trackedParams := strings.Replace(params, "{", `{"track": true, `, 1)
		if slices.Contains(plain.Traits().Lacks, learners.Explain) {
			if _, err := Plugin.Open(setupOf(trackedParams)); err == nil {
				t.Errorf("%s tracks a child that has no guesses", params)
			}
			continue
		}
		tracked := openPool(t, trackedParams, children)
		plain.restore(0, "1")
		forms := formsOf(plain.say(0, sentences))
		plain.tell(children, forms...)
		tracked.tell(children, forms...)
		for i, seed := range lessons(children, sentences, 1).Seeds {
			slot := learners.Slot(i + 1)
			last := tracked.lastChanges(slot)[0]
			description := tracked.describe(slot)
			if want := fmt.Sprintf("%s\nlast_change: %v of 30", plain.describe(slot), last); description != want {
				t.Errorf("%s: tracked, it is %q, want %q", params, description, want)
			}
			steps := testkit.Must(plain.Explain(t.Context(), utterances(forms...), seed))
			lines := strings.Split(strings.TrimSpace(steps), "\n")
			if strings.Fields(lines[len(lines)-1])[0] != fmt.Sprint(last) {
				t.Errorf("%s: its last change is %v, and its steps are\n%s", params, last, steps)
			}
			tracked.restore(0, description)
			if restored := tracked.lastChanges(0)[0]; restored != last {
				t.Errorf("%s: restored, its last change is %v, want %v", params, restored, last)
			}
		}
	}
}

// A child starts wrong with chance 1 − 1/n, and each sentence then puts it right with chance (1 − a)/(n − 1).
func TestTheMemorylessLearnerSettlesWhenTheoryPredicts(t *testing.T) {
	const children, n, a = 4000, 4.0, 0.5
	pool := openPool(t, `{"track": true, "family": {"symmetric": {"grammars": 4, "similarity": 0.5}}}`, children)
	pool.teach("0", children, 150)
	mean, deviation := stat.MeanStdDev(pool.lastChanges(lessons(children, 0, 0).Into...), nil)
	want := (1 - 1/n) * (n - 1) / (1 - a)
	if math.Abs(mean-want) > 4*deviation/math.Sqrt(children) {
		t.Errorf("children settle after %v sentences, want %v", mean, want)
	}
	if founder := pool.lastChanges(0)[0]; !math.IsNaN(founder) {
		t.Errorf("a founder who never learned has the measure %v", founder)
	}
}
