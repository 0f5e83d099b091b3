package results

import (
	"cmp"
	"io"
	"math"
	"slices"
	"strconv"

	"github.com/parquet-go/parquet-go"
)

const (
	// groupBytes bounds the cells of a row group, which is held in memory.
	groupBytes = 1 << 25
	// valueBytes is what a cell counts for in that, besides any text.
	valueBytes = 32
	// rowsAtOnce is the number of rows that are handed to the library together.
	rowsAtOnce = 64
)

// A ParquetWriter writes a table of a folder, a cell at a time. It remembers a failure, and Close
// returns it.
type ParquetWriter struct {
	writer *parquet.GenericWriter[any]
	// types has that of each column, and labels the first cells of each condition's rows.
	types  []Type
	labels []parquet.Row

	// waiting has the rows that are not yet handed over. The last is the one being written.
	waiting []parquet.Row
	inGroup int
	err     error
}

// NewParquetWriter starts a table that has the folder's [Folder.Header].
func (f *Folder) NewParquetWriter(w io.Writer, name string, fields []Field) *ParquetWriter {
	p := &ParquetWriter{types: []Type{Text}, waiting: make([]parquet.Row, 0, rowsAtOnce)}
	optional := []bool{false}
	for key := range f.Keys {
		var values []string
		for _, c := range f.Conditions {
			if c.Values[key] != "" {
				values = append(values, c.Values[key])
			}
		}
		p.types = append(p.types, TypeOf(values))
		optional = append(optional, len(values) < len(f.Conditions))
	}
	for _, c := range f.Conditions {
		var label parquet.Row
		for column, cell := range slices.Concat([]string{c.Learner}, c.Values) {
			label = append(label, placed(parse(cell, p.types[column]), optional[column], column))
		}
		p.labels = append(p.labels, label)
	}
	p.types = append(p.types, Whole, Whole)
	optional = append(optional, false, false)
	for _, field := range fields {
		p.types = append(p.types, field.Type)
		optional = append(optional, true)
	}
	schema := newSchema(name, f.Header(fields), p.types, optional)
	p.writer = parquet.NewGenericWriter[any](w, schema, parquet.Compression(&parquet.Snappy))
	return p
}

// Begin starts a row of the folder's condition with that index. A cell for each field must follow.
func (p *ParquetWriter) Begin(condition, replicate, generation int) {
	if len(p.waiting) == rowsAtOnce || p.inGroup > groupBytes {
		p.handOver()
	}
	p.waiting = p.waiting[:len(p.waiting)+1]
	row := p.row()
	*row = append((*row)[:0], p.labels[condition]...)
	for _, number := range []int{replicate, generation} {
		*row = append(*row, parquet.Int64Value(int64(number)).Level(0, 0, len(*row)))
	}
	p.inGroup += valueBytes * len(p.types)
}

// Number writes a cell of a field of numbers. NaN is null.
func (p *ParquetWriter) Number(number float64) {
	switch {
	case math.IsNaN(number):
		p.add(parquet.NullValue())
	case p.types[len(*p.row())] == Whole:
		p.add(parquet.Int64Value(int64(number)))
	default:
		p.add(parquet.DoubleValue(number))
	}
}

// Text writes a cell that reads as its field's type. An empty one is null.
func (p *ParquetWriter) Text(cell string) {
	p.add(parse(cell, p.types[len(*p.row())]))
	p.inGroup += len(cell)
}

// Err returns the first failure so far.
func (p *ParquetWriter) Err() error { return p.err }

// Close ends the table.
func (p *ParquetWriter) Close() error {
	p.handOver()
	return cmp.Or(p.err, p.writer.Close())
}

func (p *ParquetWriter) row() *parquet.Row { return &p.waiting[len(p.waiting)-1] }

func (p *ParquetWriter) add(value parquet.Value) {
	row := p.row()
	*row = append(*row, placed(value, true, len(*row)))
}

// placed returns a value as the cell of a column, which may hold nulls if it is optional.
func placed(value parquet.Value, optional bool, column int) parquet.Value {
	if optional && !value.IsNull() {
		return value.Level(0, 1, column)
	}
	return value.Level(0, 0, column)
}

// handOver writes the waiting rows, and ends the row group if it is full.
func (p *ParquetWriter) handOver() {
	_, err := p.writer.WriteRows(p.waiting)
	p.err = cmp.Or(p.err, err)
	p.waiting = p.waiting[:0]
	if p.inGroup > groupBytes {
		p.err = cmp.Or(p.err, p.writer.Flush())
		p.inGroup = 0
	}
}

// parse reads a cell as a type that [TypeOf] has found to keep it. An empty one is null.
func parse(cell string, as Type) parquet.Value {
	if cell == "" {
		return parquet.NullValue()
	}
	switch as {
	case Whole:
		whole, _ := strconv.ParseInt(cell, 10, 64)
		return parquet.Int64Value(whole)
	case Real:
		number, _ := strconv.ParseFloat(cell, 64)
		return parquet.DoubleValue(number)
	}
	return parquet.ByteArrayValue([]byte(cell))
}

// newSchema types a header. Its optional columns may hold nulls.
func newSchema(name string, header []string, types []Type, optional []bool) *parquet.Schema {
	nodes := map[Type]parquet.Node{
		Whole: parquet.Int(64),
		Real:  parquet.Leaf(parquet.DoubleType),
		Text:  parquet.Encoded(parquet.String(), &parquet.RLEDictionary),
	}
	group := orderedGroup{Group: parquet.Group{}}
	for i, column := range header {
		node := nodes[types[i]]
		if optional[i] {
			node = parquet.Optional(node)
		}
		group.Group[column] = node
		group.fields = append(group.fields, parquet.Group{column: node}.Fields()...)
	}
	return parquet.NewSchema(name, group)
}

// An orderedGroup keeps its fields in order, where a plain group sorts them by name.
type orderedGroup struct {
	parquet.Group
	fields []parquet.Field
}

func (g orderedGroup) Fields() []parquet.Field { return g.fields }
