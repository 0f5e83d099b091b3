package results

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/parquet-go/parquet-go"
)

// textColumns hold text in every table that has them, even where it looks like a number.
var textColumns = []string{"learner", "above", "below", "task", "measure", "by", "remark", "verdict"}

// realColumns hold real numbers, even where all are whole or very large.
var realColumns = []string{"mean", "standard_error", "low", "high", "difference", "log_likelihood", "loss"}

// TableAsParquet writes a folder's table, named as its CSV file is without ".csv". The generations
// come from the stored runs, unrounded. Any other table has the cells of its file, with their types.
func TableAsParquet(w io.Writer, dir, name string) error {
	if name+".csv" == GenerationsFile {
		folder, err := Open(dir)
		if err != nil {
			return err
		}
		defer folder.Close()
		return folder.writeParquet(w)
	}
	file, err := os.Open(filepath.Join(dir, name+".csv"))
	if errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("%s has no %s.csv", dir, name)
	}
	if err != nil {
		return err
	}
	defer file.Close()
	lines, err := csv.NewReader(file).ReadAll()
	if err != nil {
		return fmt.Errorf("%s: %w", file.Name(), err)
	}
	if len(lines) == 0 {
		return fmt.Errorf("%s is empty", file.Name())
	}
	return writeTyped(w, name, lines[0], lines[1:])
}

// writeTyped writes rows of cells as Parquet. An empty cell is null.
func writeTyped(w io.Writer, name string, header []string, rows [][]string) error {
	types := make([]Type, len(header))
	for column, title := range header {
		types[column] = columnType(title, column, rows)
	}
	schema := newSchema(name, header, types, slices.Repeat([]bool{true}, len(types)))
	writer := parquet.NewGenericWriter[any](w, schema)
	for _, cells := range rows {
		row := make(parquet.Row, len(cells))
		for column, cell := range cells {
			row[column] = placed(parse(withoutApostrophe(cell), types[column]), true, column)
		}
		if _, err := writer.WriteRows([]parquet.Row{row}); err != nil {
			return err
		}
	}
	return writer.Close()
}

// columnType is [TypeOf] for cells that may be empty, or infinite as [AppendNumber] writes that.
func columnType(title string, column int, rows [][]string) Type {
	if slices.Contains(textColumns, title) {
		return Text
	}
	if slices.Contains(realColumns, title) {
		return Real
	}
	least := Whole
	var finite []string
	for _, cells := range rows {
		switch cell := cells[column]; cell {
		case "":
		case "Inf", "-Inf":
			least = Real
		default:
			finite = append(finite, cell)
		}
	}
	return max(least, TypeOf(finite))
}

// withoutApostrophe returns a cell as it was before [Line] wrote it.
func withoutApostrophe(cell string) string {
	text, _ := strings.CutPrefix(cell, "'")
	if looksLikeFormula(text) {
		return text
	}
	return cell
}
