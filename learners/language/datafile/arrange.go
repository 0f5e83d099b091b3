package datafile

import "slices"

// arrange makes the table of a file's rows: it sets aside a title, the header and blank rows, and
// refuses a row that is wider than the first.
func (r *reader) arrange(rows []Row) error {
	header, err := r.findHeader(rows)
	if err != nil {
		return err
	}
	if header >= 0 {
		r.Skipped["header"]++
		for range header {
			r.Skipped["title"]++
		}
		r.Header = withoutLastEmpty(rows[header].Cells)
		rows = rows[header:]
	} else if r.options.Columns == nil && r.options.Empty == "" {
		removeIndents(rows)
	}
	if err := r.findWidth(rows); err != nil {
		return err
	}
	if header >= 0 {
		if err := r.refuseRepeatedHeader(rows[1:]); err != nil {
			return err
		}
		rows = rows[1:]
	}
	blankIsEmpty := r.options.Empty != "" && r.Width <= 1
	if blankIsEmpty {
		r.Width = 1
		r.Rows = rows
		return nil
	}
	r.Rows = slices.DeleteFunc(rows, isBlank)
	for range len(rows) - len(r.Rows) {
		r.Skipped["blank"]++
	}
	return nil
}

// findWidth sets the table's width, and drops the empty cells at the end of each row.
func (r *reader) findWidth(rows []Row) error {
	first := slices.IndexFunc(rows, func(row Row) bool { return !isBlank(row) })
	if first < 0 {
		return nil
	}
	room := len(rows[first].Cells)
	mayBeWider := r.layout.Sparse && r.Header == nil
	for i, row := range rows {
		rows[i].Cells = withoutLastEmpty(row.Cells)
		width := len(rows[i].Cells)
		if width > maxColumns {
			return r.Blame(row.Line, "%d columns are past the limit of %d", width, maxColumns)
		}
		if width > room && !mayBeWider {
			return r.Blame(row.Line, "this line has %d columns, but line %d has %d. %s",
				width, rows[first].Line, room, r.strayAdvice())
		}
		r.Width = max(r.Width, width)
	}
	return nil
}

// strayAdvice says what to do about a separator that was meant as text.
func (r *reader) strayAdvice() string {
	if r.separator == "tab" {
		return "In plain text, replace the tabs with spaces"
	}
	return "Put quotes around a cell with a " + r.separator + " or, for plain text, set format: text"
}

// removeIndents drops the empty cells at the start of each row.
func removeIndents(rows []Row) {
	for i, row := range rows {
		indent := slices.IndexFunc(row.Cells, isFilled)
		rows[i].Cells = row.Cells[max(indent, 0):]
	}
}

func withoutLastEmpty(cells []string) []string {
	for len(cells) > 0 && cells[len(cells)-1] == "" {
		cells = cells[:len(cells)-1]
	}
	return cells
}

func isFilled(cell string) bool { return cell != "" }

func isBlank(row Row) bool { return !slices.ContainsFunc(row.Cells, isFilled) }
