package statistics

import (
	"math"
	"slices"

	"patois/core/record"
)

// A Reader reads stored runs, as a folder of results does.
type Reader interface {
	// Read returns one run. If it is done, row is called for each stored generation, in order, with a
	// value for each of the condition's columns, NaN where it is empty.
	Read(c record.Condition, replicate int, row func(generation int, values []float64)) (record.Run, error)
}

// read is [Reader.Read] with two changes, so that a mean is over all of a condition's runs:
//   - It leaves out what the condition does not ask for, such as the old last row of a run that was extended.
//   - A perplexity that is empty because a sentence was impossible becomes infinite.
func read(runs Reader, c record.Condition, replicate int, use func(int, row)) (record.Run, error) {
	values := make(row, len(c.Columns))
	return runs.Read(c, replicate, func(generation int, stored []float64) {
		if !c.Records(generation) {
			return
		}
		copy(values, stored)
		for i := range c.Columns {
			column := &c.Columns[i]
			switch {
			case column.Generations != nil && !column.TakenIn(generation):
				values[i] = math.NaN()
			case column.Variant == record.Impossible && stored[i] > 0:
				at := Find(c.Columns, Variant(*column, ""))
				if at >= 0 {
					values[at] = math.Inf(1)
				}
			}
		}
		use(generation, values)
	})
}

// A row has a value for each column of a condition.
type row []float64

// at returns the value in a place, or NaN for the place -1.
func (r row) at(place int) float64 {
	if place < 0 {
		return math.NaN()
	}
	return r[place]
}

// readRow returns one generation of a run. It is all NaN if the run lacks it.
func readRow(runs Reader, c record.Condition, replicate, generation int) (row, error) {
	found := slices.Repeat(row{math.NaN()}, len(c.Columns))
	_, err := read(runs, c, replicate, func(g int, values row) {
		if g == generation {
			copy(found, values)
		}
	})
	return found, err
}
