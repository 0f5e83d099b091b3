// Package pythontest serves the tests that start Python learners.
package pythontest

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"patois/learners"
	"patois/plugins/python"
)

// Need skips the test, or fails it in CI, unless the interpreter has grpcio and the other modules.
func Need(t testing.TB, modules ...string) (interpreter string) {
	t.Helper()
	const find = "import importlib.util as u, sys; sys.exit(not all(map(u.find_spec, sys.argv[1:])))"
	modules = append(modules, "grpc", "google.protobuf")
	interpreter, err := python.Interpreter()
	if err == nil {
		err = exec.Command(interpreter, append([]string{"-c", find}, modules...)...).Run()
	}
	if err != nil {
		stop := t.Skipf
		if os.Getenv("CI") == "true" {
			stop = t.Fatalf
		}
		stop("set PATOIS_PYTHON to an interpreter that has %s: %v", strings.Join(modules, ", "), err)
	}
	return interpreter
}

// Write puts files, given as a name and then a text, in dir, and returns the spec of its learner.py.
func Write(t testing.TB, dir string, namesAndTexts ...string) learners.Spec {
	t.Helper()
	for i := 0; i < len(namesAndTexts); i += 2 {
		file := filepath.Join(dir, namesAndTexts[i])
		if err := os.MkdirAll(filepath.Dir(file), 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(file, []byte(namesAndTexts[i+1]), 0o700); err != nil {
			t.Fatal(err)
		}
	}
	return learners.Spec{Plugin: "./learner.py", Dir: dir}
}
