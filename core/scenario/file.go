// Package scenario reads scenario files. It applies overrides, expands the sweep, and checks every
// value against the schemas of the file and its plugins, keeping the line of each for messages.
package scenario

import (
	"path/filepath"
	"strings"

	"go.yaml.in/yaml/v4"

	"patois/learners/language"
)

// A File is a scenario as written, not yet checked. Its methods return changed copies.
type File struct {
	Folder Folder
	// Path is the file's name in messages.
	Path string
	// ForFit says that it is to be planned as a fit to its observed chains, and not as a simulation.
	ForFit bool
	root   *node
}

// maxFileSize is far below the limit on other files, as YAML takes much memory.
const maxFileSize = 16 << 20

// Read parses the scenario file of that name in a folder.
func Read(folder Folder, name string) (File, error) {
	data, err := folder.Read(name)
	if err != nil {
		return File{}, err
	}
	return Parse(folder, folder.Path(name), data)
}

// Parse reads the text of a scenario whose files are in a folder. Its messages call it path.
func Parse(folder Folder, path string, data []byte) (File, error) {
	f := File{Folder: folder, Path: path}
	if len(data) > maxFileSize {
		return f, origin{file: f.Path}.blame("past the limit of %d MiB for a scenario", maxFileSize>>20)
	}
	text, err := language.Text(f.Path, data)
	if err != nil {
		return f, err
	}
	f.root, err = parse(f.Path, text, true)
	if err != nil {
		return f, err
	}
	if f.root.kind != yaml.MappingNode {
		return f, f.root.blame("not a scenario, which has keys such as founders and learners")
	}
	if f.root.child("name") == nil {
		f.root = f.root.with([]string{"name"}, f.root.scalar(defaultName(f.Path)))
	}
	return f, nil
}

// Text returns the value at a dotted key as it was typed, or "" if it was not.
func (f File) Text(key string) string { return f.root.at(stepsOf(key)).String() }

func defaultName(file string) string {
	name := strings.TrimSuffix(filepath.Base(file), filepath.Ext(file))
	whole, err := filepath.Abs(file)
	if err == nil && name == "scenario" {
		return filepath.Base(filepath.Dir(whole))
	}
	return name
}
