package recurrent

import (
	"math"

	"github.com/tphakala/simd/f32"

	"patois/learners/random"
	"patois/learners/recurrent/kernel"
)

// drawOrthogonal draws uniformly from the orthogonal matrices of a size, by Stewart's (1980)
// method: it grows by one row and column at a time, and reflects the new axis to a random direction.
func drawOrthogonal(size int, rng *random.Stream) kernel.Matrix {
	q := kernel.New(size, size)
	normal := rng.Rand()
	scratch := kernel.New(2, q.Cols)
	for n := 1; n <= q.Rows; n++ {
		block := q.Slice(0, n).Left(n)
		householder := scratch.Slice(0, 1).Left(n)
		v := householder.Row(0)
		for i := range v {
			v[i] = float32(normal.NormFloat64())
		}
		sign := math.Copysign(1, float64(v[n-1]))
		v[n-1] += float32(sign * max(kernel.Norm(v), 1e-9))
		block.Row(n - 1)[n-1] = float32(-sign)

		// The Householder reflection: block −= 2 vᵀ(v·block) / |v|².
		projection := scratch.Slice(1, 1).Left(n)
		kernel.Multiply(projection, kernel.Zero, householder, block)
		length := kernel.Norm(v)
		f32.Scale(v, v, float32(-2/(length*length)))
		kernel.AddOuter(block, block, householder, projection)
	}
	return q
}
