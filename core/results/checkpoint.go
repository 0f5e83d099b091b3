package results

import (
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"

	"patois/agents"
)

// A checkpoint is a run's latest snapshot, with the place of the last record made before it.
type checkpoint struct {
	Journal  string
	Offset   int64
	Snapshot agents.Snapshot
}

func checkpointName(key string, replicate int) string {
	return fmt.Sprintf("%s-%d.checkpoint", key, replicate)
}

// Resumable reports whether a run had a checkpoint when the store was opened.
func (s *Store) Resumable(key string, replicate int) bool {
	if len(s.index.others) == 0 {
		return false
	}
	_, found := slices.BinarySearch(s.index.others, checkpointName(key, replicate))
	return found
}

func (l *runLog) checkpointPath() string { return l.store.path(checkpointName(l.key, l.replicate)) }

func (l *runLog) save(snapshot agents.Snapshot) error {
	if err := l.store.Flush(); err != nil {
		return err
	}
	l.saved = true
	return WriteFile(l.checkpointPath(), func(w io.Writer) error {
		return json.NewEncoder(w).Encode(checkpoint{l.store.name + journalSuffix, l.previous, snapshot})
	})
}

// unsave removes the checkpoint of a run that has ended.
func (l *runLog) unsave() error {
	err := l.store.Flush()
	if err == nil {
		_ = os.Remove(l.checkpointPath()) // another process may have been first
	}
	return err
}

// resume copies the run's records up to its checkpoint into this process's journal, so that a run
// never spans two. It returns no snapshot, and the run starts afresh, if any of that is unreadable.
func (l *runLog) resume() (*agents.Snapshot, error) {
	var saved checkpoint
	data, err := os.ReadFile(l.checkpointPath())
	if err == nil {
		err = json.Unmarshal(data, &saved)
	}
	at := slices.IndexFunc(l.store.index.journals, func(j journal) bool { return filepath.Base(j.path) == saved.Journal })
	if err == nil && at >= 0 {
		var reader cursor
		defer reader.close()
		if reader.chain(l.store.index.journals[at], saved.Offset, l.add) == nil {
			return &saved.Snapshot, nil
		}
	}
	l.previous = noRecord
	return nil, l.store.Flush()
}
