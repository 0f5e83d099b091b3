package plan

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/dustin/go-humanize/english"
	"gonum.org/v1/gonum/graph/simple"

	"patois/agents"
	"patois/core/record"
	"patois/core/scenario"
	"patois/learners"
	"patois/learners/language/datafile"
)

// maxTies bounds the size of a population times its degree.
const maxTies = 20_000_000

// readNetworks returns the network of a population. With groups, each has its own, of the one shape.
func (p *planner) readNetworks(point scenario.Point, groups []agents.Group, files fileHashes) (edgeList, error) {
	const key = "population.network"
	if point.Population.Network == nil {
		return edgeList{}, nil
	}
	if len(groups) < 2 {
		return readNetwork(p.inputs.section(point, key, files))
	}
	if point.Population.Network.Edges != "" {
		return edgeList{}, point.Blame(key+".edges", "an edge list cannot be divided among population.groups")
	}
	var networks []agents.Network
	for _, group := range point.Groups {
		own, err := readNetwork(p.inputs.section(group.Point, key, files))
		if err != nil {
			return edgeList{}, err
		}
		networks = append(networks, own.network)
	}
	return edgeList{network: agents.Apart(groups, networks)}, nil
}

func readNetwork(s section) (edgeList, error) {
	settings := s.point.Population.Network
	err := errors.Join(
		s.oneOf("ring", "lattice", "small_world", "edges"),
		s.onlyWith([]string{"edges"}, layoutKeys...),
	)
	if err != nil {
		return edgeList{}, err
	}
	if settings.Edges != "" {
		return once(s, []any{settings, s.point.Population.Size}, readEdges)
	}
	shape, err := readShape(s)
	return edgeList{network: shape}, err
}

func readShape(s section) (agents.Network, error) {
	network := s.point.Population.Network
	switch {
	case network.Ring != nil:
		degree := network.Ring.Degree
		return agents.Ring(degree), checkDegree(s, "ring.degree", degree)
	case network.SmallWorld != nil:
		degree := network.SmallWorld.Degree
		return agents.SmallWorld(degree, network.SmallWorld.Rewire), checkDegree(s, "small_world.degree", degree)
	}
	return readLattice(s, network.Lattice.Width)
}

func checkDegree(s section, key string, degree int) error {
	size := s.point.Population.Size
	if degree >= size {
		return s.blame(key, "%d neighbours need more than %d agents", degree, size)
	}
	if degree*size > maxTies {
		return s.blame(key, "times population.size, it is past the limit of %d", maxTies)
	}
	return nil
}

func readLattice(s section, givenWidth *int) (agents.Network, error) {
	size := s.point.Population.Size
	width := learners.ValueOr(givenWidth, int(math.Sqrt(float64(size))))
	if givenWidth == nil && width*width != size {
		return nil, s.blame("lattice", "%d agents do not make a square; give a width", size)
	}
	if size%width != 0 || min(width, size/width) < 3 {
		return nil, s.blame("lattice", "%d agents do not fill at least 3 rows of %d", size, max(3, width))
	}
	return agents.Lattice(width), nil
}

// An edgeList is a network. Only one from a file has names, and ties unless they all weigh the same.
type edgeList struct {
	network agents.Network
	ties    []*agents.Ties
	names   []string
}

func readEdges(s section) (edgeList, error) {
	settings := s.point.Population.Network
	file, err := s.dataFile("edges", settings.Edges)
	if err != nil {
		return edgeList{}, err
	}
	read, err := datafile.ReadNetwork(file, settings.Options())
	if err != nil {
		return edgeList{}, err
	}
	if err := s.checkOptions(settings.Options(), []*datafile.Table{read.Table}); err != nil {
		return edgeList{}, err
	}
	size := s.point.Population.Size
	if len(read.Names) != size {
		return edgeList{}, s.blame("edges", "%s names %d agents, but population.size is %d%s",
			file.Name, len(read.Names), size, headerAdvice(read))
	}
	s.used[s.below("edges").key] = record.Hash([]any{read.Names, read.Ties})
	describeEdges(s, read)

	graph := simple.NewWeightedUndirectedGraph(0, 0)
	for place := range size {
		graph.AddNode(simple.Node(place))
	}
	for _, tie := range read.Ties {
		graph.SetWeightedEdge(simple.WeightedEdge{F: simple.Node(tie.A), T: simple.Node(tie.B), W: tie.Weight})
	}
	edges := edgeList{network: agents.Fixed(graph), names: read.Names}
	if slices.ContainsFunc(read.Ties, func(tie datafile.Tie) bool { return tie.Weight != read.Ties[0].Weight }) {
		edges.ties = agents.WeighTies(graph)
	}
	return edges, nil
}

func headerAdvice(read *datafile.Network) string {
	if read.Table.Header != nil {
		return ""
	}
	return "; if its first line is a header, set header: true"
}

func describeEdges(s section, read *datafile.Network) {
	ties := english.Plural(len(read.Ties), "tie", "")
	if read.Table.Has(datafile.Weight) {
		ties = english.Plural(len(read.Ties), "weighted tie", "")
	}
	first := fmt.Sprintf("%.60q", read.Names[0])
	if len(read.Ties) > 0 {
		first = fmt.Sprintf("%.60q with %.60q", read.Names[read.Ties[0].A], read.Names[read.Ties[0].B])
	}
	contents := english.Plural(len(read.Names), "agent", "") + " and " + ties
	s.describe(scenario.Files{s.point.Population.Network.Edges}, []*datafile.Table{read.Table}, contents, first)
}
