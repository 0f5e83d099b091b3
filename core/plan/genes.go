package plan

import (
	"context"
	"errors"
	"maps"
	"slices"
	"strconv"
	"strings"

	"patois/agents"
	"patois/core/record"
	"patois/core/scenario"
	"patois/learners"
)

// A geneIdentity is an inherited setting as an identity holds it, without its name or its learner's.
type geneIdentity struct {
	Setting  string    `json:"setting"`
	Values   []string  `json:"values"`
	Start    int       `json:"start"`
	Mutation float64   `json:"mutation"`
	Costs    []float64 `json:"costs,omitempty"`
}

// A heredity is the genes of a point that concern one population, with the means to open their learners.
type heredity struct {
	scenario *scenario.Scenario
	point    scenario.Point
	genes    []scenario.Gene
	// files has the contents of each file that any of their values names.
	files map[string][]byte
}

// SetupOf returns that of the learner of some kind whose genes have some positions.
func (e *Experiment) SetupOf(kind int, genotype []int) (learners.Setup, error) {
	h := e.heredity
	label := e.Kinds[kind].Label
	setup := e.Kinds[kind].Setup
	if !e.Rules.InheritsParams(kind) {
		return setup, nil
	}
	point, err := h.scenario.Inheriting(h.point, h.genes, genotype)
	if err != nil {
		return setup, err
	}
	setup.Params = record.MustMarshal(point.Learners[label].Params)
	setup.Files = map[string][]byte{}
	for _, file := range h.scenario.Files(point, label) {
		setup.Files[file.Name] = h.files[file.Name]
	}
	return setup, nil
}

// checkGenes refuses an inherited setting that concerns no learner.
func (p *planner) checkGenes() error {
	evolving := map[string]bool{}
	for _, c := range p.Conditions {
		for _, gene := range c.Genes {
			evolving[gene.Name] = true
		}
	}
	var faults []error
	for _, gene := range p.Points[0].Genes {
		if !evolving[gene.Name] {
			faults = append(faults, p.Points[0].Blame("evolve."+gene.Name,
				"it concerns no agent: a learner with its own sentences, "+
					"or one that the mix leaves out, does not inherit it"))
		}
	}
	return errors.Join(faults...)
}

// addGenes gives an experiment that has its kinds the genes that concern any of its residents. Their order
// depends neither on their names nor on the file's order.
func (p *planner) addGenes(
	ctx context.Context, shared *sharedSettings, e *Experiment, files fileHashes,
) ([]geneIdentity, error) {
	point := shared.point
	e.heredity = heredity{scenario: p.Scenario, point: point, files: map[string][]byte{}}
	bySetting := map[string]scenario.Gene{}
	for _, gene := range point.Genes {
		if slices.Contains(concernedKinds(point, e, gene), true) {
			bySetting[settingOf(e, gene)] = gene
		}
	}
	var identities []geneIdentity
	for _, setting := range slices.Sorted(maps.Keys(bySetting)) {
		gene := bySetting[setting]
		if err := p.addMutants(ctx, shared, e, gene, files); err != nil {
			return nil, err
		}
		e.heredity.genes = append(e.heredity.genes, gene)
		e.Rules.Genes = append(e.Rules.Genes, ruleOf(gene, setting, concernedKinds(point, e, gene)))
		e.Genes = append(e.Genes, record.Gene{Name: gene.Name, Key: gene.Key, Values: gene.Values, Start: gene.Start})
		identities = append(identities, geneIdentity{setting, gene.Values, gene.Start, gene.Mutation, gene.Costs})
	}
	return identities, p.openPairs(ctx, shared, e.heredity.genes)
}

// concernedKinds says of each kind whether a gene decides anything of it. A learner's own number of
// sentences takes the place of transmission.sentences.
func concernedKinds(point scenario.Point, e *Experiment, gene scenario.Gene) []bool {
	concerned := make([]bool, len(e.Kinds))
	for i, kind := range e.Residents() {
		hasOwnSentences := point.Learners[kind.Label].Sentences != nil
		concerned[i] = gene.Learner == kind.Label || gene.Learner == "" && !hasOwnSentences
	}
	return concerned
}

// settingOf returns a gene's key, with the number of its learner's kind in place of the name.
func settingOf(e *Experiment, gene scenario.Gene) string {
	kind := strconv.Itoa(e.kindOf(gene.Learner))
	return strings.Replace(gene.Key, "learners."+gene.Learner+".", "kinds."+kind+".", 1)
}

// kindOf returns the number of the kind with some label, or -1.
func (e *Experiment) kindOf(label string) int {
	return slices.IndexFunc(e.Kinds, func(kind Kind) bool { return kind.Label == label })
}

func ruleOf(gene scenario.Gene, setting string, kinds []bool) agents.Gene {
	rule := agents.Gene{
		Purpose:  agents.NewPurpose("mutating " + setting),
		Values:   len(gene.Values),
		Start:    gene.Start,
		Mutation: gene.Mutation,
		Costs:    gene.Costs,
		Kinds:    kinds,
	}
	if !gene.IsParam() {
		for _, number := range gene.Numbers {
			rule.Sentences = append(rule.Sentences, int(number))
		}
	}
	return rule
}
