package study

import (
	"context"
	"errors"
	"fmt"
	"path"
	"path/filepath"
	"strings"

	"patois/core/plan"
	"patois/core/profile"
	"patois/core/results"
	"patois/core/scenario"
	"patois/learners/language"
)

// A profile's folder has the results folders tasks/TASK/built-in and tasks/TASK/learner. Each later version
// of the learner gets its own, as in learner-2, so an edit neither repeats nor drops any stored run.
const (
	tasksFolder   = "tasks"
	builtInFolder = "built-in"
	ownFolder     = "learner"
)

// A profiler makes one profile, a task at a time.
type profiler struct {
	ProfileResult
	runner  *Runner
	options ProfileOptions
	own     ownLearner
}

// take runs a task's scenario twice: as it is shipped, and with only the profiled learner. Their seeds are
// the same, so all learners have the same founders' data.
func (p *profiler) take(ctx context.Context, task profile.Task) (profile.Outcome, error) {
	outcome := profile.Outcome{Task: task}
	file, err := p.runner.readTask(task)
	if err != nil {
		return outcome, err
	}
	if p.options.Replicates != 0 {
		file, err = file.Set(fmt.Sprintf("replicates=%d", p.options.Replicates))
		if err != nil {
			return outcome, err
		}
	}
	if err := p.addBuiltInRows(ctx, &outcome, file); err != nil {
		return outcome, err
	}
	err = p.addOwnRow(ctx, &outcome, file)
	if ctx.Err() != nil || errors.Is(err, results.ErrCannotWrite) {
		return outcome, errors.Join(err, ctx.Err())
	}
	if err != nil {
		outcome.Own = profile.Unmeasured(p.Learner, profile.Failed, err.Error())
	}
	return outcome, nil
}

// readTask returns a task's shipped scenario, even if the working directory has one of that name.
func (r *Runner) readTask(task profile.Task) (scenario.File, error) {
	return scenario.Read(scenario.Folder{Dir: task.Scenario(), Shipped: r.Shipped}, results.ScenarioFile)
}

func (p *profiler) addBuiltInRows(ctx context.Context, outcome *profile.Outcome, file scenario.File) error {
	s, err := p.runner.plan(ctx, input{file: file, launch: p.runner.Launch})
	if err != nil {
		return BadInput(err)
	}
	defer s.Close()
	rows, err := p.run(ctx, s, outcome.Task, builtInFolder)
	if err != nil {
		return err
	}
	outcome.Question = s.Description
	outcome.Replicates = s.Replicates
	outcome.Points = profile.Points(s.Manifest())
	for _, row := range rows {
		if row.Learner != p.Learner { // a built-in learner that is profiled has one row
			outcome.BuiltIn = append(outcome.BuiltIn, row)
		}
	}
	return nil
}

func (p *profiler) addOwnRow(ctx context.Context, outcome *profile.Outcome, shipped scenario.File) error {
	file, err := p.own.alone(shipped)
	if err != nil {
		return err
	}
	s, err := p.runner.plan(ctx, input{file: file, launch: p.runner.Launch})
	refusal, isBlamed := errors.AsType[*language.FileError](err)
	_, hasFailed := errors.AsType[plan.PluginFailure](err)
	if isBlamed && !hasFailed {
		_, reason, _ := strings.Cut(refusal.Reason, ": ") // after the key that it blames
		outcome.Own = profile.Unmeasured(p.Learner, profile.CannotTake, reason)
		return nil
	}
	if err != nil {
		return err
	}
	defer s.Close()
	rows, err := p.run(ctx, s, outcome.Task, ownFolder)
	if err != nil {
		return err
	}
	outcome.Own = rows[0]
	outcome.Notes = s.Notes
	return nil
}

// run runs a task's study in the first of the folders NAME, NAME-2 and so on that can take it.
func (p *profiler) run(ctx context.Context, s *Study, task profile.Task, name string) ([]profile.Row, error) {
	first := path.Join(tasksFolder, task.Name, name)
	dir := first
	for n := 2; ; n++ {
		rows, err := p.runIn(ctx, s, task, dir)
		if !errors.As(err, new(*results.Conflict)) {
			return rows, err
		}
		dir = fmt.Sprintf("%s-%d", first, n)
	}
}

func (p *profiler) runIn(ctx context.Context, s *Study, task profile.Task, dir string) ([]profile.Row, error) {
	result, err := s.Run(ctx, Options{Options: p.options.Options, Out: filepath.Join(p.Dir, dir)})
	if err != nil {
		return nil, err
	}
	defer result.Close()
	p.add(result.RunCounts)
	rows, err := task.Rows(s.Manifest(), result.Folder)
	for i := range rows {
		rows[i].Dir = dir
	}
	return rows, err
}
