package agents

import (
	"context"
	"slices"

	"patois/learners"
	"patois/learners/random"
)

// A Gene is a setting that a child inherits, as a position in a list of values.
type Gene struct {
	// Purpose is that of its mutations.
	Purpose Purpose
	// Values is the length of the list, and Start the founders' position.
	Values, Start int
	// Mutation is the chance that a child's position is one step from its parent's, if the list allows.
	Mutation float64
	// Costs, if set, has the share of its fitness that each position takes from an agent.
	Costs []float64
	// Kinds says of each kind whether the gene concerns it. Agents of the others only pass it on.
	Kinds []bool
	// Sentences has the values, if they are the number that a child hears. Otherwise they are a parameter's.
	Sentences []int
}

// foundGenes gives every agent of a run the founders' positions.
func (b *Block) foundGenes(run *Run) {
	for i, gene := range b.Genes {
		run.Positions[i] = slices.Repeat([]uint16{uint16(gene.Start)}, b.Size)
	}
}

// inheritGenes gives each newborn of a span its parent's positions, with their mutations.
func (b *Block) inheritGenes(s span) {
	for i, gene := range b.Genes {
		seeds := s.Seeds(b.Generation, gene.Purpose)
		for birth := s.from; birth < s.to; birth++ {
			place := int(s.Newborn[birth])
			position := int(s.eldersPositions[i][s.Parents[birth]])
			draw := random.New(seeds.Of(place)).Float64()
			switch {
			case draw < gene.Mutation/2:
				position = max(position-1, 0)
			case draw < gene.Mutation:
				position = min(position+1, gene.Values-1)
			}
			s.Positions[i][place] = uint16(position)
		}
	}
}

// leftAfterCosts returns the share of its fitness that the genes of the elder in a place leave it.
func (b *Block) leftAfterCosts(run *Run, place int) float64 {
	left := 1.0
	for i := range b.Genes {
		gene := &b.Genes[i]
		if gene.Costs != nil && gene.Kinds[b.KindOf(run.Elders[place])] {
			left *= 1 - gene.Costs[run.eldersPositions[i][place]]
		}
	}
	return left
}

// sentencesOf returns the number that the child in a place hears.
func (b *Block) sentencesOf(run *Run, place int) int {
	kind := b.KindOf(run.Agents[place])
	for i := range b.Genes {
		gene := &b.Genes[i]
		if gene.Sentences != nil && gene.Kinds[kind] {
			return gene.Sentences[run.Positions[i][place]]
		}
	}
	return b.SentencesFor(kind)
}

// Genotype returns the position of each gene of the agent in a place.
func (r *Run) Genotype(place int) []int {
	genotype := make([]int, len(r.Positions))
	for gene, positions := range r.Positions {
		genotype[gene] = int(positions[place])
	}
	return genotype
}

// setsParam reports whether a gene is a parameter of some kind.
func (g *Gene) setsParam(kind int) bool { return g.Sentences == nil && g.Kinds[kind] }

// InheritsParams reports whether any gene is a parameter of some kind.
func (r *Rules) InheritsParams(kind int) bool {
	return slices.ContainsFunc(r.Genes, func(gene Gene) bool { return gene.setsParam(kind) })
}

// paramsKey numbers the combinations of the parameters that an agent can inherit. The founders' is 0.
func (b *Block) paramsKey(run *Run, place int) int {
	kind := b.KindOf(run.Agents[place])
	key := 0
	for i := range b.Genes {
		gene := &b.Genes[i]
		if gene.setsParam(kind) {
			key = key*gene.Values + int(run.Positions[i][place]) - gene.Start
		}
	}
	return key
}

// assignLearners tells the pools which learner is to fill the slot of each of some places. A pool opens
// a learner for a combination of parameters when that first occurs in it.
func (b *Block) assignLearners(ctx context.Context, placesOf func(*Run) []uint32) error {
	if b.Genes == nil {
		return nil
	}
	assignments := make([]learners.Assignment, len(b.pools))
	for _, run := range b.Runs {
		for _, place := range placesOf(run) {
			pool, slot := b.layout.locate(run.Agents[place])
			number, err := b.learnerFor(run, int(place), pool, &assignments[pool])
			if err != nil {
				return err
			}
			assignments[pool].Slots = append(assignments[pool].Slots, slot)
			assignments[pool].Learners = append(assignments[pool].Learners, number)
		}
	}
	for pool, assignment := range assignments {
		if len(b.learnerNumbers[pool]) == 1 { // it has only the founders' learner
			continue
		}
		if err := b.pools[pool].Assign(ctx, assignment); err != nil {
			return err
		}
	}
	return nil
}

// learnerFor returns the number, in its pool, of the learner of the agent in a place. If the pool lacks
// that learner, the assignment adds it.
func (b *Block) learnerFor(run *Run, place, pool int, assignment *learners.Assignment) (uint32, error) {
	numbers := b.learnerNumbers[pool]
	key := b.paramsKey(run, place)
	number, opened := numbers[key]
	if opened {
		return number, nil
	}
	setup, err := b.SetupOf(b.KindOf(run.Agents[place]), run.Genotype(place))
	assignment.Added = append(assignment.Added, setup)
	number = uint32(len(numbers))
	numbers[key] = number
	return number, err
}
