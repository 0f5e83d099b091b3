// Package python carries the Python SDK inside the binary, and starts learners through it.
package python

import (
	"cmp"
	"embed"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
)

// SDK holds the Python package, in the folder patois.
//
//go:embed patois/*.py patois/torch/*.py patois/py.typed patois/learner.binpb
var SDK embed.FS

// bootstrap imports the SDK from the folder in its first argument, whatever else is installed.
const bootstrap = `import sys
sys.version_info >= (3, 10) or sys.exit(sys.executable + " is too old: set PATOIS_PYTHON to Python 3.10 or later")
sys.path[:] = [sys.argv.pop(1), *filter(None, sys.path)]
from patois.__main__ import main
main()`

// Interpreter returns the path of PATOIS_PYTHON, or else of python3.
func Interpreter() (string, error) {
	name := cmp.Or(os.Getenv("PATOIS_PYTHON"), "python3")
	path, err := exec.LookPath(name)
	if err != nil {
		return "", fmt.Errorf("cannot run %s: install Python 3.10 or later, or set PATOIS_PYTHON to its path", name)
	}
	return filepath.Abs(path)
}

// Command returns the command that serves the learner in file. It copies the SDK into dir.
func Command(file, dir string) (*exec.Cmd, error) {
	interpreter, err := Interpreter()
	if err != nil {
		return nil, err
	}
	cmd := exec.Command(interpreter, "-u", "-c", bootstrap, dir, file)
	// Patois runs a process on each core, so each gets one thread unless the user says otherwise.
	cmd.Env = append([]string{"OMP_NUM_THREADS=1"}, os.Environ()...)
	// Without a fixed hash, the order of a set of words would differ between processes.
	cmd.Env = append(cmd.Env, "PYTHONHASHSEED=0", "PYTHONIOENCODING=utf-8")
	err = os.CopyFS(dir, SDK)
	return cmd, err
}
