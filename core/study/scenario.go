package study

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"patois/core/results"
	"patois/core/scenario"
	"patois/learners"
)

// A Scenario names a scenario, with changes that leave its file as it is.
type Scenario struct {
	// Name is a file, a folder that has a scenario.yaml or, if there is neither, a shipped scenario.
	// "-" is the text that [Runner.ReadInput] gives, whose files are in the working folder.
	Name string
	// Added are further learners, each NAME=PLUGIN, whose plugins are in the working folder.
	Added []string
	// Learners, unless nil, are the only ones to use: the scenario's own, or plugins with their defaults.
	Learners []string
	// Overrides are each KEY=VALUE.
	Overrides []string
}

// An input is a scenario that has been read, with the means to start its plugins.
type input struct {
	file   scenario.File
	launch learners.Launcher
	// originals are set only for the scenario of a results folder.
	originals results.Originals
}

// workingFolder is where the plugin of an added learner is, wherever the scenario is.
var workingFolder = scenario.Folder{Dir: "."}

// read finds a scenario and applies its changes.
func (r *Runner) read(named Scenario) (input, error) {
	in, err := r.find(named.Name)
	if err != nil {
		return in, err
	}
	for _, learner := range named.Added {
		in.file, err = addLearner(in.file, learner)
		if err != nil {
			return in, err
		}
	}
	if named.Learners != nil {
		in.file = in.file.Pick(named.Learners)
	}
	for _, override := range named.Overrides {
		in.file, err = in.file.Set(override)
		if err != nil {
			return in, err
		}
	}
	return in, nil
}

// addLearner is [scenario.File.Add] for a learner whose plugin is in the working folder.
func addLearner(file scenario.File, learner string) (scenario.File, error) {
	file, plugin, err := file.Add(learner)
	if err != nil || isWorkingFolder(file.Folder) {
		return file, err
	}
	file.Folder, err = file.Folder.With(plugin, workingFolder.Dir)
	if err != nil {
		return file, fmt.Errorf("--add %s: %w", learner, err)
	}
	return file, nil
}

func isWorkingFolder(folder scenario.Folder) bool {
	return folder.Shipped == nil && folder.Copies == "" && sameFile(folder.Dir, workingFolder.Dir)
}

func (r *Runner) find(name string) (input, error) {
	if name == "-" && r.ReadInput != nil {
		return r.findInInput()
	}
	path := name
	info, err := os.Stat(name)
	if err == nil && info.IsDir() {
		path = filepath.Join(name, results.ScenarioFile)
	}
	in, ok := r.findStored(path)
	if ok {
		return in, nil
	}
	file, err := scenario.Read(scenario.Folder{Dir: filepath.Dir(path)}, filepath.Base(path))
	if errors.Is(err, fs.ErrNotExist) {
		if !slices.Contains(r.ShippedNames, name) {
			suggestion := scenario.Suggest(name, r.ShippedNames)
			return input{}, fmt.Errorf("there is no file %s, and no shipped scenario %q%s", path, name, suggestion)
		}
		file, err = scenario.Read(scenario.Folder{Dir: name, Shipped: r.Shipped}, results.ScenarioFile)
	}
	return input{file: file, launch: r.Launch}, err
}

func (r *Runner) findInInput() (input, error) {
	data, err := r.ReadInput()
	if err != nil {
		return input{}, err
	}
	file, err := scenario.Parse(workingFolder, "scenario", data)
	return input{file: file, launch: r.Launch}, err
}

// findStored reads a file if it is the scenario of a results folder.
func (r *Runner) findStored(path string) (input, bool) {
	if filepath.Base(path) != results.ScenarioFile {
		return input{}, false
	}
	stored, err := results.ReadScenario(filepath.Dir(path))
	if err != nil {
		return input{}, false
	}
	folder := stored.File.Folder
	if folder.Copies != "" {
		r.notify("%s reads the copies of its files in %s.", path, filepath.Join(folder.Dir, folder.Copies))
	}
	return r.storedInput(stored), true
}
