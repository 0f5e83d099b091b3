package study

import (
	"context"
	"fmt"
	"slices"

	"patois/core/inspect"
	"patois/core/plan"
	"patois/core/record"
	"patois/core/results"
)

// Inspect replays a run of a results folder, to show the agent that a query picks.
func (r *Runner) Inspect(ctx context.Context, dir string, query inspect.Query) (*inspect.Agent, error) {
	folder, err := openToReplay(dir)
	if err != nil {
		return nil, BadInput(err)
	}
	defer folder.Close()
	if err := refuseFit(folder); err != nil {
		return nil, BadInput(err)
	}
	conditions, err := query.Conditions(folder)
	if err != nil {
		return nil, BadInput(err)
	}
	s, experiments, err := r.planStored(ctx, dir, conditions[:1])
	if err != nil {
		return nil, BadInput(fmt.Errorf("the run cannot be replayed: %w", err))
	}
	defer s.Close()
	target, err := query.Target(folder, conditions[0], experiments[0])
	if err != nil {
		return nil, BadInput(err)
	}
	return inspect.Replay(ctx, s.plugins, target)
}

// openToReplay opens a results folder, unless its runs cannot be replayed.
func openToReplay(dir string) (*results.Folder, error) {
	folder, err := results.Open(dir)
	if err != nil || folder.Format > 1 {
		return folder, err
	}
	folder.Close()
	return nil, fmt.Errorf("the runs in %s cannot be replayed: an earlier release of patois made them, "+
		"with a different population model, and kept no copies of their input files.\n"+
		"Inspect them with that release, or run their scenario again", dir)
}

// planStored plans some conditions of a results folder again, and returns the experiment of each. It
// tries their learners alone, so as to need no other plugin. If that fails, as it does for a mix, it
// plans the whole scenario.
func (r *Runner) planStored(
	ctx context.Context, dir string, conditions []record.Condition,
) (*Study, []*plan.Experiment, error) {
	whole, _, err := r.readStored(dir)
	if err != nil {
		return nil, nil, err
	}
	var names []string
	for _, c := range conditions {
		names = append(names, c.Learner)
	}
	alone := whole
	alone.file = whole.file.Pick(slices.Compact(names))
	s, experiments, err := r.planConditions(ctx, alone, conditions)
	if err != nil {
		s, experiments, err = r.planConditions(ctx, whole, conditions)
	}
	if err != nil {
		return nil, nil, err
	}
	if err := s.checkReplayable(ctx, dir, experiments); err != nil {
		s.Close()
		return nil, nil, err
	}
	return s, experiments, nil
}

// planConditions plans a scenario, and finds in it the experiment of each stored condition.
func (r *Runner) planConditions(
	ctx context.Context, in input, conditions []record.Condition,
) (*Study, []*plan.Experiment, error) {
	s, err := r.plan(ctx, in)
	if err != nil {
		return nil, nil, err
	}
	byKey := map[string]*plan.Experiment{}
	for _, e := range s.Experiments {
		byKey[e.Key] = e
	}
	var experiments []*plan.Experiment
	for _, c := range conditions {
		if byKey[c.Key] == nil {
			s.Close()
			return nil, nil, fmt.Errorf("for %s, %s", c.Learner, results.Difference(c, s.Manifest()))
		}
		experiments = append(experiments, byKey[c.Key])
	}
	return s, experiments, nil
}
