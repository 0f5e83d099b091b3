package plan

import (
	"context"
	"maps"
	"slices"

	"patois/core/record"
	"patois/core/scenario"
	"patois/learners"
)

// addMutants gives an experiment the files that any value of a gene names. The gene's kind keeps only the
// abilities that it has with every value that can occur.
func (p *planner) addMutants(
	ctx context.Context, shared *sharedSettings, e *Experiment, gene scenario.Gene, files fileHashes,
) error {
	if !gene.IsParam() {
		return nil
	}
	kind := &e.Kinds[e.kindOf(gene.Learner)]
	mutants, err := p.openMutants(ctx, shared, *kind, gene)
	if err != nil {
		return err
	}
	for _, mutant := range mutants {
		maps.Copy(e.heredity.files, mutant.Setup.Files)
		maps.Copy(files, mutant.files)
	}
	if gene.Mutation == 0 {
		return nil
	}
	for position, mutant := range mutants {
		kind.Info = kind.Without(mutant.Lacks...)
		kind.Candidates, _ = learners.Distinct(slices.Concat(kind.Candidates, mutant.Candidates))
		if isTried(gene, position) {
			kind.Mutants = append(kind.Mutants, mutant.Setup)
		}
	}
	return checkUpdatesAlike(shared.point, gene, mutants)
}

// openMutants returns a kind with each value of a gene, opened once to see that it can be.
func (p *planner) openMutants(
	ctx context.Context, shared *sharedSettings, kind Kind, gene scenario.Gene,
) ([]Kind, error) {
	id := record.Hash([]any{kind.ID, kind.Setup.Params, shared.founders.id, gene.Key, gene.Values})
	mutants, known := p.mutants[id]
	if known {
		return mutants, nil
	}
	for position := range gene.Values {
		mutant, err := p.openMutant(ctx, shared, []scenario.Gene{gene}, []int{position})
		if err != nil {
			return nil, err
		}
		mutants = append(mutants, mutant)
	}
	p.mutants[id] = mutants
	return mutants, nil
}

// openPairs sees that a learner opens wherever two of its parameters that mutate are both at an end of their values.
func (p *planner) openPairs(ctx context.Context, shared *sharedSettings, genes []scenario.Gene) error {
	isFixed := func(gene scenario.Gene) bool { return !gene.IsParam() || gene.Mutation == 0 }
	genes = slices.DeleteFunc(slices.Clone(genes), isFixed)
	for i, a := range genes {
		for _, b := range genes[:i] {
			if a.Learner != b.Learner {
				continue
			}
			lastA, lastB := len(a.Values)-1, len(b.Values)-1
			for _, positions := range [][]int{{0, 0}, {0, lastB}, {lastA, 0}, {lastA, lastB}} {
				_, err := p.openMutant(ctx, shared, []scenario.Gene{a, b}, positions)
				if err != nil {
					return err
				}
			}
		}
	}
	return nil
}

// openMutant returns the kind of some genes' learner, with the value in a position of each.
func (p *planner) openMutant(
	ctx context.Context, shared *sharedSettings, genes []scenario.Gene, positions []int,
) (Kind, error) {
	point, err := p.Inheriting(shared.point, genes, positions)
	if err != nil {
		return Kind{}, err
	}
	return p.openKind(ctx, shared, point, genes[0].Learner, nil) // no founder is a mutant
}

// isTried reports whether a plugin is tried with the value in a position. Of many numbers, only the ends are.
func isTried(gene scenario.Gene, position int) bool {
	const many = 10
	isEnd := position == 0 || position == len(gene.Values)-1
	return position != gene.Start && (isEnd || len(gene.Numbers) <= many)
}

// checkUpdatesAlike refuses a gene that would decide whether an agent learns while it talks.
func checkUpdatesAlike(point scenario.Point, gene scenario.Gene, mutants []Kind) error {
	asksToUpdate := func(period scenario.Change) bool { return period.Population.LearnWhileTalking }
	updates := mutants[gene.Start].Can(learners.Update)
	unlike := slices.IndexFunc(mutants, func(mutant Kind) bool { return mutant.Can(learners.Update) != updates })
	if unlike < 0 || !slices.ContainsFunc(point.Periods(), asksToUpdate) {
		return nil
	}
	return point.Blame("evolve."+gene.Name+".values",
		"whether it learns while it talks differs between %s and %s, and that cannot be inherited; mix two learners",
		gene.Values[gene.Start], gene.Values[unlike])
}
