package study

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"patois/core/profile"
	"patois/core/record"
	"patois/core/scenario"
	"patois/learners"
)

// Profiled is the learner that a profile is of.
type Profiled struct {
	Spec learners.Spec
	// Name, left empty, is the plugin's.
	Name string
	// Params are each PARAM=VALUE, as for [Runner.ReadParams].
	Params []string
}

// An ownLearner is a [Profiled] that has a name, and whose parameters have been checked.
type ownLearner struct {
	Profiled
	// files are those that its parameters name.
	files []string
}

// notInName matches what a learner's name cannot hold, as it is part of a key and of a path.
var notInName = regexp.MustCompile(`[^\pL\pM\pN_-]+`)

func (r *Runner) readProfiled(ctx context.Context, learner Profiled) (ownLearner, error) {
	if notInName.MatchString(learner.Name) {
		return ownLearner{}, fmt.Errorf("the name %q may have only letters, digits, - and _", learner.Name)
	}
	setup, err := r.ReadParams(ctx, learner.Spec, learner.Params)
	if err != nil {
		return ownLearner{}, err
	}
	file := filepath.Base(learner.Spec.Plugin)
	stem := strings.TrimSuffix(file, filepath.Ext(file))
	learner.Name = cmp.Or(learner.Name, notInName.ReplaceAllString(stem, "-"), "learner")
	taken, err := r.nameIsTaken(learner)
	if taken {
		learner.Name = "your-" + learner.Name
	}
	return ownLearner{learner, slices.Sorted(maps.Keys(setup.Files))}, err
}

// nameIsTaken reports whether some task has a different learner of the same name.
func (r *Runner) nameIsTaken(learner Profiled) (bool, error) {
	key := "learners." + learner.Name
	for _, task := range profile.Tasks {
		file, err := r.readTask(task)
		if err != nil {
			return false, err
		}
		plugin := file.Text(key + ".plugin")
		hasParams := learner.Params != nil || file.Text(key+".params") != ""
		if plugin != "" && (plugin != learner.Spec.Plugin || hasParams) {
			return true, nil
		}
	}
	return false, nil
}

// dir is the folder that its plugin starts in.
func (l ownLearner) dir() string { return cmp.Or(l.Spec.Dir, workingFolder.Dir) }

// alone returns a task's scenario with this learner, and its files, in the place of the task's own learners.
func (l ownLearner) alone(file scenario.File) (scenario.File, error) {
	var err error
	file.Folder, err = file.Folder.With(l.Spec.Plugin, l.dir())
	if err != nil {
		return file, err
	}
	for _, name := range l.files {
		file.Folder, err = file.Folder.With(name, workingFolder.Dir)
		if err != nil {
			return file, err
		}
	}
	only := map[string]scenario.Learner{l.Name: {Plugin: l.Spec.Plugin}}
	overrides := []string{"learners=" + string(record.MustMarshal(only))}
	for _, param := range l.Params {
		overrides = append(overrides, "learners."+l.Name+".params."+param)
	}
	for _, override := range overrides {
		file, err = file.Set(override)
		if err != nil {
			return file, err
		}
	}
	return file, nil
}
