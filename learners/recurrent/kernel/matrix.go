// Package kernel is the network's float32 arithmetic.
//
// A row of a result never depends on the other rows, and processors with AVX2 and with AVX-512 give
// the same bits. Two rules keep it so. Rows are padded to whole vectors, so no element falls to a
// library routine's scalar tail. And the library is used only element by element, or for a maximum:
// its sums and dot products add in an order that follows the processor's vector width.
package kernel

import "slices"

// lanes is the number of elements in a vector.
const lanes = 8

// A Matrix is a view of rows, each padded to whole vectors. Operations read and write the padding
// like any other column, so padding that starts as zero stays zero.
type Matrix struct {
	Rows, Cols int
	stride     int
	data       []float32
}

// Size returns the number of elements that hold a matrix, with its padding.
func Size(rows, cols int) int { return rows * strideOf(cols) }

// strideOf avoids multiples of 128, which would crowd a column into a few sets of the cache.
func strideOf(cols int) int {
	if Padded(cols)%128 == 0 {
		return Padded(cols) + 2*lanes
	}
	return Padded(cols)
}

// Padded returns the number of elements in a row of so many columns, with its padding.
func Padded(cols int) int { return (cols + lanes - 1) &^ (lanes - 1) }

// New returns a matrix of zeros.
func New(rows, cols int) Matrix { return View(make([]float32, Size(rows, cols)), rows, cols) }

// View returns the matrix held by the first [Size] elements of data.
func View(data []float32, rows, cols int) Matrix {
	return Matrix{rows, cols, strideOf(cols), data[:Size(rows, cols)]}
}

// Resize gives m a new shape and any contents, reusing its memory where it can.
func (m *Matrix) Resize(rows, cols int) {
	*m = View(slices.Grow(m.data[:0], Size(rows, cols)), rows, cols)
}

// Row returns row i.
func (m *Matrix) Row(i int) []float32 { return m.data[i*m.stride:][:m.Cols] }

// PaddedRow returns row i with its padding.
func (m *Matrix) PaddedRow(i int) []float32 { return m.data[i*m.stride:][:Padded(m.Cols)] }

// Data returns every row, with its padding.
func (m Matrix) Data() []float32 { return m.data }

// Slice returns a view of count rows, from first.
func (m Matrix) Slice(first, count int) Matrix {
	return Matrix{count, m.Cols, m.stride, m.data[first*m.stride : (first+count)*m.stride]}
}

// Left returns a view of the first cols columns. What follows them is its padding.
func (m Matrix) Left(cols int) Matrix { return Matrix{m.Rows, cols, m.stride, m.data} }

// Columns returns a view of count columns from first. It cannot be sliced.
func (m Matrix) Columns(first, count int) Matrix {
	return Matrix{m.Rows, count, m.stride, m.data[first:]}
}

// Repeat returns a view, only to be read, whose every row is the first row of m.
func (m Matrix) Repeat(rows int) Matrix { return Matrix{rows, m.Cols, 0, m.PaddedRow(0)} }

var one = [lanes]float32{1}

// ones returns a column of ones.
func ones(rows int) Matrix { return Matrix{rows, 1, 0, one[:]} }
