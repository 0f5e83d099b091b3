package results

import (
	"strings"
	"testing"

	"patois/core/record"
	"patois/internal/testkit"
)

// planOf has a condition of one run for each learner.
func planOf(generations int, learners ...string) *record.Manifest {
	m := &record.Manifest{Shipped: true, Replicates: 1, Experiments: map[string]*record.Experiment{}}
	for _, learner := range learners {
		key := record.Hash([]any{learner, generations})
		e := &record.Experiment{IdentityKey: learner, Generations: generations, RecordEvery: 1}
		m.Experiments[key] = e
		m.Conditions = append(m.Conditions, record.Condition{Learner: learner, Key: key, Experiment: e})
	}
	return m
}

// finishOne claims a folder for a plan, and stores the run of one of its conditions.
func finishOne(dir string, planned *record.Manifest, condition int) {
	check(Claim(dir, planned, nil))
	s := testkit.Must(OpenStore(dir))
	check(s.Begin(planned.Conditions[condition].Key, 0).Append(record.Part{Done: true}))
	check(s.Close())
}

func TestAnUnfinishedExtensionMayBeGivenUpButItsLearnersMayNot(t *testing.T) {
	dir := t.TempDir()
	finishOne(dir, planOf(1, "a", "b"), 0)
	finishOne(dir, planOf(2, "a", "b"), 1)
	err := Claim(dir, planOf(2, "a"), nil)
	if err == nil || !strings.Contains(err.Error(), "the learner b is gone") {
		t.Errorf("dropping a learner that has a finished run gave %v", err)
	}
	if err := Claim(dir, planOf(1, "a", "b"), nil); err != nil {
		t.Errorf("going back gave %v", err)
	}
}
