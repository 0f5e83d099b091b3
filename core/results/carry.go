package results

import (
	"cmp"
	"slices"
	"strings"

	"patois/core/record"
)

// carrySpeakers copies into a claimed folder the saved speakers of other folders that its unfinished
// runs can start from, with the rows of their runs. Later folders are preferred. Whatever cannot be
// read, or does not fit, is left behind.
func carrySpeakers(dir string, others []*Folder) error {
	for _, from := range slices.Backward(others) {
		to, err := Open(dir)
		if err != nil {
			return err
		}
		journal := newWriter(dir)
		err = carryFrom(from, to, journal)
		closeErr := journal.close()
		if err != nil || closeErr != nil {
			return cmp.Or(err, closeErr)
		}
	}
	return nil
}

func carryFrom(from, to *Folder, journal *writer) error {
	if err := carryDependencies(from, to, journal); err != nil {
		return err
	}
	for identity, ours := range to.identities {
		for replicate := range min(from.Replicates, to.Replicates) {
			if to.index.anyDone(ours, replicate) || to.index.hasSpeakers(ours, replicate) {
				continue
			}
			for _, key := range from.identities[identity] {
				if err := carryRun(from, key, replicate, journal); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

// carryRun copies one run's speakers, if it has any, and its entries up to them.
func carryRun(from *Folder, key string, replicate int, journal *writer) error {
	snapshot, end := from.index.furthest(key, replicate)
	if snapshot == nil || end.journal == nil {
		return nil
	}
	last := int64(noEntry)
	err := from.cursor.readEntries(end, func(e entry) error {
		var err error
		last, err = journal.append(e, last)
		return err
	})
	if err != nil {
		return journal.Flush() // only a failure to write matters
	}
	_ = journal.saveSpeakers(key, replicate, last, snapshot) // without them, the run is replayed
	return journal.Flush()
}

// carryDependencies notes what the plugins of one folder depended on, for those that another has too.
func carryDependencies(from, to *Folder, journal *writer) error {
	all, err := ReadDependencies(from.Dir)
	if err != nil {
		return err
	}
	for _, fingerprint := range to.Plugins {
		if err := journal.NoteDependencies(fingerprint, all[fingerprint]); err != nil {
			return err
		}
	}
	return nil
}

// OpenWithSpeakers opens those of some folders that can be read, and have speakers with an identity
// of a plan's.
func OpenWithSpeakers(passed []*Conflict, planned *record.Manifest) []*Folder {
	identities := keysByIdentity(planned)
	var folders []*Folder
	for _, conflict := range passed {
		folder, err := Open(conflict.Dir)
		if err != nil {
			continue
		}
		isWanted := func(name string) bool {
			key, _, _ := strings.Cut(name, "-")
			e := folder.Experiments[key]
			return strings.HasSuffix(name, speakersSuffix) && e != nil && identities[e.IdentityKey] != nil
		}
		if slices.ContainsFunc(folder.index.others, isWanted) {
			folders = append(folders, folder)
		}
	}
	return folders
}
