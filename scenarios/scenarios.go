// Package scenarios holds the shipped scenarios. Each is a folder with a scenario.yaml and its
// input files.
package scenarios

import (
	"embed"
	"io/fs"
	"path"
)

// File is the name of the scenario in its folder.
const File = "scenario.yaml"

// FS has a folder for each scenario.
//
//go:embed */*
var FS embed.FS

// Names lists the shipped scenarios, sorted.
func Names() []string {
	names, _ := fs.Glob(FS, "*/"+File) // the pattern is well formed
	for i, name := range names {
		names[i] = path.Dir(name)
	}
	return names
}
