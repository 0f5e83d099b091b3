package results

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/rogpeppe/go-internal/lockedfile"
)

const (
	// A process shows that it is at work by touching a file with busySuffix at every heartbeat.
	busySuffix = ".busy"
	heartbeat  = 10 * time.Second
	// After silence without one, it counts as gone.
	silence = 3 * heartbeat
	// claimedFile stands in for that file between a claim and the opening of a store.
	claimedFile = "claimed"
	lockFile    = "lock"
)

// Lock makes processes take turns at a claimed folder's manifest and tables. Stored runs never
// depend on it, so where the file system has no locks, it does nothing.
func Lock(dir string) (unlock func()) {
	unlock, err := lockedfile.MutexAt(filepath.Join(dir, runsFolder, lockFile)).Lock()
	if err != nil {
		return func() {}
	}
	return unlock
}

// inUse reports whether some process seems to be adding to the folder.
func (x *index) inUse() bool {
	return slices.ContainsFunc(x.others, func(name string) bool {
		path := filepath.Join(x.folder, name)
		return strings.HasSuffix(name, busySuffix) && touchedWithin(path, silence) || name == claimedFile && touchedWithin(path, heartbeat/2)
	})
}

// touchedWithin reports whether a file was changed in the last span of time.
func touchedWithin(path string, span time.Duration) bool {
	info, err := os.Stat(path)
	return err == nil && time.Since(info.ModTime()) < span
}

func touch(path string) error { return writeError(path, os.WriteFile(path, nil, 0o666)) }

// beat also bounds what a power cut can take.
func (s *Store) beat() {
	for ticks := time.Tick(heartbeat); ; {
		select {
		case <-s.stop:
			return
		case <-ticks:
		}
		_ = touch(s.path(s.name + busySuffix)) // a missed beat does no harm
		_ = s.sync()                           // the next append reports it
	}
}

// tidy removes what killed processes left behind, once nobody can still be using it.
func (s *Store) tidy() {
	for _, dir := range []string{s.dir, s.path("")} {
		entries, _ := os.ReadDir(dir) // leftovers do no harm
		for _, entry := range entries {
			name, path := entry.Name(), filepath.Join(dir, entry.Name())
			key, replicate, isCheckpoint := checkpointed(name)
			if strings.HasPrefix(name, ".") && strings.HasSuffix(name, unfinished) && !touchedWithin(path, time.Hour) ||
				dir != s.dir && strings.HasSuffix(name, busySuffix) && !touchedWithin(path, silence) ||
				isCheckpoint && s.Done(key, replicate) {
				_ = os.Remove(path)
			}
		}
	}
}
