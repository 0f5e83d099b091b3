package agents

import (
	"sort"

	"patois/learners/random"
)

// A Group is a part of a population, whose agents mostly talk to and learn from each other.
type Group struct {
	Name string
	Size int
	// Kinds is as in a [Period].
	Kinds []int
}

// groups returns the period's groups, or the whole population as one.
func (p *Period) groups() []Group {
	if p.Groups == nil {
		return []Group{{Size: p.Size, Kinds: p.Kinds}}
	}
	return p.Groups
}

// A division says which places each group has in one period.
type division struct {
	// starts has the first place of each group, and then the number of places.
	starts  []int
	contact float64
}

func (p *Period) divide() division {
	starts := []int{0}
	for i, group := range p.groups() {
		starts = append(starts, starts[i]+group.Size)
	}
	return division{starts, p.Contact}
}

func (d division) count() int { return len(d.starts) - 1 }

func (d division) size(group int) int { return d.starts[group+1] - d.starts[group] }

func (d division) groupOf(place int) int {
	if d.count() == 1 {
		return 0
	}
	return sort.SearchInts(d.starts, place+1) - 1
}

// drawOutsider returns the place of any agent that is not of a group.
func (d division) drawOutsider(group int, rng *random.Stream) int {
	place := rng.IntN(d.starts[d.count()] - d.size(group))
	if place >= d.starts[group] {
		place += d.size(group)
	}
	return place
}

// GroupOf returns the number of the group that a place is in. A population without groups is group 0.
func (b *Block) GroupOf(place int) int { return b.division.groupOf(place) }

// PlacesOf returns the first place of a group, and the one after its last.
func (b *Block) PlacesOf(group int) (from, to int) {
	return b.division.starts[group], b.division.starts[group+1]
}

// DrawOutsider returns the place of any agent that is not in the same group as a place.
func (b *Block) DrawOutsider(place int, rng *random.Stream) int {
	return b.division.drawOutsider(b.GroupOf(place), rng)
}

// FormerPlace returns the number that a place had in the last generation, unless its group has grown by it.
// A group grows and shrinks at its end.
func (b *Block) FormerPlace(place int) (former int, existed bool) {
	group := b.GroupOf(place)
	number := place - b.division.starts[group]
	return b.eldersDivision.starts[group] + number, number < b.eldersDivision.size(group)
}

// seatStarts returns, for each group and then for the end, the sum of the greatest sizes of the groups
// before it. A seat is to slots what a place is to agents, but keeps its number when groups change size.
func (r *Rules) seatStarts() []int {
	periods := r.Periods()
	starts := make([]int, len(r.groups())+1)
	for group := range r.groups() {
		most := 0
		for _, period := range periods {
			most = max(most, period.groups()[group].Size)
		}
		starts[group+1] = starts[group] + most
	}
	return starts
}
