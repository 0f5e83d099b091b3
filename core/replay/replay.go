// Package replay picks finished runs of a results folder, and lives them again. Replaying is exact,
// so whatever can be asked of their agents need not be stored.
package replay

import (
	"context"
	"slices"

	"patois/agents"
	"patois/core/plan"
	"patois/core/processes"
	"patois/core/record"
	"patois/core/scheduler"
)

// Runs are some replicates of one experiment, to be replayed together.
type Runs struct {
	Experiment *plan.Experiment
	Replicates []int
	// Last is the generation to stop at.
	Last int
	// Start, if set, has kept speakers of the one replicate, to spare the generations up to theirs.
	Start *record.Snapshot
	// Cores is the number to use, or 0 for one.
	Cores int
	// Watched, if set, returns a place whose exchanges in a generation are kept, as those of all the newborn are.
	Watched func(generation int) int
}

// Replay calls visit after each generation that it makes. It starts from the founders if the kept
// speakers cannot be restored, and visits their own generation only if that can be measured.
func (r Runs) Replay(ctx context.Context, plugins *processes.Cache, visit func(*scheduler.Session) error) error {
	cores := max(1, r.Cores)
	perKind := scheduler.ProcessesPerKind(r.Experiment, len(r.Replicates), cores)
	session, err := scheduler.Open(ctx, plugins, r.Experiment, r.Replicates, perKind, cores)
	if err != nil {
		return err
	}
	session.Concurrency = cores
	session.Watch = func(run *agents.Run) []uint32 {
		if r.Watched == nil {
			return run.Newborn
		}
		return append(slices.Clone(run.Newborn), uint32(r.Watched(session.Generation)))
	}
	if r.Start != nil {
		err = session.Restart(ctx, r.Start, r.Start.Measurable())
	}
	if err != nil {
		session.Close(ctx, false)
		r.Start = nil
		return r.Replay(ctx, plugins, visit)
	}
	err = r.advance(ctx, session, visit)
	session.Close(ctx, err == nil)
	return err
}

// advance takes a session from its start to the last generation.
func (r Runs) advance(ctx context.Context, session *scheduler.Session, visit func(*scheduler.Session) error) error {
	next := 0
	if r.Start != nil {
		next = r.Start.Generation + 1
	}
	if r.Start != nil && r.Start.Measurable() {
		if err := visit(session); err != nil {
			return err
		}
	}
	for ; next <= r.Last; next++ {
		if err := session.Step(ctx); err != nil {
			return err
		}
		if err := visit(session); err != nil {
			return err
		}
	}
	return nil
}
