package study

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"slices"

	"patois/core/profile"
	"patois/core/report"
	"patois/core/results"
	"patois/core/scenario"
	"patois/core/scheduler"
)

// ProfileOptions say where and how to make a profile.
type ProfileOptions struct {
	scheduler.Options
	// Out is the profile's folder. Left empty, it is results/NAME-profile.
	Out string
	// Tasks, unless nil, names the only tasks to take.
	Tasks []string
	// Replicates, unless 0, takes the place of each task's own number.
	Replicates int
}

// A ProfileResult is a profile that has been written.
type ProfileResult struct {
	*profile.Profile
	// RunCounts are those of all its tasks.
	RunCounts
}

// Profile computes the runs of the standard tasks that its folder lacks, and writes the overview. A learner
// that fails in a task is no error here: see [ProfileResult.Failure].
func (r *Runner) Profile(ctx context.Context, learner Profiled, options ProfileOptions) (*ProfileResult, error) {
	tasks, err := pickTasks(options.Tasks)
	if err != nil {
		return nil, BadInput(err)
	}
	own, err := r.readProfiled(ctx, learner)
	if err != nil {
		return nil, BadInput(err)
	}
	dir := cmp.Or(options.Out, results.DefaultFolder(own.Name+"-profile", 1))
	if err := checkProfileFolder(dir); err != nil {
		return nil, BadInput(err)
	}
	p := profiler{runner: r, options: options, own: own}
	p.Profile = &profile.Profile{Provenance: r.Provenance, Learner: own.Name, Dir: dir}
	for i, task := range tasks {
		r.notify("Task %d of %d: %s", i+1, len(tasks), task.Name)
		outcome, err := p.take(ctx, task)
		if err != nil {
			return nil, err
		}
		p.Outcomes = append(p.Outcomes, outcome)
	}
	if err := report.WriteProfileTable(p.Profile); err != nil {
		return nil, err
	}
	r.warnOfReport(report.WriteProfilePage(p.Profile))
	return &p.ProfileResult, nil
}

// pickTasks returns the named tasks in their standard order, or all for nil.
func pickTasks(names []string) ([]profile.Task, error) {
	var tasks []profile.Task
	var known []string
	for _, task := range profile.Tasks {
		known = append(known, task.Name)
		if names == nil || slices.Contains(names, task.Name) {
			tasks = append(tasks, task)
		}
	}
	for _, name := range names {
		if !slices.Contains(known, name) {
			return nil, fmt.Errorf("there is no task %q%s", name, scenario.Suggest(name, known))
		}
	}
	if tasks == nil {
		return nil, errors.New("no task is named")
	}
	return tasks, nil
}

// checkProfileFolder refuses a folder in which a profile would replace what no profile wrote.
func checkProfileFolder(dir string) error {
	earlierRuns, _ := fs.Glob(os.DirFS(dir), path.Join(tasksFolder, "*", builtInFolder)) // the pattern is well formed
	if earlierRuns != nil {
		return nil
	}
	for _, name := range []string{results.ManifestFile, results.ReportFile, report.ProfileFile} {
		if isFileIn(dir, name) {
			return &results.Conflict{Dir: dir, Reason: "has a " + name + " that is not a profile's"}
		}
	}
	return nil
}

// JSON returns every number of the profile, as the fields of an object.
func (p *ProfileResult) JSON() map[string]any { return p.addedTo(report.ProfileJSON(p.Profile)) }

// Failure describes the tasks in which a learner failed. It is nil if there are none, unless the profiled
// learner can take no task at all.
func (p *ProfileResult) Failure() error {
	var faults []error
	tookAny := false
	for _, outcome := range p.Outcomes {
		tookAny = tookAny || outcome.Own.Status != profile.CannotTake
		for _, row := range outcome.Rows() {
			if row.Status == profile.Failed {
				faults = append(faults, fmt.Errorf("%s failed in %s: %s", row.Learner, outcome.Name, row.Remark))
			}
		}
	}
	if !tookAny {
		faults = append(faults, fmt.Errorf("%s can take none of the tasks", p.Learner))
	}
	return errors.Join(faults...)
}
