package scheduler

import (
	"sync"
	"time"

	"patois/core/plan"
	"patois/learners"
)

const (
	// A block should take stepTime for each step of a run, to share out its round trips, but from
	// shortestBlock to longestBlock in all, so that little is lost when the process is killed.
	stepTime      = 40 * time.Millisecond
	shortestBlock = 500 * time.Millisecond
	longestBlock  = 5 * time.Second
	// untimedFactor is how much slower than the last an experiment is taken to be, until it is timed.
	untimedFactor = 4
	// blockAgents and blockMeasured bound the agents of a block of several runs, and the utterances
	// that one of its measures takes.
	blockAgents   = 1 << 14
	blockMeasured = 1 << 17
)

// A queue deals out the runs that are not done, in order, as many at once as suits the time that
// earlier ones took.
type queue struct {
	*scheduler
	mutex sync.Mutex
	// next is the number of the first run not yet looked at, counting through the experiments.
	next int
	// timings has the latest timing of each set of plugins, whatever the experiment.
	timings map[string]timing
}

// A timing is how long one run of an experiment took.
type timing struct {
	experiment *plan.Experiment
	took       time.Duration
}

// pluginsOf names the plugins that have founders in an experiment.
func pluginsOf(e *plan.Experiment) string {
	names := ""
	for _, kind := range e.Residents() {
		names += kind.Fingerprint
	}
	return names
}

// take returns the next replicates to run together, or none if all are taken. A run that may start
// from a snapshot comes alone.
func (q *queue) take() (*plan.Experiment, []int) {
	q.mutex.Lock()
	defer q.mutex.Unlock()
	var experiment *plan.Experiment
	var replicates []int
	for room := 1; q.next < q.plan.Runs() && len(replicates) < room; q.next++ {
		e := q.plan.Experiments[q.next/q.plan.Replicates]
		replicate := q.next % q.plan.Replicates
		if q.store.Done(e.Key, replicate) {
			continue
		}
		alone := q.store.Resumable(e.Key, replicate)
		if experiment != nil && (experiment != e || alone) {
			break
		}
		if experiment == nil && !alone {
			room = q.room(e)
		}
		experiment = e
		replicates = append(replicates, replicate)
	}
	return experiment, replicates
}

// room is the most runs of an experiment that the next block should have.
func (q *queue) room(e *plan.Experiment) int {
	last, timed := q.timings[pluginsOf(e)]
	if !timed || e.VariesByReplicate() {
		return 1
	}
	if last.experiment != e {
		last.took *= untimedFactor
	}
	blockTime := min(max(shortestBlock, time.Duration(stepsOf(e))*stepTime), longestBlock)
	byTime := int(blockTime / (last.took + 1))
	// What other workers have yet to finish counts too, so that all end together without ever smaller blocks.
	fairShare := learners.DivideUp(q.runsLeft(e), q.Workers)
	bySize := min(blockAgents/e.Rules.MostAgents(), blockMeasured/(e.Meter.Agents*e.Meter.Samples))
	return max(1, min(byTime, fairShare, bySize))
}

// stepsOf counts the parts of a run that each need round trips of their own: its generations or, where talk
// crosses between processes, their rounds.
func stepsOf(e *plan.Experiment) int {
	if e.Rules.TalksStepwise() {
		return (e.Generations + 1) * e.Rules.Interactions
	}
	return e.Generations
}

// setTiming notes how long one run of an experiment takes.
func (q *queue) setTiming(e *plan.Experiment, took time.Duration) {
	q.mutex.Lock()
	defer q.mutex.Unlock()
	q.timings[pluginsOf(e)] = timing{e, took}
}
