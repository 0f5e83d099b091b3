package results

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"patois/core/record"
)

// A Conflict says why a folder cannot take a plan's results.
type Conflict struct{ Dir, Reason string }

func (c *Conflict) Error() string {
	return fmt.Sprintf("%s %s.\nNothing was changed. Give another folder with --out.", c.Dir, c.Reason)
}

// ownFiles are those that patois replaces, and so must not find in a folder without a manifest.
var ownFiles = []string{
	ScenarioFile, GenerationsFile, ParquetFile, SummaryFile, CurvesFile, ReportFile, PredictionFile, JobsFolder,
}

// checkFits returns a folder's manifest, or nil if it has none. It returns a [Conflict] if the plan
// would lose anything that is there.
func checkFits(dir string, planned *record.Manifest) (*record.Manifest, error) {
	// Another process may be claiming the folder. It writes the manifest first, so look for that last.
	foreign := slices.IndexFunc(ownFiles, func(name string) bool { return exists(dir, name) })
	stored, err := readManifest(dir)
	switch {
	case errors.Is(err, fs.ErrNotExist) && foreign >= 0:
		reason := "has a " + ownFiles[foreign] + " that patois did not write, or has lost its " + ManifestFile
		return nil, &Conflict{dir, reason}
	case errors.Is(err, fs.ErrNotExist):
		return nil, nil
	case errors.As(err, new(*fs.PathError)):
		return nil, fmt.Errorf("cannot use the results folder: %w", err)
	case err != nil:
		return nil, &Conflict{dir, "cannot be read: " + err.Error()}
	}
	return stored, checkKept(dir, stored, planned)
}

// checkKept returns a conflict if a plan leaves out any run of the stored manifest that is done,
// checkpointed or on its way, or that only the table still has.
func checkKept(dir string, stored, planned *record.Manifest) error {
	difference := whyLeftOut(stored, planned, everyRun)
	if difference == "" {
		return nil
	}
	x, err := readIndex(dir)
	if err != nil {
		return err
	}
	unfinished := x.extensionUnfinished(stored)
	identities := keysByIdentity(planned)
	held := func(c record.Condition, key string, replicate int) bool {
		isExtension := key == c.Key && c.Supersedes != nil
		if isExtension && unfinished && identities[c.IdentityKey] != nil {
			return false // it may be given up, as the manifest keeps the experiments of the plan's identities
		}
		return x.done(key, replicate) || x.hasSpeakers([]string{key}, replicate)
	}
	reason := whyLeftOut(stored, planned, held)
	if reason != "" {
		return &Conflict{dir, "holds runs that the scenario no longer means: " + reason}
	}
	switch {
	case x.inUse():
		const reason = "is in use by another patois, or was a moment ago, for a different scenario: "
		return &Conflict{dir, reason + difference}
	case HasJobs(dir):
		return &Conflict{dir, "was given to Slurm for a different scenario: " + difference}
	case runsInTable(dir) > x.runsShown(stored):
		return &Conflict{dir, "has a " + GenerationsFile + " of a different scenario: " + difference}
	}
	return nil
}

// HasJobs reports whether a cluster may still run a job of a results folder.
func HasJobs(dir string) bool {
	jobs, _ := os.ReadDir(filepath.Join(dir, JobsFolder)) // most folders have none
	return len(jobs) > 0
}

// A runFilter selects runs: of a condition, in one experiment of its lineage.
type runFilter func(c record.Condition, key string, replicate int) bool

func everyRun(record.Condition, string, int) bool { return true }

// whyLeftOut says why a plan lacks one of the stored manifest's runs that count. It is empty if the
// plan has them all.
func whyLeftOut(stored, planned *record.Manifest, counts runFilter) string {
	successors := newSuccessors(stored, planned)
	for _, c := range stored.Conditions {
		for _, key := range lineage(c) {
			last := stored.Replicates - 1
			for last >= 0 && !counts(c, key, last) {
				last--
			}
			if last >= 0 && successors.of(key) == nil {
				c.Experiment = stored.Experiments[key]
				return whyGone(stored, c, planned)
			}
			if last >= planned.Replicates {
				return fmt.Sprintf("replicates was %d and is now %d", stored.Replicates, planned.Replicates)
			}
		}
	}
	return ""
}

// extensionUnfinished reports whether some run is done only in an experiment that is superseded.
func (x *index) extensionUnfinished(m *record.Manifest) bool {
	for _, c := range m.Conditions {
		for replicate := range m.Replicates {
			if x.anyDone(c.Supersedes, replicate) && !x.done(c.Key, replicate) {
				return true
			}
		}
	}
	return false
}

// runsShown counts the runs that the journals can give generations.csv.
func (x *index) runsShown(m *record.Manifest) int {
	runs := 0
	for _, c := range m.Conditions {
		keys := lineage(c)
		for replicate := range m.Replicates {
			if x.anyDone(keys, replicate) {
				runs++
			}
		}
	}
	return runs
}

// runsInTable counts the runs in a folder's generations.csv, as far as it can be read.
func runsInTable(dir string) int {
	file, err := os.Open(filepath.Join(dir, GenerationsFile))
	if err != nil {
		return 0
	}
	defer file.Close()
	table := csv.NewReader(file)
	table.ReuseRecord = true
	header, _ := table.Read() // an unreadable one has no such column
	generation := slices.Index(header, "generation")
	if generation < 0 {
		return 0
	}
	runs := 0
	for {
		row, err := table.Read()
		if err != nil {
			return runs
		}
		if row[generation] == "0" { // every run has that row
			runs++
		}
	}
}

// Covers reports whether a folder's tables show all of a plan's runs, as they do unless another
// process has since claimed it for a different scenario.
func Covers(stored, planned *record.Manifest) bool {
	return whyLeftOut(planned, stored, everyRun) == ""
}

// CheckSame returns an error unless a plan has exactly the runs of a folder's conditions.
func CheckSame(stored, planned *record.Manifest) error {
	current := func(c record.Condition, key string, _ int) bool { return key == c.Key }
	reason := whyLeftOut(stored, planned, current)
	if reason != "" {
		return errors.New(reason)
	}
	isNew := func(c record.Condition) bool { return !stored.Uses(c.Key) }
	if planned.Replicates > stored.Replicates || slices.ContainsFunc(planned.Conditions, isNew) {
		return errors.New("it has more runs, or records more of them")
	}
	return nil
}
