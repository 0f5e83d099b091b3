package signals

// A table has a number for each meaning and signal, row by row.
type table struct {
	cells   []float64
	signals int
}

func (l *learner) newTable() table {
	return table{make([]float64, len(l.meanings)*len(l.Signals)), len(l.Signals)}
}

// row returns a meaning's numbers, by signal.
func (t table) row(meaning int) []float64 { return t.cells[meaning*t.signals:][:t.signals] }
