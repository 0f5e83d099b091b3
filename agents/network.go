package agents

import (
	"iter"
	"slices"

	"gonum.org/v1/gonum/graph"

	"patois/learners/random"
)

// A Network returns the neighbours of each of size places. Ties are mutual.
type Network func(size int, rng *random.Stream) [][]uint32

// Apart gives each of some groups its own network, with no tie between them.
func Apart(groups []Group, networks []Network) Network {
	return func(size int, rng *random.Stream) [][]uint32 {
		neighbours := make([][]uint32, 0, size)
		for i, group := range groups {
			first := uint32(len(neighbours))
			for _, others := range networks[i](group.Size, rng) {
				for k := range others {
					others[k] += first
				}
				neighbours = append(neighbours, others)
			}
		}
		return neighbours
	}
}

// Ring joins each place to the degree nearest on a circle. Degree is even and below the size.
func Ring(degree int) Network {
	return func(size int, _ *random.Stream) [][]uint32 {
		neighbours := make([][]uint32, size)
		for place := range neighbours {
			neighbours[place] = make([]uint32, 0, degree)
			for step := 1; step <= degree/2; step++ {
				after := (place + step) % size
				before := (place + size - step) % size
				neighbours[place] = append(neighbours[place], uint32(after), uint32(before))
			}
		}
		return neighbours
	}
}

// Lattice joins each place to four others on a torus. Both of its sides are at least 3.
func Lattice(width int) Network {
	return func(size int, _ *random.Stream) [][]uint32 {
		neighbours := make([][]uint32, size)
		for place := range neighbours {
			column := place % width
			row := place - column
			neighbours[place] = []uint32{
				uint32(row + (column+1)%width), uint32(row + (column+width-1)%width),
				uint32((place + width) % size), uint32((place + size - width) % size),
			}
		}
		return neighbours
	}
}

// SmallWorld is Watts and Strogatz's (1998): a ring in which the far end of each tie moves, with the
// chance rewire, to a place drawn uniformly. Gonum's own generator does not start from a ring.
func SmallWorld(degree int, rewire float64) Network {
	return func(size int, rng *random.Stream) [][]uint32 {
		neighbours := Ring(degree)(size, rng)
		for near, far := range ringTies(size, degree) {
			if rng.Float64() >= rewire || len(neighbours[near]) == size-1 {
				continue
			}
			other := near
			for other == near || slices.Contains(neighbours[near], other) {
				other = uint32(rng.IntN(size))
			}
			neighbours[near][slices.Index(neighbours[near], far)] = other
			neighbours[far] = slices.DeleteFunc(neighbours[far], func(place uint32) bool { return place == near })
			neighbours[other] = append(neighbours[other], near)
		}
		for _, others := range neighbours {
			slices.Sort(others)
		}
		return neighbours
	}
}

// ringTies yields each tie of a ring once, the shortest first.
func ringTies(size, degree int) iter.Seq2[uint32, uint32] {
	return func(yield func(near, far uint32) bool) {
		for step := 1; step <= degree/2; step++ {
			for place := range size {
				if !yield(uint32(place), uint32((place+step)%size)) {
					return
				}
			}
		}
	}
}

// Fixed returns the network of a graph whose nodes are numbered from 0.
func Fixed(g graph.Undirected) Network {
	neighbours := neighboursIn(g)
	return func(int, *random.Stream) [][]uint32 { return neighbours }
}

func neighboursIn(g graph.Undirected) [][]uint32 {
	neighbours := make([][]uint32, g.Nodes().Len())
	for place := range neighbours {
		others := g.From(int64(place))
		for others.Next() {
			neighbours[place] = append(neighbours[place], uint32(others.Node().ID()))
		}
		slices.Sort(neighbours[place])
	}
	return neighbours
}
