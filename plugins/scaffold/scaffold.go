// Package scaffold writes a folder with a working learner, its test and a scenario.
package scaffold

import (
	"bytes"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/mod/modfile"

	"patois/plugins/python"
)

//go:embed python/*.py go/*.tmpl scenario.yaml.tmpl language.cfg
var templates embed.FS

// Files maps slash-separated paths to their contents.
type Files map[string][]byte

// Python returns a learner in Python. A copy of the SDK comes with it, for its test, an editor and
// a debugger; a run uses the SDK in the binary.
func Python() (Files, error) {
	files, err := starter("python", "./learner.py")
	if err != nil {
		return nil, err
	}
	err = fs.WalkDir(python.SDK, "patois", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		files[name], err = python.SDK.ReadFile(name)
		return err
	})
	return files, err
}

// Go returns a learner in Go, whose module takes Patois from a clone, and the clone's versions of
// everything else.
func Go(clone string) (Files, error) {
	clone, err := filepath.Abs(clone)
	if err != nil {
		return nil, err
	}
	text, err := os.ReadFile(filepath.Join(clone, "go.mod"))
	if err != nil || modfile.ModulePath(text) != "patois" {
		return nil, fmt.Errorf("%s is not a clone of Patois: it has no go.mod for the module patois", clone)
	}
	module, err := modfile.Parse(filepath.Join(clone, "go.mod"), text, nil)
	if err != nil {
		return nil, err
	}
	files, err := starter("go", "./learner")
	if err != nil {
		return nil, err
	}
	for _, tool := range slices.Clone(module.Tool) {
		err = errors.Join(err, module.DropTool(tool.Path))
	}
	err = errors.Join(
		err,
		module.AddModuleStmt("learner"),
		module.AddRequire("patois", "v0.0.0"),
		module.AddReplace("patois", "", clone, ""),
	)
	if err != nil {
		return nil, err
	}
	module.Cleanup()
	files["go.mod"] = modfile.Format(module.Syntax)
	files["go.sum"], err = os.ReadFile(filepath.Join(clone, "go.sum"))
	return files, err
}

// starter returns the files of one language, with a scenario that names the plugin.
func starter(language, plugin string) (Files, error) {
	names, err := fs.Glob(templates, language+"/*")
	if err != nil {
		return nil, err
	}
	files := Files{}
	for _, name := range append(names, "scenario.yaml.tmpl", "language.cfg") {
		text, err := templates.ReadFile(name)
		if err != nil {
			return nil, err
		}
		file := strings.TrimSuffix(path.Base(name), ".tmpl")
		files[file] = bytes.ReplaceAll(text, []byte("{{.Plugin}}"), []byte(plugin))
	}
	return files, nil
}

// Write puts the files in dir, which it makes if need be. If anything would be replaced, it writes nothing.
func (f Files) Write(dir string) error {
	names := slices.Sorted(maps.Keys(f))
	for _, name := range names {
		top, _, _ := strings.Cut(name, "/")
		_, err := os.Lstat(filepath.Join(dir, top))
		if err == nil {
			return fmt.Errorf("%s already exists: choose another folder", filepath.Join(dir, top))
		}
	}
	for _, name := range names {
		file := filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(file), 0o777); err != nil {
			return err
		}
		if err := os.WriteFile(file, f[name], 0o666); err != nil {
			return err
		}
	}
	return nil
}
