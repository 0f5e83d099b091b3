package export

import (
	"encoding/binary"
	"io"
	"math"

	"patois/core/results"
)

// A format is a kind of file. Runs encode their rows concurrently, and then take turns to write them.
type format interface {
	// appendStart appends the cells that name a row, given the index of its condition in the folder.
	appendStart(row []byte, condition, replicate, generation int) []byte
	appendText(row []byte, text string) []byte
	// appendNumber appends an empty cell for NaN.
	appendNumber(row []byte, number float64) []byte
	appendEnd(row []byte) []byte
	// write takes whole rows.
	write(rows []byte) error
	close() error
}

// newFormat starts a table of a folder, as Parquet or else CSV.
func newFormat(w io.Writer, parquet bool, folder *results.Folder, name string, fields []results.Field) format {
	if parquet {
		return parquetFormat{folder.NewParquetWriter(w, name, fields), len(fields)}
	}
	return newCSV(w, folder, fields)
}

// csvFormat encodes rows as they stand in the file.
type csvFormat struct {
	w io.Writer
	// header is nil once it is written.
	header []byte
	// labels has the first cells of each condition's rows.
	labels [][]byte
}

func newCSV(w io.Writer, folder *results.Folder, fields []results.Field) *csvFormat {
	f := &csvFormat{w: w}
	f.header = f.appendEnd(results.Line(folder.Header(fields)))
	for _, c := range folder.Conditions {
		f.labels = append(f.labels, results.Label(c))
	}
	return f
}

func (f *csvFormat) appendStart(row []byte, condition, replicate, generation int) []byte {
	row = append(row, f.labels[condition]...)
	return results.AppendInts(row, replicate, generation)
}

func (*csvFormat) appendText(row []byte, text string) []byte {
	return results.AppendText(append(row, ','), text)
}

func (*csvFormat) appendNumber(row []byte, number float64) []byte {
	return results.AppendNumber(append(row, ','), number)
}

func (*csvFormat) appendEnd(row []byte) []byte { return append(row, '\n') }

func (f *csvFormat) write(rows []byte) error {
	if f.header != nil {
		rows = append(f.header, rows...)
		f.header = nil
	}
	_, err := f.w.Write(rows)
	return err
}

func (f *csvFormat) close() error { return f.write(nil) }

// parquetFormat encodes a row as three varints, and then a varint for each cell: 0 before the eight
// bytes of a number, or else 1 more than the length of the text that follows.
type parquetFormat struct {
	table *results.ParquetWriter
	cells int
}

func (parquetFormat) appendStart(row []byte, condition, replicate, generation int) []byte {
	row = binary.AppendUvarint(row, uint64(condition))
	row = binary.AppendUvarint(row, uint64(replicate))
	return binary.AppendUvarint(row, uint64(generation))
}

func (parquetFormat) appendText(row []byte, text string) []byte {
	row = binary.AppendUvarint(row, uint64(len(text)+1))
	return append(row, text...)
}

func (parquetFormat) appendNumber(row []byte, number float64) []byte {
	return binary.LittleEndian.AppendUint64(append(row, 0), math.Float64bits(number))
}

func (parquetFormat) appendEnd(row []byte) []byte { return row }

func (f parquetFormat) write(rows []byte) error {
	next := func(length int) []byte {
		taken := rows[:length]
		rows = rows[length:]
		return taken
	}
	varint := func() int {
		value, length := binary.Uvarint(rows)
		next(length)
		return int(value)
	}
	for len(rows) > 0 {
		condition := varint()
		replicate := varint()
		generation := varint()
		f.table.Begin(condition, replicate, generation)
		for range f.cells {
			length := varint() - 1
			if length < 0 {
				f.table.Number(math.Float64frombits(binary.LittleEndian.Uint64(next(8))))
			} else {
				f.table.Text(string(next(length)))
			}
		}
	}
	return f.table.Err()
}

func (f parquetFormat) close() error { return f.table.Close() }
