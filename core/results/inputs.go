package results

import (
	"bytes"
	"cmp"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"

	"patois/core/record"
	"patois/core/scenario"
)

const (
	// copiesFolder has the copies of a scenario's input files and of its Python plugins. If the user has
	// something of that name, it is inputs-2 and so on.
	copiesFolder = "inputs"
	// copiesMarker tells that folder from a user's own. The Python SDK knows this name too.
	copiesMarker = "COPIED-BY-PATOIS.txt"
	markerText   = "Patois keeps here copies of the scenario's input files and Python plugins.\n" +
		"Do not edit them, or remove this file.\n"
)

// findCopies returns the name of a results folder's folder of copies, or "" if it has none.
func findCopies(dir string) string {
	markers, _ := fs.Glob(os.DirFS(dir), copiesFolder+"*/"+copiesMarker) // the pattern is well formed
	if len(markers) == 0 {
		return ""
	}
	return path.Dir(markers[0])
}

// unusedCopiesFolder returns a name for the folder of copies that nothing in dir has.
func unusedCopiesFolder(dir string) string {
	name := copiesFolder
	for number := 2; exists(dir, name); number++ {
		name = fmt.Sprintf("%s-%d", copiesFolder, number)
	}
	return name
}

// KeepCopies stores files, by the names that their scenario gives them, in a claimed folder.
func KeepCopies(dir string, files map[string][]byte) error {
	if len(files) == 0 {
		return nil
	}
	unlock := Lock(dir)
	defer unlock()
	root, err := os.OpenRoot(dir) // it refuses a link that leads out of dir
	if err != nil {
		return err
	}
	defer root.Close()
	copies := findCopies(dir)
	if copies == "" {
		copies = unusedCopiesFolder(dir)
		if err := keepCopy(root, filepath.Join(copies, copiesMarker), []byte(markerText)); err != nil {
			return err
		}
	}
	for name, data := range files {
		if err := keepCopy(root, filepath.Join(copies, scenario.CopyName(name)), data); err != nil {
			return err
		}
	}
	return nil
}

// keepCopy writes a file, unless it has those contents already.
func keepCopy(root *os.Root, name string, data []byte) error {
	kept, err := root.ReadFile(name)
	if err == nil && bytes.Equal(kept, data) {
		return nil
	}
	whole := filepath.Join(root.Name(), name)
	if err := root.MkdirAll(filepath.Dir(name), 0o777); err != nil {
		return writeError(whole, err)
	}
	return WriteBytes(whole, data)
}

// A StoredScenario is the scenario of a results folder.
type StoredScenario struct {
	// File reads each input file from its copy, if there is one.
	File      scenario.File
	Manifest  *record.Manifest
	Originals Originals
}

// Originals are the folders that a stored scenario first came from. One that is not on this disk is left out.
type Originals struct {
	// Scenario is the scenario's own folder.
	Scenario string
	// Added has the folder of each plugin that came from another, by the plugin's clean name.
	Added map[string]string
}

// Of returns the folder that a plugin first started in, or "".
func (o Originals) Of(plugin string) string {
	return cmp.Or(o.Added[scenario.CleanName(plugin)], o.Scenario)
}

// ReadScenario returns the scenario that a results folder holds. It reads no runs.
func ReadScenario(dir string) (StoredScenario, error) {
	manifest, err := readManifest(dir)
	if err != nil {
		return StoredScenario{}, err
	}
	file, err := scenario.Read(scenario.Folder{Dir: dir}, ScenarioFile)
	if err != nil {
		return StoredScenario{}, err
	}
	file.Folder.Copies = findCopies(dir)
	return StoredScenario{File: file, Manifest: manifest, Originals: findOriginals(dir, manifest)}, nil
}

func findOriginals(dir string, manifest *record.Manifest) Originals {
	originals := Originals{Added: map[string]string{}}
	if !manifest.Shipped {
		originals.Scenario = findFolder(dir, manifest.Source)
	}
	for plugin, stored := range manifest.Added {
		folder := findFolder(dir, stored)
		if folder != "" {
			originals.Added[plugin] = folder
		}
	}
	return originals
}

// findFolder returns the folder that a path of dir's manifest leads to, or "" if there is none.
func findFolder(dir, stored string) string {
	dir, err := realPath(dir)
	if err != nil {
		return ""
	}
	folder := scenario.Folder{Dir: dir}.Path(filepath.FromSlash(stored))
	info, err := os.Stat(folder)
	if err != nil || !info.IsDir() {
		return ""
	}
	return folder
}
