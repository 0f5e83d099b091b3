package results

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"slices"

	"patois/core/record"
)

// A Folder reads the results that were stored when it was opened, a run at a time. It is not safe
// for concurrent use.
type Folder struct {
	*record.Manifest
	Dir string
	// Parquet has WriteTables write generations.parquet. It starts as true if the folder has one.
	Parquet bool

	index  *index
	cursor cursor
	// identities has the keys of the experiments by their identity's key.
	identities map[string][]string
}

// Open reads a folder's manifest and finds its runs.
func Open(dir string) (*Folder, error) {
	manifest, err := readManifest(dir)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%s holds no results: it has no %s", dir, ManifestFile)
	}
	if err != nil {
		return nil, err
	}
	index, err := readIndex(dir)
	if err != nil {
		return nil, err
	}
	return &Folder{
		Manifest: manifest, Dir: dir, Parquet: exists(dir, ParquetFile),
		index: index, identities: keysByIdentity(manifest),
	}, nil
}

// Refresh finds the runs that have been stored since.
func (f *Folder) Refresh() error {
	f.cursor.close()
	return f.index.refresh()
}

// Close lets go of the folder's files.
func (f *Folder) Close() { f.cursor.close() }

// State says how far the run of an experiment with that key has come.
func (f *Folder) State(key string, replicate int) record.State {
	return f.index.ending(key, replicate).state
}

// Read returns one run, which is the same however the folder came by it. If it is Done and row is
// not nil, row is called for each generation recorded, in order.
func (f *Folder) Read(c record.Condition, replicate int, row RowFunc) (record.Run, error) {
	end := f.index.ending(c.Key, replicate)
	if end.state == record.Missing {
		return record.Run{}, nil
	}
	if end.state != record.Done {
		row = nil
	}
	run, err := f.cursor.readRun(end, len(c.Columns), row)
	for i, detail := range run.Details {
		run.Details[i].Mistakes = byProbeName(c.Experiment, detail.Generation, detail.Mistakes)
		run.Details[i].Breakdowns = byProbeName(c.Experiment, detail.Generation, detail.Breakdowns)
	}
	return run, err
}

// byProbeName lists by their names what a stored detail lists by the keys of a generation's probes.
func byProbeName[V any](e *record.Experiment, generation int, byKey map[string]V) map[string]V {
	if byKey == nil {
		return nil
	}
	named := map[string]V{}
	for name, key := range e.ProbeKeys(generation) {
		value, found := byKey[key]
		if found {
			named[name] = value
		}
	}
	return named
}

// readForTables calls row, unless it is nil, with each row that the tables show of a replicate, and
// returns the details that they show. That is all of its finished run, and of those that the run
// supersedes.
func (f *Folder) readForTables(c record.Condition, replicate int, row RowFunc) ([]record.Detail, error) {
	if !f.index.anyDone(c.Supersedes, replicate) {
		if !f.index.done(c.Key, replicate) {
			return nil, nil
		}
		run, err := f.Read(c, replicate, row)
		return run.Details, err
	}
	var merged record.Earlier
	for _, key := range slices.Backward(lineage(c)) { // the oldest first, so that no number moves
		if !f.index.done(key, replicate) {
			continue
		}
		end := f.index.ending(key, replicate)
		err := f.cursor.mergeRun(&merged, c.Experiment, f.Experiments[key], end, func(int) bool { return true })
		if err != nil {
			return nil, err
		}
	}
	var details []record.Detail
	for _, generation := range slices.Sorted(maps.Keys(merged.Rows)) {
		if row != nil {
			row(generation, merged.Rows[generation].Values)
		}
		if detail, found := merged.Details[generation]; found {
			details = append(details, detail)
		}
	}
	return details, nil
}
