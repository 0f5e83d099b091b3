package export

import (
	"fmt"
	"iter"
	"slices"

	"patois/core/plan"
	"patois/core/record"
	"patois/core/replay"
)

// These bound a batch of several runs: their number, their agents, and the seconds that they first took.
const (
	batchRuns    = 128
	batchAgents  = 1 << 14
	batchSeconds = 2
)

// A batch is some runs of a series that are replayed together, to save time. It changes no row.
type batch struct {
	*series
	replay.Runs
	// row, if set, is the stored one that its first run has to give again in the last generation exported.
	row []float64
}

// needsCheck reports whether the batch might not give the stored rows. Measuring may train pupils, so
// the kept speakers of built-in learners are spared it.
func (b batch) needsCheck() bool {
	outside := func(kind plan.Kind) bool { return !kind.BuiltIn }
	return b.Start == nil || slices.ContainsFunc(b.experiment.Kinds, outside)
}

// finished returns the replicates of a series that the query allows and that are done, and counts
// those that are not.
func (x *Export) finished(s *series) (replicates []int, unfinished int) {
	for replicate := range x.folder.Replicates {
		switch {
		case x.Replicate != nil && replicate != *x.Replicate:
		case x.folder.State(s.stored.Key, replicate) == record.Done:
			replicates = append(replicates, replicate)
		default:
			unfinished++
		}
	}
	return replicates, unfinished
}

// countRuns returns the number to replay, and of their generations. It tells the user of any left out.
func (x *Export) countRuns() (runs int, generations int64) {
	leftOut := 0
	for _, s := range x.series {
		replicates, unfinished := x.finished(s)
		runs += len(replicates)
		generations += int64(len(replicates) * (s.last + 1))
		leftOut += unfinished
	}
	if leftOut > 0 {
		x.notify(fmt.Sprintf("Left out, as failed or still to do: %d of %d runs.", leftOut, leftOut+runs))
	}
	return runs, generations
}

// batches yields all runs in order, at most so many at once, until an error. The first of each series
// is to be checked or, with checkAll, every one.
func (x *Export) batches(most int, checkAll bool) iter.Seq2[batch, error] {
	if checkAll {
		most = 1
	}
	return func(yield func(batch, error) bool) {
		for _, s := range x.series {
			replicates, _ := x.finished(s)
			checked := false
			for len(replicates) > 0 {
				b, err := x.nextBatch(s, replicates[:min(most, len(replicates))])
				if err == nil && !checked && b.needsCheck() {
					checked = !checkAll
					b.row, err = replay.StoredRow(x.folder, s.stored, b.Replicates[0], s.last)
				}
				if err == nil && checkAll && b.needsCheck() && b.row == nil {
					err = fmt.Errorf("generation %d has no stored row to check the replay against", s.last)
				}
				if !yield(b, err) || err != nil {
					return
				}
				replicates = replicates[len(b.Replicates):]
			}
		}
	}
}

// nextBatch returns one of the first of some replicates. A run that starts from kept speakers comes alone.
func (x *Export) nextBatch(s *series, replicates []int) (batch, error) {
	e := s.experiment
	b := batch{series: s, Runs: replay.Runs{Experiment: e, Last: s.last, Replicates: replicates[:1]}}
	b.Start = x.folder.KeptSpeakers(s.stored, replicates[0], s.first)
	if b.Start != nil || e.VariesByReplicate() {
		return b, nil
	}
	first, err := x.folder.Read(s.stored, replicates[0], nil)
	byTime := int(min(batchRuns, batchSeconds/first.Seconds))
	room := min(len(replicates), byTime, batchAgents/e.Rules.MostAgents())
	count := 1
	for count < room && x.folder.KeptSpeakers(s.stored, replicates[count], s.first) == nil {
		count++
	}
	b.Replicates = replicates[:count]
	return b, err
}
