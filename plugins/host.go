package plugins

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"patois/learners"
	"patois/learners/language"
)

// pathPrefix begins the name of a plugin that is installed on PATH.
const pathPrefix = "patois-learner-"

// A Host starts plugins. It starts a built-in learner by running its own executable again.
type Host struct{ Builtins []learners.Definition }

// ServeIfAsked must come first in main or TestMain. In a process that was started as a built-in
// learner, it serves that learner and never returns.
func (h Host) ServeIfAsked() {
	name := os.Getenv(builtinVariable)
	if name == "" {
		return
	}
	_ = os.Unsetenv(builtinVariable) // the learner's own children are not asked
	definition, ok := h.builtin(name)
	if !ok {
		fmt.Fprintf(os.Stderr, "%s names no built-in learner: %q\n", builtinVariable, name)
		os.Exit(2)
	}
	Serve(definition)
}

// Launch starts a plugin, which runs until it is closed or this process ends. It is a [learners.Launcher].
func (h Host) Launch(ctx context.Context, spec learners.Spec) (learners.Plugin, error) {
	program, err := h.locate(spec)
	if err != nil {
		return nil, err
	}
	client, err := connect(ctx, program, spec)
	if err != nil {
		return nil, fmt.Errorf("plugin %s did not start: %w", spec.Plugin, err)
	}
	return client, nil
}

// Names lists the built-in learners, and then those on PATH.
func (h Host) Names() []string {
	var names []string
	for _, definition := range h.Builtins {
		names = append(names, definition.Name)
	}
	for _, dir := range filepath.SplitList(os.Getenv("PATH")) {
		entries, _ := os.ReadDir(dir) // PATH often names folders that do not exist
		for _, entry := range entries {
			name, ok := strings.CutPrefix(strings.TrimSuffix(entry.Name(), ".exe"), pathPrefix)
			if !ok || slices.Contains(names, name) {
				continue
			}
			_, err := exec.LookPath(pathPrefix + name)
			if err == nil {
				names = append(names, name)
			}
		}
	}
	return names
}

// IsPath reports whether a plugin is named by its file.
func IsPath(plugin string) bool {
	return strings.ContainsAny(plugin, `/\`) || isPython(plugin)
}

func (h Host) builtin(name string) (learners.Definition, bool) {
	for _, definition := range h.Builtins {
		if definition.Name == name {
			return definition, true
		}
	}
	return learners.Definition{}, false
}

func (h Host) locate(spec learners.Spec) (program, error) {
	if IsPath(spec.Plugin) {
		return locateFile(spec.Dir, spec.Plugin)
	}
	_, ok := h.builtin(spec.Plugin)
	if ok {
		if os.Getenv(builtinVariable) != "" { // each copy would start another, without end
			return program{}, errors.New("main or TestMain must call ServeIfAsked first")
		}
		self, err := os.Executable()
		return program{path: self, builtin: spec.Plugin}, err
	}
	path, err := exec.LookPath(pathPrefix + spec.Plugin)
	if err == nil {
		return program{path: path}, nil
	}
	names := h.Names()
	hint := fmt.Sprintf("the learners are %s; a file of your own is written ./FILE", strings.Join(names, ", "))
	nearest := language.Nearest(spec.Plugin, names)
	if nearest != "" {
		hint = fmt.Sprintf("did you mean %q?", nearest)
	}
	return program{}, fmt.Errorf("unknown plugin %q: %s", spec.Plugin, hint)
}
