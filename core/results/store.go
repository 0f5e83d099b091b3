package results

import (
	"os"
	"sync"

	"patois/core/record"
)

// A Store adds runs to a claimed folder. It knows the runs that were there when it was opened, and
// is safe for concurrent use.
type Store struct {
	*writer
	manifest *record.Manifest
	// identities has the keys of the manifest's experiments, by their identity's key.
	identities map[string][]string
	index      *index
	// Log takes what plugins print.
	Log PluginLog

	// stop ends keepAlive, and alive waits for that.
	stop  chan struct{}
	alive sync.WaitGroup
}

// OpenStore starts to add to a folder.
func OpenStore(dir string) (*Store, error) {
	s := &Store{writer: newWriter(dir), stop: make(chan struct{})}
	if err := touch(s.busyPath()); err != nil {
		return nil, err
	}
	_ = os.Remove(s.path(claimedFile)) // another process may have been first
	folder, err := Open(dir)
	if err != nil {
		_ = s.Close() // nothing was written
		return nil, err
	}
	s.manifest = folder.Manifest
	s.identities = folder.identities
	s.index = folder.index
	removeLeftovers(dir)
	s.alive.Go(s.keepAlive)
	return s, nil
}

// Done reports whether a run is finished.
func (s *Store) Done(key string, replicate int) bool { return s.index.done(key, replicate) }

// Begin starts an attempt at a run.
func (s *Store) Begin(key string, replicate int) record.Log {
	return &runLog{store: s, key: key, replicate: replicate, last: noEntry}
}

// Close writes what is left, and waits for it to reach the disk.
func (s *Store) Close() error {
	close(s.stop)
	s.alive.Wait()
	err := s.close()
	s.Log.close()
	_ = os.Remove(s.busyPath()) // one that is left soon stops counting
	return err
}

// A runLog stores the parts of one attempt at a run.
type runLog struct {
	store     *Store
	key       string
	replicate int
	// last is the offset of its latest entry.
	last int64
	// checkpointed says that it has saved a checkpoint, and done that it has its last part.
	checkpointed, done bool
}

func (l *runLog) Append(part record.Part) error {
	e, err := newEntry(l.key, l.replicate, part)
	if err != nil {
		return err
	}
	l.last, err = l.store.append(e, l.last)
	if err != nil {
		return err
	}
	l.done = part.Done
	if l.done {
		return l.removeCheckpoint()
	}
	return nil
}

func (l *runLog) Save(snapshot *record.Snapshot) error {
	if err := l.store.saveSpeakers(l.key, l.replicate, l.last, snapshot); err != nil {
		return err
	}
	if l.done {
		l.removeSuperseded(snapshot.Generation)
	} else {
		l.checkpointed = true
	}
	return nil
}

// removeSuperseded removes the run's speakers in the experiments that its own has superseded, up to
// a generation.
func (l *runLog) removeSuperseded(generation int) {
	s := l.store
	for _, key := range s.sameIdentity(l.key) {
		if !s.manifest.Uses(key) && key != l.key && s.manifest.Experiments[key].Generations <= generation {
			_ = os.Remove(s.path(speakersName(key, l.replicate))) // most have none
		}
	}
}

// removeCheckpoint removes that of a finished run, if it has one, once the run is written.
func (l *runLog) removeCheckpoint() error {
	if !l.checkpointed && !l.store.index.hasSpeakers([]string{l.key}, l.replicate) {
		return nil
	}
	if err := l.store.Flush(); err != nil {
		return err
	}
	_ = os.Remove(l.store.path(speakersName(l.key, l.replicate))) // another process may have been first
	return nil
}
