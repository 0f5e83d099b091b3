package kernel

// MultiplyTransposed sets c to a·bᵀ. It transposes a few columns of b at a time, so that scratch stays in the cache.
func MultiplyTransposed(c, a, b Matrix, scratch *Matrix) {
	start := Zero
	for k := 0; k < b.Cols; k += maxDepth {
		depth := min(maxDepth, b.Cols-k)
		scratch.Resize(depth, b.Rows)
		Transpose(*scratch, b.Columns(k, depth))
		Multiply(c, start, a.Columns(k, depth), *scratch)
		start = c // later terms are added to the sums so far
	}
}

// Transpose sets t to the transpose of m, which is finite. It takes as many rows at a time as fill a vector, and
// multiplies their transpose by the identity, which is faster than moving each element.
func Transpose(t, m Matrix) {
	mustFit(t.Rows == m.Cols && t.Cols == m.Rows)
	for i := 0; i < m.Rows; i += lanes {
		rows := min(lanes, m.Rows-i)
		columns := t.Columns(i, rows)
		p := product{columns, zeros(columns), identity.Slice(0, rows), m.data[i*m.stride:], 1, m.stride}
		p.compute()
	}
}

var identity = newIdentity(lanes)

func newIdentity(size int) Matrix {
	m := New(size, size)
	for i := range size {
		m.Row(i)[i] = 1
	}
	return m
}
