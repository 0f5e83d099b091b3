package scheduler

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"patois/agents"
	"patois/core/plan"
	"patois/core/processes"
	"patois/core/record"
	"patois/learners"
	"patois/learners/language"
)

// A Session is a block of one experiment's runs, with the plugin processes that hold its speakers.
// Stepping one gives exactly the runs that [Run] does.
type Session struct {
	*agents.Block

	// pools has that of each kind in each of its processes.
	pools     []learners.Pool
	processes []processes.Process
	begun     bool
}

// Open starts the learners of some replicates. Each kind gets perKind processes, each of which may
// use that many cores. An experiment that varies by replicate takes only one.
func Open(
	ctx context.Context, plugins *processes.Cache, e *plan.Experiment, replicates []int, perKind, cores int,
) (*Session, error) {
	e, err := e.InReplicate(replicates[0])
	if err != nil {
		return nil, err
	}
	s := &Session{}
	layout := e.Rules.Layout(len(replicates), perKind)
	for number, kind := range e.Kinds {
		kind.Setup.Cores = cores
		for range perKind {
			if err := s.openPool(ctx, plugins, kind, layout.Slots(), e.Rules.InheritsParams(number)); err != nil {
				s.Close(ctx, false)
				return nil, fmt.Errorf("starting %s: %w", kind.Label, err)
			}
		}
	}
	s.Block = agents.NewBlock(e.Rules, s.pools, replicates)
	s.SetupOf = func(kind int, genotype []int) (learners.Setup, error) {
		setup, err := e.SetupOf(kind, genotype)
		setup.Cores = cores
		return setup, err
	}
	s.Watch = func(run *agents.Run) []uint32 {
		if !e.Records(s.Generation) {
			return nil
		}
		return e.Meter.Watched(s.Block, run)
	}
	return s, nil
}

// ProcessesPerKind returns the number of processes that so many runs need, to use so many cores.
// Agents that learn while they talk stay in one, as an exchange between two costs several round trips.
func ProcessesPerKind(e *plan.Experiment, runs, cores int) int {
	if e.Rules.Ever((*agents.Period).LearnsWhileTalking) {
		return 1
	}
	if slices.ContainsFunc(e.Kinds, func(kind plan.Kind) bool { return !kind.Concurrent }) {
		return min(cores, e.Rules.MostAgents()*runs)
	}
	return 1
}

func (s *Session) openPool(
	ctx context.Context, plugins *processes.Cache, kind plan.Kind, slots int, inheritsParams bool,
) error {
	process, err := plugins.Acquire(ctx, kind.Spec)
	if err != nil {
		return err
	}
	s.processes = append(s.processes, process)
	if process.Card().Fingerprint != kind.Fingerprint {
		return fmt.Errorf("the plugin %s has changed since this command began; run it again", kind.Spec.Plugin)
	}
	pool, err := process.Open(ctx, kind.Setup, slots)
	if err != nil {
		return err
	}
	if inheritsParams && !kind.SharesPools {
		open := func(ctx context.Context, setup learners.Setup) (learners.Pool, error) {
			return process.Open(ctx, setup, slots)
		}
		pool = agents.SeparateLearners(pool, slots, open)
	}
	if !kind.Can(learners.Interpret) && len(kind.Setup.Meanings) > 0 {
		pool = agents.InterpretByJudging(pool, kind.Setup.Meanings, kind.Can(learners.Scores))
	}
	s.pools = append(s.pools, pool)
	return nil
}

// Step makes the next generation, the founders first, and lets it converse.
func (s *Session) Step(ctx context.Context) error {
	makeGeneration := s.Found
	if s.begun {
		makeGeneration = s.Reproduce
	}
	s.begun = true
	if err := makeGeneration(ctx); err != nil {
		return err
	}
	return s.Converse(ctx)
}

// Restart takes the place of the steps up to a snapshot's generation, in a session of one run. That
// generation can be measured only if toMeasure is set.
func (s *Session) Restart(ctx context.Context, snapshot *record.Snapshot, toMeasure bool) error {
	restore := s.Resume
	if toMeasure {
		restore = s.ResumeMeasurable
	}
	s.begun = true
	if err := restore(ctx, snapshot); err != nil {
		return err
	}
	return s.Converse(ctx)
}

// Explain shows how the newborn in a place learned from what it heard, with the parameters that it inherited.
func (s *Session) Explain(
	ctx context.Context, run *agents.Run, place int, heard []*language.Utterance,
) (string, error) {
	kind := s.KindOf(run.Agents[place])
	setup, err := s.SetupOf(kind, run.Genotype(place))
	if err != nil {
		return "", err
	}
	perKind := len(s.processes) / len(s.Kinds)
	pool, err := s.processes[kind*perKind].Open(ctx, setup, 0)
	if err != nil {
		return "", err
	}
	steps, err := pool.Explain(ctx, heard, run.LearningSeed(s.Generation, place))
	return steps, errors.Join(err, pool.Close(ctx))
}

// noteDependencies has each process note what it has used, so that the runs may be stored.
func (s *Session) noteDependencies(ctx context.Context) error {
	for _, process := range s.processes {
		if err := process.NoteDependencies(ctx); err != nil {
			return err
		}
	}
	return nil
}

// Close releases the processes. Unless every call to them has succeeded, it ends them.
func (s *Session) Close(ctx context.Context, healthy bool) {
	for i, process := range s.processes {
		if !healthy {
			process.Release(false)
			continue
		}
		err := s.pools[i].Close(ctx)
		process.Release(err == nil)
	}
}
