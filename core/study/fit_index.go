package study

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
	"slices"

	"patois/core/fit"
	"patois/core/record"
	"patois/core/report"
	"patois/core/results"
)

const (
	fitIndexFile = "fit-index.json"
	// ownChainsFolder has a results folder for each learner, and for each setting that was once its best.
	ownChainsFolder = "own-chains"
)

func ownChainsDir(dir string) string { return filepath.Join(dir, ownChainsFolder) }

// A fitIndex is what the report of a fit needs besides its manifest and its runs. Each command writes it anew.
type fitIndex struct {
	// Memorisers are the learners that stand as a floor.
	Memorisers []string         `json:"memorisers"`
	OwnChains  []ownChainsEntry `json:"own_chains"`
}

// An ownChainsEntry says where a learner's own chains are.
type ownChainsEntry struct {
	Learner string `json:"learner"`
	// Setting is the key of the fit's experiment whose learner they have, and Identity that of their own.
	Setting  string `json:"setting"`
	Identity string `json:"identity"`
	// Folder is a name in ownChainsFolder.
	Folder string `json:"folder"`
	// Transmission is that section of their scenario, on one line.
	Transmission string `json:"transmission"`
}

func (x fitIndex) write(dir string) error {
	return results.WriteJSON(filepath.Join(dir, fitIndexFile), x)
}

// readFitIndex returns an empty index if the fit has none yet.
func readFitIndex(dir string) (fitIndex, error) {
	var index fitIndex
	err := results.ReadJSON(filepath.Join(dir, fitIndexFile), &index)
	if errors.Is(err, fs.ErrNotExist) {
		return index, nil
	}
	return index, err
}

// readOwnChains adds to the result the chains of an entry, if their setting is still their learner's best and
// all their runs can be read. The report names any learner that is left without.
func (r *FitResult) readOwnChains(entry ownChainsEntry) {
	isCurrent := func(l fit.Learner) bool { return l.Label == entry.Learner && l.Best.Key == entry.Setting }
	place := slices.IndexFunc(r.Learners, isCurrent)
	if place < 0 {
		return
	}
	own := report.OwnChains{
		Learner:      r.Learners[place],
		Folder:       path.Join(ownChainsFolder, entry.Folder),
		Transmission: entry.Transmission,
	}
	if err := r.readCourses(&own, entry.Identity); err != nil {
		r.faults = append(r.faults, err)
	}
	if own.Courses != nil {
		r.OwnChains = append(r.OwnChains, own)
	}
}

func (r *FitResult) readCourses(own *report.OwnChains, identity string) error {
	folder, err := results.Open(filepath.Join(r.Dir, own.Folder))
	if err != nil {
		return err
	}
	defer folder.Close()
	place := slices.IndexFunc(folder.Conditions, func(c record.Condition) bool { return c.IdentityKey == identity })
	if place < 0 {
		return fmt.Errorf("%s no longer has the chains of %s", folder.Dir, own.Learner.Label)
	}
	own.Runs = folder.Replicates
	own.Courses, err = r.OwnCourses(folder, folder.Conditions[place], folder.Replicates)
	return err
}
