package slurm

import (
	"slices"
	"sort"

	"patois/core/plan"
	"patois/core/scheduler"
)

// A Share is some runs: for each experiment's key, spans of its replicates. It keeps its meaning
// when the scenario is extended.
type Share map[string][]Span

// A Span is the replicates from its first number up to, but without, its second.
type Span [2]int

func (s Share) add(key string, replicate int) {
	if spans := s[key]; len(spans) > 0 && spans[len(spans)-1][1] == replicate {
		spans[len(spans)-1][1]++
	} else {
		s[key] = append(spans, Span{replicate, replicate + 1})
	}
}

// has reports whether a run is in the share, whose spans are in order and apart.
func (s Share) has(key string, replicate int) bool {
	spans := s[key]
	at := sort.Search(len(spans), func(i int) bool { return spans[i][1] > replicate })
	return at < len(spans) && spans[at][0] <= replicate
}

// Len returns the number of runs.
func (s Share) Len() (runs int) {
	for _, spans := range s {
		for _, span := range spans {
			runs += span[1] - span[0]
		}
	}
	return runs
}

// Limit returns a store in which every run outside the share counts as done.
func (s Share) Limit(store scheduler.Store) scheduler.Store { return limited{store, s} }

type limited struct {
	scheduler.Store
	share Share
}

func (l limited) Done(key string, replicate int) bool {
	return !l.share.has(key, replicate) || l.Store.Done(key, replicate)
}

// deal divides the runs that are neither done nor taken among at most that many tasks, evenly and
// in order, so that a task has few experiments and can run their replicates together.
func deal(p *plan.Plan, done func(key string, replicate int) bool, taken []Share, tasks int) []Share {
	holders := map[string][]Share{}
	for _, share := range taken {
		for key := range share {
			holders[key] = append(holders[key], share)
		}
	}
	wanted := Share{}
	for _, e := range p.Experiments {
		for replicate := range p.Replicates {
			if !done(e.Key, replicate) && !slices.ContainsFunc(holders[e.Key], func(s Share) bool { return s.has(e.Key, replicate) }) {
				wanted.add(e.Key, replicate)
			}
		}
	}
	runs, dealt := wanted.Len(), 0
	shares := make([]Share, min(tasks, runs))
	for i := range shares {
		shares[i] = Share{}
	}
	for _, e := range p.Experiments {
		for _, span := range wanted[e.Key] {
			for replicate := span[0]; replicate < span[1]; replicate++ {
				shares[dealt*len(shares)/runs].add(e.Key, replicate)
				dealt++
			}
		}
	}
	return shares
}
