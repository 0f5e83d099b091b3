package study

import (
	"context"
	"fmt"
	"os"
	"slices"

	"patois/core/scenario"
	"patois/learners"
)

// workingFolder is where the plugin of an added learner is, wherever the scenario is.
var workingFolder = scenario.Folder{Dir: "."}

// add gives the input a further learner, as in [scenario.File.Add].
func (in input) add(learner string) (input, error) {
	file, plugin, err := in.file.Add(learner)
	if err != nil {
		return in, err
	}
	in.file = file
	if isWorkingFolder(file.Folder) {
		return in, nil
	}
	_, err = file.Folder.Read(plugin)
	if err == nil && isFileIn(workingFolder.Dir, plugin) {
		return in, fmt.Errorf("--add %s: the scenario's folder has a %s too; rename one of them", learner, plugin)
	}
	in.added = append(slices.Clone(in.added), plugin)
	launch := in.launch
	in.launch = func(ctx context.Context, spec learners.Spec) (learners.Plugin, error) {
		if spec.Plugin == plugin {
			spec.Dir = workingFolder.Dir
		}
		return launch(ctx, spec)
	}
	return in, nil
}

func isWorkingFolder(folder scenario.Folder) bool {
	if folder.Shipped != nil || folder.Copies != "" {
		return false
	}
	here, _ := os.Stat(workingFolder.Dir) // a folder that cannot be read is the same as no other
	there, _ := os.Stat(folder.Dir)
	return os.SameFile(here, there)
}

// folderOf returns the folder that a plugin's files are in.
func (s *Study) folderOf(plugin string) scenario.Folder {
	if slices.Contains(s.added, plugin) {
		return workingFolder
	}
	return s.Folder
}
