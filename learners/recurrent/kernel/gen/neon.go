package main

// neon spells a tile for arm64. Variable v is in register Rv, and the pointers to the rows of a follow.
type neon struct{ text *files }

func rowPointer(row int) int { return int(variables) + row }

func (neon) lanes() int { return 4 }

func (p neon) read(v variable) { p.text.instruction("MOVD %s, R%d", v.argument(), v) }

func (p neon) add(sum, term variable) { p.text.instruction("ADD R%d, R%d", term, sum) }

func (p neon) repeat(counter variable, label string) {
	p.text.instruction("SUBS $1, R%d", counter)
	p.text.instruction("BNE %s", label)
}

func (p neon) end() { p.text.instruction("RET") }

func (p neon) load(vector int, address variable, offset int) {
	p.text.instruction("FMOVQ %d(R%d), F%d", offset, address, vector)
}

func (p neon) store(vector int, address variable, offset int) {
	p.text.instruction("FMOVQ F%d, %d(R%d)", vector, offset, address)
}

func (p neon) multiplyAdd(sum, x, y int) {
	p.text.instruction("VFMLA V%d.S4, V%d.S4, V%d.S4", x, y, sum)
}

func (p neon) takeRows(rows int) {
	for row := range rows {
		p.text.instruction("MOVD R%d, R%d", a, rowPointer(row))
		p.add(a, aRow)
	}
}

// broadcast also moves the row's pointer on, which leaves nothing for nextColumn to do.
func (p neon) broadcast(vector, row int) {
	p.text.instruction("VLD1R.P (R%d)(R%d), [V%d.S4]", rowPointer(row), aColumn, vector)
}

func (neon) nextColumn(int) {}
