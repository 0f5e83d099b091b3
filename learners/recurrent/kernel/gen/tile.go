package main

import (
	"fmt"
	"strings"
)

// Element r-1 of these is the most vectors in a tile of r rows: enough sums to hide the latency of a
// multiply-add, and few enough to leave registers for the factors.
var (
	shapesFor16Registers = []int{8, 4, 4, 2, 2, 2}
	shapesFor32Registers = []int{8, 8, 4, 4, 4, 4}
)

const (
	tileSignature = "c, start, a, b *float32, cRow, startRow, aRow, aColumn, bRow, depth, count int"
	elementBytes  = 4
)

// A variable is an argument of a tile, in the order of tileSignature, and the register that holds it.
type variable int

const (
	c variable = iota
	start
	a
	b
	cRow
	startRow
	aRow
	aColumn
	bRow
	depth
	count
	variables
)

// argument returns the assembler's name for the variable's place on the stack.
func (v variable) argument() string {
	name := strings.Split(tileSignature, ", ")[v]
	return fmt.Sprintf("%s+%d(FP)", strings.Fields(name)[0], v*wordBytes)
}

// A processor spells the steps of a tile. Vector registers are given by number.
type processor interface {
	// lanes is the number of elements in a vector.
	lanes() int
	// read sets a variable to the argument's value.
	read(v variable)
	add(sum, term variable)
	// repeat lowers counter by one, and goes to label unless that makes it zero.
	repeat(counter variable, label string)
	end()

	// load and store move a vector from or to so many bytes past an address.
	load(vector int, address variable, offset int)
	store(vector int, address variable, offset int)
	multiplyAdd(sum, x, y int)

	// takeRows points at the first column of the next rows of a, and moves a past them.
	takeRows(rows int)
	// broadcast fills a vector with the present column's element in one of those rows.
	broadcast(vector, row int)
	// nextColumn moves on, after one broadcast from each row.
	nextColumn(rows int)
}

// tileSet writes a tile of each shape, and a table of them under name.
func (f *files) tileSet(name string, p processor, shapes []int) {
	var table strings.Builder
	for r, widest := range shapes {
		table.WriteString("{\n")
		for vectors := 1; vectors <= widest; vectors++ {
			function := fmt.Sprintf("%sTile%dx%d", name, r+1, vectors)
			f.function(function, tileSignature, int(variables))
			f.tile(p, r+1, vectors)
			table.WriteString(function + ",\n")
		}
		table.WriteString("},\n")
	}
	f.declare("\nvar %s = tileSet{name: %q, lanes: %d, tiles: [tallest][]tile{\n%s}}", name, name, p.lanes(), &table)
}

// tile writes the steps that compute count tiles of c = start + a·b, one below the other.
func (f *files) tile(p processor, rows, vectors int) {
	vectorBytes := p.lanes() * elementBytes
	sum := func(row, vector int) int { return row*vectors + vector }
	moveSums := func(move func(int, variable, int), address, stride variable) {
		p.read(stride)
		for r := range rows {
			for v := range vectors {
				move(sum(r, v), address, v*vectorBytes)
			}
			p.add(address, stride)
		}
	}
	fromA := factors{count: rows, fetch: p.broadcast}
	fromB := factors{count: vectors, fetch: func(vector, v int) { p.load(vector, b, v*vectorBytes) }}

	for _, v := range []variable{c, start, a, aRow, aColumn, bRow, count} {
		p.read(v)
	}
	f.label("tile")
	moveSums(p.load, start, startRow)
	p.takeRows(rows)
	p.read(b)
	p.read(depth)

	f.label("term")
	if rows < vectors {
		outerProduct(p, fromA, fromB, sum)
	} else {
		outerProduct(p, fromB, fromA, func(v, r int) int { return sum(r, v) })
	}
	p.nextColumn(rows)
	p.add(b, bRow)
	p.repeat(depth, "term")

	moveSums(p.store, c, cRow)
	p.repeat(count, "tile")
	p.end()
}

// factors are one side of an outer product. fetch puts factor i in a vector.
type factors struct {
	count int
	fetch func(vector, i int)
}

// outerProduct adds held i × streamed j to sum(i, j). The sums have the first registers, the held
// factors the next, and the streamed ones pass through the one after those.
func outerProduct(p processor, held, streamed factors, sum func(i, j int) int) {
	firstHeld := held.count * streamed.count
	passing := firstHeld + held.count
	for i := range held.count {
		held.fetch(firstHeld+i, i)
	}
	for j := range streamed.count {
		streamed.fetch(passing, j)
		for i := range held.count {
			p.multiplyAdd(sum(i, j), firstHeld+i, passing)
		}
	}
}
