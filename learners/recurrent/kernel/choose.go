package kernel

//go:generate go run ./gen

// These are the generated routines that this processor can run, which an architecture's own file sets.
// Where there are none, the library does the same work, with the same bits, more slowly.
var (
	// tileSets has the widest vectors first.
	tileSets   []*tileSet
	adamAtOnce func(step *AdamStep, weights, gradient, sum, squares *float32, size int)
)
