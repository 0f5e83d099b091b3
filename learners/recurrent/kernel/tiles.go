package kernel

import "patois/learners"

// A tile computes count blocks of c = start + a·b, one below the other, from depth terms each. Its
// strides are in bytes.
type tile func(c, start, a, b *float32, cRow, startRow, aRow, aColumn, bRow, depth, count int)

// A tileSet holds the tiles for one width of vector. tiles[r-1][v-1] has r rows of v vectors.
type tileSet struct {
	name  string
	lanes int
	tiles [tallest][]tile
}

const (
	// tallest is the most rows in a tile.
	tallest = 6
	// maxDepth is the most terms taken at once, so that a strip of b stays in the first cache.
	maxDepth     = 128
	elementBytes = 4
)

// byTiles divides c into strips of columns, and each strip into tiles. The sets are in order of width,
// and the last has vectors of at most lanes elements.
func (p *product) byTiles(sets []*tileSet) {
	// Rows are shared evenly among the fewest tiles, as a thin tile would wait on its own sums. The
	// first tall tiles of a strip have height rows, and the rest one fewer.
	c := &p.c
	b := &p.b
	start := &p.start
	count := learners.DivideUp(c.Rows, tallest)
	height := learners.DivideUp(c.Rows, count)
	tall := c.Rows - count*(height-1)
	width := Padded(c.Cols)
	for k := 0; k < b.Rows; k += maxDepth {
		j := 0
		for _, set := range sets {
			for width-j >= set.lanes {
				vectors := min(len(set.tiles[height-1]), (width-j)/set.lanes)
				computeTiles := func(i, height, count int) {
					set.tiles[height-1][vectors-1](
						&c.data[i*c.stride+j], &start.data[i*start.stride+j],
						&p.a[i*p.aRow+k*p.aColumn], &b.data[k*b.stride+j],
						c.stride*elementBytes, start.stride*elementBytes,
						p.aRow*elementBytes, p.aColumn*elementBytes, b.stride*elementBytes,
						min(maxDepth, b.Rows-k), count)
				}
				computeTiles(0, height, tall)
				if tall < count {
					computeTiles(tall*height, height-1, count-tall)
				}
				j += vectors * set.lanes
			}
		}
		start = c // later terms are added to the sums so far
	}
}
