package agents

import (
	"slices"

	"patois/learners"
)

// This file decides which places a generation fills and, where kinds are fixed, with which kinds.

// resized reports whether any group has another size than in the last generation.
func (b *Block) resized() bool { return !slices.Equal(b.division.starts, b.eldersDivision.starts) }

// resize moves the elders to their places in this generation. A new place gets a slot that is not in use.
func (b *Block) resize(run *Run) {
	if !b.resized() {
		return
	}
	run.Agents = make([]learners.Slot, b.Size)
	for gene := range run.Positions {
		run.Positions[gene] = make([]uint16, b.Size)
	}
	for place := range run.Agents {
		former, existed := b.FormerPlace(place)
		if !existed {
			run.Agents[place] = b.firstSlot(run, place, 0)
			continue
		}
		run.Agents[place] = run.Elders[former]
		for gene := range run.Positions {
			run.Positions[gene][place] = run.eldersPositions[gene][former]
		}
	}
}

// chooseNewborn picks the places whose agents are replaced, and adds any that are new.
func (b *Block) chooseNewborn(run *Run) {
	seed := run.Seeds(b.Generation, forDeaths).Of(0)
	switch {
	case b.resized():
		var old, added []uint32
		for place := range b.Size {
			_, existed := b.FormerPlace(place)
			if existed {
				old = append(old, uint32(place))
			} else {
				added = append(added, uint32(place))
			}
		}
		run.Newborn = learners.AppendPicked(added, old, Choose(b.Replace, len(old), seed))
		slices.Sort(run.Newborn)
	case b.Replace < b.Size || len(run.Newborn) != b.Size:
		run.Newborn = Choose(b.Replace, b.Size, seed)
	}
	run.Parents = slices.Grow(run.Parents[:0], len(run.Newborn))[:len(run.Newborn)]
}

// dealKinds gives each newborn a slot, so that each group comes as near as it can to its number of each kind.
// A child is of the kind of the agent that it replaces, unless that would make too many of those.
func (b *Block) dealKinds(run *Run) {
	var lacking [][]int
	for _, group := range b.groups() {
		lacking = append(lacking, slices.Clone(group.Kinds))
	}
	for place, slot := range run.Agents {
		lacking[b.GroupOf(place)][b.KindOf(slot)]--
	}
	for _, place := range run.Newborn {
		lacking[b.GroupOf(int(place))][b.KindOf(run.Agents[place])]++
	}
	deal := func(place, kind int) {
		lacking[b.GroupOf(place)][kind]--
		run.Agents[place] = b.layout.nextSlot(run.Agents[place], kind)
	}
	var undealt []int
	for _, number := range run.stream(b.Generation, forPlaces, 0).Rand().Perm(len(run.Newborn)) {
		place := int(run.Newborn[number])
		kind := b.KindOf(run.Agents[place])
		_, existed := b.FormerPlace(place)
		if existed && lacking[b.GroupOf(place)][kind] > 0 {
			deal(place, kind)
		} else {
			undealt = append(undealt, place)
		}
	}
	for _, place := range undealt {
		inGroup := lacking[b.GroupOf(place)]
		deal(place, slices.Index(inGroup, slices.Max(inGroup)))
	}
}
