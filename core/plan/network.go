package plan

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strings"
	"unicode"

	"gonum.org/v1/gonum/graph/simple"

	"patois/agents"
	"patois/learners/language"
)

// maxTies bounds the size of a population times its degree.
const maxTies = 20_000_000

func readNetwork(r reading) (agents.Network, error) {
	network, size := r.point.Population.Network, r.point.Population.Size
	if network == nil {
		return nil, nil
	}
	if err := r.oneOf("ring", "lattice", "small_world", "edges"); err != nil {
		return nil, err
	}
	checkDegree := func(key string, degree int) error {
		if degree >= size {
			return r.blame(key, "%d neighbours need more than %d agents", degree, size)
		}
		if degree*size > maxTies {
			return r.blame(key, "times population.size, it is past the limit of %d", maxTies)
		}
		return nil
	}
	switch {
	case network.Ring != nil:
		return agents.Ring(network.Ring.Degree), checkDegree("ring.degree", network.Ring.Degree)
	case network.SmallWorld != nil:
		return agents.SmallWorld(network.SmallWorld.Degree, network.SmallWorld.Rewire), checkDegree("small_world.degree", network.SmallWorld.Degree)
	case network.Lattice != nil:
		width := int(math.Sqrt(float64(size)))
		if network.Lattice.Width != nil {
			width = *network.Lattice.Width
		} else if width*width != size {
			return nil, r.blame("lattice", "%d agents do not make a square; give a width", size)
		}
		if size%width != 0 || min(width, size/width) < 3 {
			return nil, r.blame("lattice", "%d agents do not fill at least 3 rows of %d", size, max(3, width))
		}
		return agents.Lattice(width), nil
	}
	return readEdges(r, network.Edges, size)
}

// readEdges reads lines of two names, or of one for an agent that may have no neighbour. Agents
// take their places in the order of their names, the shorter first, so that numbers sort as numbers.
func readEdges(r reading, name string, size int) (agents.Network, error) {
	path, data, err := r.file("edges", name)
	if err != nil {
		return nil, err
	}
	text, err := language.Text(path, data)
	if err != nil {
		return nil, err
	}
	places := map[string]simple.Node{}
	var ties [][]string
	for number, line := range language.Lines(text) {
		names := strings.FieldsFunc(line, func(c rune) bool { return unicode.IsSpace(c) || c == ',' || c == ';' })
		if len(names) > 2 {
			return nil, &language.FileError{File: path, Line: number, Reason: "a line has the names of two agents and no more; ties have no weights, and names no spaces"}
		}
		if len(names) == 2 && names[0] == names[1] {
			return nil, &language.FileError{File: path, Line: number, Reason: names[0] + " is tied to itself"}
		}
		for _, name := range names {
			places[name] = 0
		}
		if len(names) == 2 {
			ties = append(ties, names)
		}
	}
	if len(places) != size {
		return nil, r.blame("edges", "%s names %d agents, but population.size is %d; the file has no header line", path, len(places), size)
	}
	g := simple.NewUndirectedGraph()
	shorterFirst := func(a, b string) int { return cmp.Or(len(a)-len(b), strings.Compare(a, b)) }
	for place, name := range slices.SortedFunc(maps.Keys(places), shorterFirst) {
		places[name] = simple.Node(place)
		g.AddNode(places[name])
	}
	for _, tie := range ties {
		g.SetEdge(simple.Edge{F: places[tie[0]], T: places[tie[1]]})
	}
	return agents.Fixed(g), nil
}
