package export

// pieceBytes is about the most that a run holds of its rows.
const pieceBytes = 1 << 16

// rows encodes those of one run, a cell at a time, and hands them on in pieces.
type rows struct {
	format format
	// hand takes a piece of whole rows, which it may not keep.
	hand func(piece []byte)

	// starts has the cells that name this generation's rows, in each condition. cells are those that
	// follow them in the row being written.
	starts [][]byte
	cells  []byte
	piece  []byte
	count  int64
}

// begin starts the rows of a generation.
func (r *rows) begin(conditions []int, replicate, generation int) {
	r.starts = r.starts[:0]
	for _, condition := range conditions {
		r.starts = append(r.starts, r.format.appendStart(nil, condition, replicate, generation))
	}
}

func (r *rows) text(text string) { r.cells = r.format.appendText(r.cells, text) }

// number leaves the cell empty for NaN.
func (r *rows) number(number float64) { r.cells = r.format.appendNumber(r.cells, number) }

// flag writes 1 or 0, so that a mean is a share.
func (r *rows) flag(set bool) {
	if set {
		r.number(1)
	} else {
		r.number(0)
	}
}

// end finishes a row, once for each condition.
func (r *rows) end() {
	r.cells = r.format.appendEnd(r.cells)
	for _, start := range r.starts {
		r.piece = append(r.piece, start...)
		r.piece = append(r.piece, r.cells...)
		r.count++
	}
	r.cells = r.cells[:0]
	if len(r.piece) >= pieceBytes {
		r.hand(r.piece)
		r.piece = r.piece[:0]
	}
}
