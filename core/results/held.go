package results

import (
	"patois/core/record"
)

// Held is what a folder has of the runs with one identity.
type Held struct {
	// Finished counts the replicates that are done.
	Finished int
	// First is the first finished replicate, and Run is what is stored of it.
	First int
	Run   record.Earlier
}

// Held returns what the folder has of a planned experiment, with that experiment's columns.
func (f *Folder) Held(planned *record.Experiment) Held {
	keys := f.sameIdentity(planned)
	var held Held
	for replicate := range f.Replicates {
		if !f.index.anyDone(keys, replicate) {
			continue
		}
		if held.Finished == 0 {
			held.First = replicate
			held.Run = f.mergeFinished(planned, keys, replicate)
		}
		held.Finished++
	}
	return held
}

// HasBegun reports whether any run with an experiment's identity is done or has a checkpoint. It reads none.
func (f *Folder) HasBegun(e *record.Experiment) bool {
	keys := f.sameIdentity(e)
	for replicate := range f.Replicates {
		if f.index.anyDone(keys, replicate) || f.index.hasSpeakers(keys, replicate) {
			return true
		}
	}
	return false
}

// sameIdentity returns the keys of the folder's experiments that have the same agents as one.
func (f *Folder) sameIdentity(e *record.Experiment) []string { return f.identities[e.IdentityKey] }

// mergeFinished merges a replicate's finished runs in some experiments. It leaves out what cannot be read.
func (f *Folder) mergeFinished(to *record.Experiment, keys []string, replicate int) record.Earlier {
	var merged record.Earlier
	for _, key := range keys {
		if f.index.done(key, replicate) {
			_ = f.cursor.mergeRun(&merged, to, f.Experiments[key], f.index.ending(key, replicate), to.Records)
		}
	}
	return merged
}
