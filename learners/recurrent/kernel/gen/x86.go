package main

import "fmt"

// x86 spells a tile for AVX2 or for AVX-512, which differ only in their vector registers.
type x86 struct {
	vectorPrefix string
	vectorLanes  int
	text         *files
}

// The strides of c and start are never needed together.
var x86Registers = [variables]string{
	c: "AX", start: "BX", a: "CX", b: "DX", cRow: "SI", startRow: "SI", aRow: "DI", aColumn: "R8", bRow: "R9",
	depth: "R10", count: "R11",
}

// Each of x86RowPointers reaches rowsPerPointer rows of a, by adding aRow once or twice.
var x86RowPointers = []string{"R12", "R13"}

const rowsPerPointer = 3

func (p x86) vector(number int) string { return fmt.Sprint(p.vectorPrefix, number) }

func (p x86) lanes() int { return p.vectorLanes }

func (p x86) read(v variable) { p.text.instruction("MOVQ %s, %s", v.argument(), x86Registers[v]) }

func (p x86) add(sum, term variable) {
	p.text.instruction("ADDQ %s, %s", x86Registers[term], x86Registers[sum])
}

func (p x86) repeat(counter variable, label string) {
	p.text.instruction("DECQ %s", x86Registers[counter])
	p.text.instruction("JNZ %s", label)
}

func (p x86) end() {
	p.text.instruction("VZEROUPPER")
	p.text.instruction("RET")
}

func (p x86) load(vector int, address variable, offset int) {
	p.text.instruction("VMOVUPS %d(%s), %s", offset, x86Registers[address], p.vector(vector))
}

func (p x86) store(vector int, address variable, offset int) {
	p.text.instruction("VMOVUPS %s, %d(%s)", p.vector(vector), offset, x86Registers[address])
}

func (p x86) multiplyAdd(sum, x, y int) {
	p.text.instruction("VFMADD231PS %s, %s, %s", p.vector(x), p.vector(y), p.vector(sum))
}

func (p x86) takeRows(rows int) {
	for row := range rows {
		if row%rowsPerPointer == 0 {
			p.text.instruction("MOVQ %s, %s", x86Registers[a], x86RowPointers[row/rowsPerPointer])
		}
		p.add(a, aRow)
	}
}

func (p x86) broadcast(vector, row int) {
	address := fmt.Sprintf("(%s)", x86RowPointers[row/rowsPerPointer])
	if row%rowsPerPointer > 0 {
		address += fmt.Sprintf("(%s*%d)", x86Registers[aRow], row%rowsPerPointer)
	}
	p.text.instruction("VBROADCASTSS %s, %s", address, p.vector(vector))
}

func (p x86) nextColumn(rows int) {
	for row := 0; row < rows; row += rowsPerPointer {
		p.text.instruction("ADDQ %s, %s", x86Registers[aColumn], x86RowPointers[row/rowsPerPointer])
	}
}
