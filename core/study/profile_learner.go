package study

import (
	"cmp"
	"context"
	"fmt"
	"io/fs"
	"path/filepath"
	"regexp"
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
	files map[string][]byte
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
	return ownLearner{learner, setup.Files}, err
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

// alone returns a shipped scenario with this learner in the place of its own. It is in the learner's folder,
// where its plugin can start, but reads no input file from there.
func (l ownLearner) alone(shipped scenario.File) (scenario.File, error) {
	given, err := l.inputFiles(shipped.Folder)
	if err != nil {
		return shipped, err
	}
	only := map[string]scenario.Learner{l.Name: {Plugin: l.Spec.Plugin}}
	overrides := []string{"learners=" + string(record.MustMarshal(only))}
	for _, param := range l.Params {
		overrides = append(overrides, "learners."+l.Name+".params."+param)
	}
	file := shipped
	file.Folder = scenario.Folder{Dir: cmp.Or(l.Spec.Dir, "."), Given: given}
	for _, override := range overrides {
		file, err = file.Set(override)
		if err != nil {
			return file, err
		}
	}
	return file, nil
}

// inputFiles returns those of a shipped scenario and of the learner's parameters.
func (l ownLearner) inputFiles(shipped scenario.Folder) (map[string][]byte, error) {
	entries, err := fs.ReadDir(shipped.Shipped, shipped.Dir)
	if err != nil {
		return nil, err
	}
	files := map[string][]byte{}
	for _, entry := range entries {
		files[entry.Name()], err = shipped.Read(entry.Name())
		if err != nil {
			return nil, err
		}
	}
	for name, data := range l.files {
		name = filepath.Clean(name)
		if files[name] != nil {
			return nil, fmt.Errorf("a parameter names %s, and the task has a file of that name: rename yours", name)
		}
		files[name] = data
	}
	return files, nil
}
