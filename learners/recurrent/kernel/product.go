package kernel

import "github.com/tphakala/simd/f32"

// A product is c = start + a·b, where a's element (i, k) is a[i*aRow+k*aColumn]. Each element of c
// takes its terms one at a time, in the order of k, however the work is divided.
type product struct {
	c, start, b   Matrix
	a             []float32
	aRow, aColumn int
}

// Zero is the start of a product that is added to nothing.
var Zero Matrix

// Multiply sets c to start + a·b.
func Multiply(c, start, a, b Matrix) {
	mustFit(a.Rows == c.Rows && a.Cols == b.Rows && b.Cols == c.Cols)
	p := product{c, startOf(c, start), b, a.data, a.stride, 1}
	p.compute()
}

// startOf returns start, which must have the shape of c, or zeros of that shape for [Zero].
func startOf(c, start Matrix) Matrix {
	if start.data == nil {
		return zeros(c)
	}
	mustFit(start.Rows == c.Rows && start.Cols == c.Cols)
	return start
}

// zeros returns zeros in the shape of c, which it may use to hold them.
func zeros(c Matrix) Matrix {
	if c.Cols <= len(zeroRow) {
		return Matrix{c.Rows, c.Cols, 0, zeroRow[:]}
	}
	clear(c.data)
	return c
}

var zeroRow [4096]float32

// AddOuter sets c to start + aᵀ·b, which adds the outer product of each row of a with that row of b.
func AddOuter(c, start, a, b Matrix) {
	mustFit(a.Cols == c.Rows && a.Rows == b.Rows && b.Cols == c.Cols)
	p := product{c, startOf(c, start), b, a.data, 1, a.stride}
	p.compute()
}

// AddRows sets the one row of c to that of start plus every row of m.
func AddRows(c, start, m Matrix) { AddOuter(c, start, ones(m.Rows), m) }

// mustFit guards the assembly, which checks no bounds.
func mustFit(fit bool) {
	if !fit {
		panic("kernel: the matrices do not fit")
	}
}

func (p *product) compute() {
	if len(tileSets) == 0 || p.c.Rows == 0 || p.b.Rows == 0 {
		p.byRows()
		return
	}
	p.byTiles(tileSets)
}

// byRows computes the product on any processor.
func (p *product) byRows() {
	for i := range p.c.Rows {
		row := p.c.PaddedRow(i)
		copy(row, p.start.PaddedRow(i))
		for k := range p.b.Rows {
			f32.AddScaled(row, p.a[i*p.aRow+k*p.aColumn], p.b.PaddedRow(k))
		}
	}
}
