package scenario

import (
	"maps"
	"slices"
)

const (
	maxGroups = 100
	maxAgents = 10_000_000
)

// A GroupPoint is a group as if it were a whole population: its size, its founders and its mix stand at
// the keys where those of a population do.
type GroupPoint struct {
	Name string
	Point
	// OwnFounders says that they are not the scenario's.
	OwnFounders bool
}

// Parts returns the point's groups or, without any, the point itself as one with no name.
func (p Point) Parts() []GroupPoint {
	if p.Groups == nil {
		return []GroupPoint{{Point: p}}
	}
	return p.Groups
}

// readGroups returns those of a point, and makes its size their sum.
func (s *Scenario) readGroups(point *Point) ([]GroupPoint, error) {
	population := point.Population
	if population.Contact > 0 && len(population.Groups) < 2 {
		return nil, point.Blame("population.contact", "it needs two population.groups or more")
	}
	if len(population.Groups) == 0 {
		return nil, nil
	}
	if len(population.Groups) > maxGroups {
		return nil, point.Blame("population.groups", "past the limit of %d groups", maxGroups)
	}
	var groups []GroupPoint
	total := 0
	for _, name := range slices.Sorted(maps.Keys(population.Groups)) {
		group, err := s.readGroup(*point, name)
		if err != nil {
			return nil, err
		}
		groups = append(groups, group)
		total += group.Population.Size
	}
	if total > maxAgents {
		return nil, point.Blame("population.groups", "together they are past the limit of %d agents", maxAgents)
	}
	if population.Size != total && point.Text("population.size") != "" {
		return nil, point.Blame("population.size", "the groups have %d agents; set their sizes, and not this", total)
	}
	point.Population.Size = total
	return groups, nil
}

func (s *Scenario) readGroup(point Point, name string) (GroupPoint, error) {
	given := point.root.at([]string{"population", "groups", name})
	population := point.root.child("population").without(func(key string) bool { return key == "groups" })
	root := point.root.with([]string{"population"}, population.with([]string{"size"}, given.child("size")))
	mix := given.child("mix")
	if mix != nil {
		root = root.with([]string{"population", "mix"}, mix)
	}
	founders := given.child("founders")
	if founders != nil {
		root = root.with([]string{"founders"}, founders)
	}
	whole, err := s.changedPoint(point, root)
	return GroupPoint{Name: name, Point: whole, OwnFounders: founders != nil}, err
}
