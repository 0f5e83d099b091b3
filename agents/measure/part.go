package measure

import (
	"slices"

	"patois/agents"
	"patois/core/record"
	"patois/learners"
)

// This file divides a population into the parts that are measured on their own. It defines no measure itself.

// A part is the agents of one group or of one kind, or all of them.
type part struct{ group, kind int }

const (
	anyGroup = -1
	anyKind  = -1
)

var wholePopulation = part{anyGroup, anyKind}

// listParts returns the whole population, each group and, in a mix whose shares are fixed, each kind.
func (m *Meter) listParts() []part {
	parts := []part{wholePopulation}
	for group := range m.rules.Groups {
		parts = append(parts, part{group, anyKind})
	}
	if m.rules.Ever(func(period *agents.Period) bool { return period.FixedKinds }) {
		for _, kind := range m.mixed() {
			parts = append(parts, part{anyGroup, kind})
		}
	}
	return parts
}

// columnOfPart returns a column of the whole population as that of a part.
func (m *Meter) columnOfPart(column record.Column, p part) record.Column {
	if p == wholePopulation {
		return column
	}
	if p.group != anyGroup {
		column.Group = m.rules.Groups[p.group].Name
	} else {
		column.Kind = m.Kinds[p.kind].Label
	}
	column.Name += "." + column.Group + column.Kind
	column.Definition = record.Hash([]any{column.Definition, p.group, p.kind})
	return column
}

// keep returns those of some places that are in the part.
func (p part) keep(block *agents.Block, run *agents.Run, places []uint32) []uint32 {
	if p == wholePopulation {
		return places
	}
	if p.group != anyGroup {
		from, to := block.PlacesOf(p.group)
		start, _ := slices.BinarySearch(places, uint32(from))
		end, _ := slices.BinarySearch(places, uint32(to))
		return places[start:end]
	}
	otherKind := func(place uint32) bool { return block.KindOf(run.Agents[place]) != p.kind }
	return slices.DeleteFunc(slices.Clone(places), otherKind)
}

// places returns those of all the part's agents, in order.
func (p part) places(block *agents.Block, run *agents.Run) []uint32 {
	from, to := 0, block.Size
	if p.group != anyGroup {
		from, to = block.PlacesOf(p.group)
	}
	places := make([]uint32, 0, to-from)
	for place := from; place < to; place++ {
		places = append(places, uint32(place))
	}
	return p.keep(block, run, places)
}

// slots returns those of all the part's agents, which are not to be changed.
func (p part) slots(block *agents.Block, run *agents.Run) []learners.Slot {
	if p == wholePopulation {
		return run.Agents
	}
	return learners.AppendPicked(nil, run.Agents, p.places(block, run))
}
