package plugins

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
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
			if _, err := exec.LookPath(pathPrefix + name); err == nil {
				names = append(names, name)
			}
		}
	}
	return names
}

// IsPath reports whether a plugin is named by its file.
func IsPath(plugin string) bool {
	return strings.ContainsAny(plugin, `/\`) || filepath.Ext(plugin) == ".py"
}

func (h Host) builtin(name string) (learners.Definition, bool) {
	for _, definition := range h.Builtins {
		if definition.Name == name {
			return definition, true
		}
	}
	return learners.Definition{}, false
}

// A program is a plugin that has been found.
type program struct {
	// path is absolute.
	path string
	// builtin names the learner that path, our own executable, is to serve.
	builtin string
}

func (p program) isPython() bool { return filepath.Ext(p.path) == ".py" }

func (h Host) locate(spec learners.Spec) (program, error) {
	if IsPath(spec.Plugin) {
		return locateFile(spec.Dir, spec.Plugin)
	}
	if _, ok := h.builtin(spec.Plugin); ok {
		if os.Getenv(builtinVariable) != "" { // each copy would start another, without end
			return program{}, errors.New("main or TestMain must call ServeIfAsked first")
		}
		self, err := os.Executable()
		return program{path: self, builtin: spec.Plugin}, err
	}
	if path, err := exec.LookPath(pathPrefix + spec.Plugin); err == nil {
		return program{path: path}, nil
	}
	names := h.Names()
	hint := fmt.Sprintf("the learners are %s; a file of your own is written ./FILE", strings.Join(names, ", "))
	if nearest := language.Nearest(spec.Plugin, names); nearest != "" {
		hint = fmt.Sprintf("did you mean %q?", nearest)
	}
	return program{}, fmt.Errorf("unknown plugin %q: %s", spec.Plugin, hint)
}

// locateFile keeps to dir, so that a scenario from a colleague cannot start some other program.
func locateFile(dir, name string) (program, error) {
	if dir == "" {
		return program{}, fmt.Errorf("plugin %s is a file, but the scenario has no folder: copy it out with `patois scenarios NAME`", name)
	}
	outside := fmt.Errorf("plugin %s is outside the scenario's folder: move it inside, or install it on PATH as %sNAME", name, pathPrefix)
	if !filepath.IsLocal(name) {
		return program{}, outside
	}
	dir, err := filepath.Abs(dir)
	if err == nil {
		dir, err = filepath.EvalSymlinks(dir)
	}
	if err != nil {
		return program{}, err
	}
	found := program{path: filepath.Join(dir, name)}
	if !found.isPython() {
		found.path, err = exec.LookPath(found.path)
	}
	target := found.path
	if err == nil {
		target, err = filepath.EvalSymlinks(found.path)
	}
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return program{}, fmt.Errorf("plugin %s does not exist in %s%s", name, dir, buildHint(dir, name))
	case err != nil:
		return program{}, fmt.Errorf("plugin %s is neither a .py file nor an executable: %w", name, err)
	}
	if within, err := filepath.Rel(dir, target); err != nil || !filepath.IsLocal(within) {
		return program{}, outside
	}
	return found, nil
}

func buildHint(dir, name string) string {
	if _, err := os.Stat(filepath.Join(dir, "go.mod")); err != nil || filepath.Ext(name) == ".py" {
		return ""
	}
	return ": run `go build` there first"
}

// digest hashes the file that the host starts. A built-in learner has none,
// so that an upgrade keeps the results of every model whose version is unchanged.
func (p program) digest() (string, error) {
	if p.builtin != "" {
		return "", nil
	}
	file, err := os.Open(p.path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	hash := sha256.New()
	if _, err := io.Copy(hash, file); err != nil {
		return "", err
	}
	return fmt.Sprintf("sha256:%x", hash.Sum(nil)), nil
}
