package scheduler

import (
	"fmt"
	"testing"
	"time"

	"patois/agents"
	"patois/agents/measure"
	"patois/core/plan"
)

// A sparseStore has replicate 2 done, and a snapshot of replicate 5, in the experiment "a".
type sparseStore struct{ Store }

func (sparseStore) Done(key string, replicate int) bool      { return key == "a" && replicate == 2 }
func (sparseStore) Resumable(key string, replicate int) bool { return key == "a" && replicate == 5 }

func TestBlocksSuitTheTimeOfEarlierRuns(t *testing.T) {
	for took, want := range map[time.Duration]string{
		time.Millisecond:       "a[0] a[1 3 4] a[5] a[6 7] b[0 1 2 3 4 5 6 7] ",
		200 * time.Millisecond: "a[0] a[1 3] a[4] a[5] a[6 7] b[0] b[1 2] b[3 4] b[5 6] b[7] ",
	} {
		p := &plan.Plan{Replicates: 8}
		for _, key := range []string{"a", "b"} {
			meter := &measure.Meter{Settings: measure.Settings{Agents: 1, Samples: 1}}
			e := &plan.Experiment{Key: key, Rules: &agents.Rules{Period: agents.Period{Size: 1}}, Meter: meter}
			p.Experiments = append(p.Experiments, e)
		}
		s := &scheduler{Options: Options{Workers: 1}, plan: p, store: sparseStore{}, progress: new(Progress)}
		s.countWork()
		q := queue{scheduler: s, timings: map[string]timing{}}
		got := ""
		for {
			e, replicates := q.take()
			if len(replicates) == 0 {
				break
			}
			got += fmt.Sprintf("%s%v ", e.Key, replicates)
			q.setTiming(e, took)
		}
		if got != want {
			t.Errorf("runs of %v were dealt as %s, want %s", took, got, want)
		}
	}
}

func TestTalkBetweenProcessesGetsLongerBlocks(t *testing.T) {
	room := func(kinds ...int) int {
		period := agents.Period{Size: 10, Kinds: kinds, Interactions: 10, Updates: []bool{true, false}}
		e := &plan.Experiment{
			Rules: &agents.Rules{Period: period},
			Meter: &measure.Meter{Settings: measure.Settings{Agents: 1, Samples: 1}},
		}
		e.Generations = 25
		p := &plan.Plan{Replicates: 8, Experiments: []*plan.Experiment{e}}
		s := &scheduler{Options: Options{Workers: 1}, plan: p, store: sparseStore{}, progress: new(Progress)}
		s.countWork()
		q := queue{scheduler: s, timings: map[string]timing{}}
		q.setTiming(e, 900*time.Millisecond)
		return q.room(e)
	}
	if room(10) != 1 || room(9, 1) != 5 {
		t.Errorf("a block has %d runs of one kind and %d of two, want 1 and 5", room(10), room(9, 1))
	}
}
