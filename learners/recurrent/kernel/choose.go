package kernel

//go:generate go run ./gen

// These are the generated routines that this processor can run, which an architecture's own file sets.
// Where there are none, the library does the same work, with the same bits, more slowly.
var (
	// Each list has the widest vectors first.
	tileSets     []*tileSet
	adamRoutines []adamRoutine
)
