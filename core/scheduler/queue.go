package scheduler

import (
	"sync"
	"time"

	"patois/core/plan"
)

const (
	// A block should take generationTime for each generation, to share out its round trips, but from
	// shortestBlock to longestBlock in all, so that little is lost when the process is killed.
	generationTime = 40 * time.Millisecond
	shortestBlock  = 500 * time.Millisecond
	longestBlock   = 5 * time.Second
	// caution is how much slower than the last an experiment is taken to be, until it is timed.
	caution = 4
	// blockAgents and blockMeasured bound the agents of a block of several runs, and the utterances
	// that one of its measures takes.
	blockAgents   = 1 << 14
	blockMeasured = 1 << 17
)

// A block is some replicates of one experiment, to be run together.
type block struct {
	*plan.Experiment
	replicates []int
	resume     bool
}

// A queue deals out the runs that are not done, in order, in blocks sized by how long earlier ones took.
type queue struct {
	*scheduler
	mutex sync.Mutex
	// next is the number of the first run not yet looked at, counting through the experiments.
	next int
	// paces has the latest block of each population's learners, whatever the experiment.
	paces map[string]pace
}

// A pace is the time that one run of an experiment took.
type pace struct {
	*plan.Experiment
	took time.Duration
}

// learnersOf names the plugins that have founders in an experiment.
func learnersOf(e *plan.Experiment) (names string) {
	for i, kind := range e.Kinds {
		if e.Rules.Kinds[i] > 0 {
			names += kind.Fingerprint
		}
	}
	return names
}

func (q *queue) run(number int) (*plan.Experiment, int) {
	return q.plan.Experiments[number/q.plan.Replicates], number % q.plan.Replicates
}

// take returns the next block, and whether there is one.
func (q *queue) take() (b block, _ bool) {
	q.mutex.Lock()
	defer q.mutex.Unlock()
	for room := 1; q.next < q.plan.Runs() && len(b.replicates) < room; q.next++ {
		e, replicate := q.run(q.next)
		if q.store.Done(e.Key, replicate) {
			continue
		}
		resume := q.store.Resumable(e.Key, replicate)
		if b.Experiment == nil {
			if b.Experiment, b.resume = e, resume; !resume {
				room = q.room(e)
			}
		} else if b.Experiment != e || resume {
			break
		}
		b.replicates = append(b.replicates, replicate)
	}
	return b, len(b.replicates) > 0
}

func (q *queue) room(e *plan.Experiment) int {
	last, timed := q.paces[learnersOf(e)]
	if !timed {
		return 1
	}
	if last.Experiment != e {
		last.took *= caution
	}
	blockTime := min(max(shortestBlock, time.Duration(e.Generations)*generationTime), longestBlock)
	// What other workers have yet to finish counts too, so that all end together without ever smaller blocks.
	fairShare := (q.runsLeft(e) + q.Workers - 1) / q.Workers
	return max(1, min(int(blockTime/(last.took+1)), fairShare, blockAgents/e.Rules.Size, blockMeasured/(e.Meter.Agents*e.Meter.Samples)))
}

func (q *queue) timed(b block, took time.Duration) {
	q.mutex.Lock()
	defer q.mutex.Unlock()
	q.paces[learnersOf(b.Experiment)] = pace{b.Experiment, took / time.Duration(len(b.replicates))}
}
