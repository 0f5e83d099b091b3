package learners

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"io"
	"os"
	"time"
)

// A Plugin is a running process that serves one algorithm. After a call fails for any reason but
// a refused Open, the process is not to be used again.
type Plugin interface {
	Card() Card
	// Open starts a learner, with that many empty slots.
	Open(ctx context.Context, setup Setup, slots int) (Pool, error)
	// Close ends the process, promptly whatever its state.
	Close()
}

// A Dependent is a plugin that may know what its results depend on, beyond its code.
type Dependent interface {
	// Dependencies returns those that the process has used, and the present state of the named ones.
	Dependencies(ctx context.Context, names []string) (used, current Dependencies, err error)
}

// Dependencies has a state, such as a hash or a version, for each name, such as "package numpy".
type Dependencies = map[string]string

// A Card introduces a running plugin.
type Card struct {
	Info
	// Schema is the JSON Schema of the parameters.
	Schema json.RawMessage
	// Concurrent says that one process can use several cores. Otherwise it takes one call at a time.
	Concurrent bool
	// BuiltIn says that the plugin is part of this program, and so is covered by its tests.
	BuiltIn bool
	// Fingerprint changes whenever the plugin's code does.
	Fingerprint string
	// Sources has the paths, relative to [Spec.Dir] and inside it, of a Python plugin's own files that
	// the fingerprint covers. Started from a copy of them, the plugin has the same fingerprint.
	Sources []string
}

// HashFile returns the SHA-256 of a file, in hexadecimal.
func HashFile(path string) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	hash := sha256.New()
	_, err = io.Copy(hash, file)
	return hex.EncodeToString(hash.Sum(nil)), err
}

// A Launcher starts plugins.
type Launcher func(ctx context.Context, spec Spec) (Plugin, error)

// A Spec says which plugin to start and how to watch it.
type Spec struct {
	// Plugin is a built-in name, NAME for patois-learner-NAME on PATH, or a path such as
	// ./learner.py, which must stay inside Dir.
	Plugin string
	// Dir is the scenario's folder, or empty when the scenario has none.
	Dir    string
	Limits Limits
	// Log, if set, receives whatever the plugin prints.
	Log io.Writer
	// Progress, if set, receives what the plugin passes to [ReportProgress].
	Progress func(status string)
}

// ErrMemoryLimit is part of the error of a call whose plugin was ended for passing [Limits.Memory].
var ErrMemoryLimit = errors.New("limits.memory")

// ErrMachineFull is the same for [Limits.TotalMemory]. The plugin might have fitted alone.
var ErrMachineFull = errors.New("the machine was running out of memory")

// Limits say when a plugin has gone wrong. One that is zero is not enforced.
type Limits struct {
	// Idle is how long a call may go without using the processor, printing or reporting progress.
	Idle time.Duration
	// Silent is how long a busy call may go without printing or reporting progress.
	Silent time.Duration
	// Memory is the most bytes that the process may hold, with its children.
	Memory uint64
	// TotalMemory is the most bytes that the host may hold together with all its plugins that have this
	// limit. Past it, the largest of them is ended.
	TotalMemory uint64
}
