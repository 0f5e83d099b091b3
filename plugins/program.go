package plugins

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"

	"patois/learners"
	"patois/plugins/python"
)

// A program is a plugin that has been found.
type program struct {
	// path is absolute.
	path string
	// builtin names the learner that path, our own executable, is to serve.
	builtin string
}

func isPython(path string) bool { return filepath.Ext(path) == ".py" }

// locateFile keeps to dir, so that a scenario from a colleague cannot start some other program.
func locateFile(dir, name string) (program, error) {
	if dir == "" {
		return program{}, fmt.Errorf("plugin %s is a file, but the scenario has no folder: "+
			"copy it out with `patois scenarios NAME`", name)
	}
	outside := fmt.Errorf("plugin %s is outside the scenario's folder: "+
		"move it inside, or install it on PATH as %sNAME", name, pathPrefix)
	if !filepath.IsLocal(name) {
		return program{}, outside
	}
	dir, err := filepath.Abs(dir)
	if err != nil {
		return program{}, err
	}
	dir, err = filepath.EvalSymlinks(dir)
	if err != nil {
		return program{}, err
	}
	path, target, err := findRunnable(filepath.Join(dir, name))
	if errors.Is(err, fs.ErrNotExist) {
		return program{}, fmt.Errorf("plugin %s does not exist in %s%s", name, dir, buildHint(dir, name))
	}
	if err != nil {
		return program{}, fmt.Errorf("plugin %s is neither a .py file nor an executable: %w", name, err)
	}
	within, err := filepath.Rel(dir, target)
	if err != nil || !filepath.IsLocal(within) {
		return program{}, outside
	}
	return program{path: path}, nil
}

// findRunnable returns the path of a Python file or an executable, and where its links lead.
func findRunnable(file string) (path, target string, err error) {
	path = file
	if !isPython(file) {
		path, err = exec.LookPath(file)
		if err != nil {
			return "", "", err
		}
	}
	target, err = filepath.EvalSymlinks(path)
	return path, target, err
}

func buildHint(dir, name string) string {
	_, err := os.Stat(filepath.Join(dir, "go.mod"))
	if err != nil || isPython(name) {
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
	hash, err := learners.HashFile(p.path)
	return "sha256:" + hash, err
}

// command returns the command that runs the program. It may put files that the program needs in dir.
func (p program) command(dir string) (*exec.Cmd, error) {
	if isPython(p.path) {
		return python.Command(p.path, dir)
	}
	cmd := exec.Command(p.path)
	cmd.Env = append(os.Environ(), builtinVariable+"="+p.builtin)
	return cmd, nil
}
