package kernel

import "github.com/tphakala/simd/f32"

// AddTimesTransposed adds a·bᵀ to c. It transposes a few columns of b at a time, so that scratch stays in the cache.
func AddTimesTransposed(c, a, b Matrix, scratch *Matrix) {
	for k := 0; k < b.Cols; k += maxDepth {
		depth := min(maxDepth, b.Cols-k)
		scratch.Resize(depth, b.Rows)
		Transpose(*scratch, b.Columns(k, depth))
		Multiply(c, c, a.Columns(k, depth), *scratch)
	}
}

// Transpose sets t to the transpose of m.
func Transpose(t, m Matrix) {
	mustFit(t.Rows == m.Cols && t.Cols == m.Rows)
	for j := 0; j < m.Cols; j += maxDepth {
		cols := min(maxDepth, m.Cols-j)
		transposeColumns(t.Slice(j, cols), m.Columns(j, cols))
	}
}

// transposeColumns transposes at most maxDepth columns, taking as many rows at a time as fill a vector.
func transposeColumns(t, m Matrix) {
	var interleaved [maxDepth * lanes]float32
	var rows [lanes][]float32
	for i := 0; i < m.Rows; i += lanes {
		for r := range rows {
			rows[r] = zeroRow[:m.Cols]
			if i+r < m.Rows {
				rows[r] = m.Row(i + r)
			}
		}
		f32.InterleaveN(interleaved[:], rows[:])
		for j := range m.Cols {
			vector := [lanes]float32(interleaved[j*lanes:])
			*(*[lanes]float32)(t.data[j*t.stride+i:]) = vector
		}
	}
}
