// Package results keeps runs in a folder, and writes them out as tables. docs/results.md has the
// format. Nothing in a folder is changed in place: a process appends to a journal of its own and
// replaces other files whole, so stored runs need no locks and it may be killed at any moment.
package results

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"

	"patois/core/record"
)

// Format is the version of a folder's layout.
const Format = 2

// The files of a folder.
const (
	ManifestFile    = "manifest.json"
	ScenarioFile    = "scenario.yaml"
	GenerationsFile = "generations.csv"
	ParquetFile     = "generations.parquet"
	CurvesFile      = "curves.csv"
	SummaryFile     = "summary.csv"
	ReportFile      = "report.html"
	PredictionFile  = "prediction.json"
	LogFile         = "plugins.log"
	// JobsFolder has an entry for each job that a cluster may still run.
	JobsFolder = "slurm"
	runsFolder = "runs"
)

// newManifest returns a copy of a planned manifest, as a folder stores it.
func newManifest(dir string, planned *record.Manifest) (*record.Manifest, error) {
	m := *planned
	m.Format = Format
	m.Platform = runtime.GOOS + "/" + runtime.GOARCH
	m.Experiments = map[string]*record.Experiment{}
	for key, e := range planned.Experiments {
		m.Experiments[key] = new(*e)
	}
	var err error
	m.Added = map[string]string{}
	for plugin, folder := range planned.Added {
		m.Added[plugin], err = pathFrom(dir, folder)
		if err != nil {
			return nil, err
		}
	}
	if !m.Shipped {
		m.Source, err = pathFrom(dir, m.Source)
	}
	return &m, err
}

// pathFrom returns the path from one folder to another, which is absolute if no relative one leads there.
func pathFrom(from, to string) (string, error) {
	from, err := realPath(from)
	if err != nil {
		return "", err
	}
	to, err = realPath(to)
	if err != nil {
		return "", err
	}
	relative, err := filepath.Rel(from, to)
	if err == nil {
		to = filepath.ToSlash(relative)
	}
	return to, nil
}

func realPath(dir string) (string, error) {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return "", err
	}
	return filepath.EvalSymlinks(dir)
}

// readManifest returns a folder's manifest in today's form. It changes nothing in the folder.
func readManifest(dir string) (*record.Manifest, error) {
	path := filepath.Join(dir, ManifestFile)
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	var version struct{ Format int }
	_ = json.Unmarshal(data, &version) // parseManifest reports the same fault
	if version.Format > Format {
		return nil, fmt.Errorf("%s has format %d, and this patois reads up to %d: upgrade patois",
			path, version.Format, Format)
	}
	m, err := parseManifest(data, version.Format)
	if err != nil {
		return nil, fmt.Errorf("%s is not a manifest of results: %w", path, err)
	}
	return m, nil
}

func parseManifest(data []byte, format int) (*record.Manifest, error) {
	m := new(record.Manifest)
	var err error
	if format == 1 {
		m, err = parseFormat1(data)
	} else {
		err = json.Unmarshal(data, m)
	}
	if err != nil {
		return nil, err
	}
	if m.Format < 1 || len(m.Conditions) == 0 || m.Replicates < 1 || m.Replicates > record.MaxRuns {
		return nil, errors.New("it lacks a format, conditions or replicates")
	}
	unlisted := func(key string) bool { return m.Experiments[key] == nil }
	for _, e := range m.Experiments {
		if e == nil || e.RecordEvery < 1 || slices.ContainsFunc(e.Supersedes, unlisted) {
			return nil, errors.New("an experiment is incomplete")
		}
	}
	for i, c := range m.Conditions {
		if unlisted(c.Key) || len(c.Values) != len(m.Keys) {
			return nil, errors.New("a condition is incomplete")
		}
		m.Conditions[i].Experiment = m.Experiments[c.Key]
	}
	return m, nil
}
