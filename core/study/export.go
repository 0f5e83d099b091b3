package study

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"path/filepath"
	"runtime"
	"strings"

	"patois/core/export"
	"patois/core/report"
	"patois/core/results"
	"patois/core/scheduler"
	"patois/learners"
)

// ExportOptions say where a table goes, and how it is made.
type ExportOptions struct {
	// File is written whole or not at all, as CSV or Parquet by its extension. Without it, CSV goes to To.
	File string
	To   io.Writer
	// Workers is the number of cores to use, or 0 for all.
	Workers int
}

// Export replays the finished runs of a results folder, to write the table that a query asks for. Of a
// fit, it reads the stored scores. It returns the number of rows.
func (r *Runner) Export(ctx context.Context, dir string, query export.Query, options ExportOptions) (int64, error) {
	if err := query.Check(); err != nil {
		return 0, BadInput(err)
	}
	folder, err := openToReplay(dir)
	if err != nil {
		return 0, BadInput(err)
	}
	defer folder.Close()
	conditions, err := query.Conditions(folder)
	err = cmp.Or(err, checkExportFile(folder, options.File))
	if err != nil {
		return 0, BadInput(err)
	}
	notify := func(notice string) { r.notify("%s", notice) }
	if folder.Observed != nil {
		scores, err := export.NewScores(folder, query, conditions, notify)
		if err != nil {
			return 0, BadInput(err)
		}
		return options.write(func(w io.Writer) (int64, error) { return scores.Write(w, options.parquet()) })
	}
	s, experiments, err := r.planStored(ctx, dir, conditions)
	if err != nil {
		return 0, BadInput(fmt.Errorf("the runs cannot be replayed: %w", err))
	}
	defer s.Close()
	table, err := export.New(folder, query, conditions, experiments, notify)
	if err != nil {
		return 0, BadInput(err)
	}
	return s.writeExport(ctx, table, options)
}

func (s *Study) writeExport(ctx context.Context, table *export.Export, options ExportOptions) (int64, error) {
	how := export.Options{
		Parquet:  options.parquet(),
		Workers:  cmp.Or(options.Workers, runtime.GOMAXPROCS(0)),
		CheckAll: s.dependencyChanged,
		Progress: &scheduler.Progress{},
	}
	if options.File != "" {
		stop := s.runner.showProgress(how.Progress, s.plugins.Status)
		defer stop()
	}
	return options.write(func(w io.Writer) (int64, error) { return table.Write(ctx, s.plugins, w, how) })
}

func (o ExportOptions) parquet() bool { return extensionOf(o.File) == ".parquet" }

// write has a table written where the options say, and returns its number of rows.
func (o ExportOptions) write(table func(io.Writer) (int64, error)) (int64, error) {
	if o.File == "" {
		return table(o.To)
	}
	var rows int64
	err := results.WriteFile(o.File, func(w io.Writer) error {
		var err error
		rows, err = table(w)
		return err
	})
	return rows, err
}

func extensionOf(file string) string { return strings.ToLower(filepath.Ext(file)) }

// checkExportFile refuses a file of no known format, a table of any results folder, and an input of this one.
func checkExportFile(folder *results.Folder, file string) error {
	if file == "" {
		return nil
	}
	extension := extensionOf(file)
	if extension != ".csv" && extension != ".parquet" {
		return fmt.Errorf("--out %s: the name must end in .csv or .parquet", file)
	}
	dir, base := filepath.Split(file)
	amongResults := isFileIn(dir, results.ManifestFile) || isFileIn(dir, results.ReportFile)
	if amongResults && report.IsTableName(base) {
		return fmt.Errorf("--out %s: in a results folder, that name is for Patois's own table; choose another", file)
	}
	hash, _ := learners.HashFile(file) // most often there is no such file yet
	for name, inputHash := range folder.Inputs {
		if hash == inputHash || sameFile(file, filepath.Join(folder.Dir, folder.Source, name)) {
			return fmt.Errorf("--out %s: that is the scenario's input file %s; choose another name", file, name)
		}
	}
	return nil
}
