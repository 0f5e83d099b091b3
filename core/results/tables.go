package results

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"patois/core/record"
)

// WriteTables writes every finished run to generations.csv, to generations.parquet if f.Parquet is
// set and, if any has a learning curve, to curves.csv.
func (f *Folder) WriteTables() error {
	// The old Parquet file goes first, so that being killed cannot leave one that is older than the CSV.
	parquet := filepath.Join(f.Dir, ParquetFile)
	err := os.Remove(parquet)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return writeError(parquet, err)
	}
	hasCurves := false
	err = WriteFile(filepath.Join(f.Dir, GenerationsFile), func(w io.Writer) error {
		var err error
		hasCurves, err = f.writeGenerations(w)
		return err
	})
	if err != nil {
		return err
	}
	if hasCurves {
		if err := WriteFile(filepath.Join(f.Dir, CurvesFile), f.writeCurves); err != nil {
			return err
		}
	}
	if f.Parquet {
		return WriteFile(parquet, f.writeParquet)
	}
	return nil
}

// header returns the columns that name a row, and then some more.
func (f *Folder) header(more ...string) []string {
	return slices.Concat([]string{"learner"}, f.Keys, []string{"replicate", "generation"}, more)
}

// readRows calls row with each row that the tables show of a condition. It has a value for each of
// the named columns, NaN for one that the condition lacks. readRows reports whether it met a learning curve.
func (f *Folder) readRows(
	c record.Condition, names []string, row func(replicate, generation int, values []float64),
) (bool, error) {
	positions := make([]int, len(names))
	for i, name := range names {
		positions[i] = c.Columns.Index(name)
	}
	named := emptyRow(len(names)).Values
	hasCurve := func(detail record.Detail) bool { return detail.Curve != nil }
	hasCurves := false
	for replicate := range f.Replicates {
		details, err := f.readForTables(c, replicate, func(generation int, values []float64) {
			for i, position := range positions {
				if position >= 0 {
					named[i] = values[position]
				}
			}
			row(replicate, generation, named)
		})
		if err != nil {
			return false, err
		}
		hasCurves = hasCurves || slices.ContainsFunc(details, hasCurve)
	}
	return hasCurves, nil
}

// writeGenerations also reports whether it met a learning curve.
func (f *Folder) writeGenerations(w io.Writer) (bool, error) {
	columns := f.Columns().Names()
	writeLine(w, Line(f.header(columns...)))
	anyCurves := false
	var line []byte
	for _, c := range f.Conditions {
		label := Label(c)
		hasCurves, err := f.readRows(c, columns, func(replicate, generation int, values []float64) {
			line = append(line[:0], label...)
			line = AppendInts(line, replicate, generation)
			for _, value := range values {
				line = append(line, ',')
				line = AppendNumber(line, value)
			}
			writeLine(w, line)
		})
		if err != nil {
			return false, err
		}
		anyCurves = anyCurves || hasCurves
	}
	return anyCurves, nil
}

// writeParquet writes the rows of generations.csv.
func (f *Folder) writeParquet(w io.Writer) error {
	columns := f.Columns().Names()
	var fields []Field
	for _, name := range columns {
		fields = append(fields, Field{name, Real})
	}
	table := f.NewParquetWriter(w, "generations", fields)
	for condition, c := range f.Conditions {
		_, err := f.readRows(c, columns, func(replicate, generation int, values []float64) {
			table.Begin(condition, replicate, generation)
			for _, value := range values {
				table.Number(value)
			}
		})
		if err != nil {
			return err
		}
	}
	return table.Close()
}

func (f *Folder) writeCurves(w io.Writer) error {
	writeLine(w, Line(f.header("pass", "loss")))
	var line []byte
	for _, c := range f.Conditions {
		label := Label(c)
		for replicate := range f.Replicates {
			details, err := f.readForTables(c, replicate, nil)
			if err != nil {
				return err
			}
			for _, detail := range details {
				for pass, loss := range detail.Curve {
					line = append(line[:0], label...)
					line = AppendInts(line, replicate, detail.Generation, pass+1)
					line = append(line, ',')
					line = AppendNumber(line, loss)
					writeLine(w, line)
				}
			}
		}
	}
	return nil
}

// Label returns the cells that start each line of a condition.
func Label(c record.Condition) []byte { return Line(append([]string{c.Learner}, c.Values...)) }

// writeLine ends a line and writes it. [WriteFile] reports a failure.
func writeLine(w io.Writer, line []byte) { _, _ = w.Write(append(line, '\n')) }
