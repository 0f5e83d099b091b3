package export

import (
	"context"
	"fmt"
	"math"
	"slices"

	"patois/agents"
	"patois/core/plan"
	"patois/core/record"
	"patois/core/results"
	"patois/learners"
)

const (
	// longestGrammar bounds a description, in bytes. It is what a spreadsheet's cell holds.
	longestGrammar = 32_767
	// agentsAtOnce bounds those whose facts are held, and describedAtOnce those whose descriptions are.
	agentsAtOnce    = 1 << 14
	describedAtOnce = 1 << 9
)

// agentsTable has a row for each living agent.
type agentsTable struct {
	request
	// measures names those of all the learners, each once, in the order of their columns.
	measures []string
	// genes has a field for each inherited setting, each name once.
	genes []results.Field
}

func newAgents(r request) table {
	t := agentsTable{request: r}
	for _, e := range r.experiments {
		for _, kind := range e.Residents() {
			t.measures = append(t.measures, kind.Measures...)
		}
		for _, gene := range e.Genes {
			t.addGene(gene)
		}
	}
	t.measures, _ = learners.Distinct(t.measures)
	return t
}

func (t *agentsTable) addGene(gene record.Gene) {
	at := slices.IndexFunc(t.genes, func(field results.Field) bool { return field.Name == gene.Name })
	if at < 0 {
		at = len(t.genes)
		t.genes = append(t.genes, results.Field{Name: gene.Name})
	}
	t.genes[at].Type = max(t.genes[at].Type, results.TypeOf(gene.Values))
}

func (t agentsTable) fields() []results.Field {
	fields := []results.Field{text("grammar"), whole("parent"), text("kind"), text("group"), number("payoff")}
	for _, gene := range t.genes {
		fields = t.appendField(fields, gene, "evolve.")
	}
	for _, name := range t.measures {
		fields = t.appendField(fields, number(name), "measure.")
	}
	return append(fields[1:], fields[0]) // grammar comes last, but no measure may take its name
}

func (agentsTable) due(*series) func(int) bool { return always }

// A member is the agent in a place of the run with that index.
type member struct{ run, place int }

func (t agentsTable) write(ctx context.Context, g generation) error {
	from, to := 0, g.Size
	if g.place != nil {
		from = *g.place
		to = max(from, min(from+1, g.Size))
	}
	atOnce := agentsAtOnce
	if slices.ContainsFunc(g.experiment.Residents(), isDescribed) {
		atOnce = describedAtOnce
	}
	members := make([]member, 0, min(atOnce, len(g.Runs)*(to-from)))
	for run := range g.Runs {
		for place := from; place < to; place++ {
			members = append(members, member{run, place})
			if len(members) < atOnce {
				continue
			}
			if err := t.writeMembers(ctx, g, members); err != nil {
				return err
			}
			members = members[:0]
		}
	}
	return t.writeMembers(ctx, g, members)
}

// isDescribed reports whether a kind's grammar is given by its description, for want of a name.
func isDescribed(kind plan.Kind) bool { return !kind.Can(learners.Name) && kind.Can(learners.Describe) }

func (t agentsTable) writeMembers(ctx context.Context, g generation, members []member) error {
	slotsByKind := make([][]learners.Slot, len(g.experiment.Kinds))
	for _, m := range members {
		slot := g.Runs[m.run].Agents[m.place]
		slotsByKind[g.KindOf(slot)] = append(slotsByKind[g.KindOf(slot)], slot)
	}
	byKind := make([]kindFacts, len(slotsByKind))
	for kind, slots := range slotsByKind {
		var err error
		byKind[kind], err = t.ask(ctx, g, kind, slots)
		if err != nil {
			return err
		}
	}
	for _, m := range members {
		run := g.Runs[m.run]
		facts := &byKind[g.KindOf(run.Agents[m.place])]
		row := g.row(m.run, m.place)
		row.number(parentOf(run, m.place))
		row.text(facts.name)
		row.text(textAt(g.experiment.Groups, g.GroupOf(m.place)))
		row.number(payoffOf(g.Block, run, m.place))
		for _, gene := range t.genes {
			row.text(inheritedBy(g, run, m.place, gene.Name))
		}
		for _, values := range facts.measures {
			row.number(numberAt(values, facts.written))
		}
		row.text(textAt(facts.grammars, facts.written))
		row.end()
		facts.written++
	}
	return nil
}

// kindFacts are what some agents of one kind say of themselves.
type kindFacts struct {
	name string
	// measures has the agents' values in each of the table's columns, and nil for another kind's.
	measures [][]float64
	// grammars is nil if the kind neither names nor describes them.
	grammars []string
	// written counts the agents that have their row.
	written int
}

// ask returns the facts of the speakers in some slots, which are of one kind.
func (t agentsTable) ask(ctx context.Context, g generation, index int, slots []learners.Slot) (kindFacts, error) {
	facts := kindFacts{name: g.kindName(index), measures: make([][]float64, len(t.measures))}
	if len(slots) == 0 {
		return facts, nil
	}
	kind := g.experiment.Kinds[index]
	asked := learners.MeasureFacts(kind.Measures...)
	if kind.Can(learners.Name) {
		asked = append(asked, learners.Fact{Ability: learners.Name})
	}
	values, err := g.Pool.Inspect(ctx, slots, asked...)
	if err != nil {
		return facts, err
	}
	for i, fact := range asked {
		if fact.Ability == learners.Name {
			facts.grammars = values[i].AllTexts()
		} else {
			facts.measures[slices.Index(t.measures, fact.Measure)] = values[i].NumberOf
		}
	}
	if isDescribed(kind) {
		facts.grammars, err = t.describe(ctx, g.Block, slots, facts.name)
	}
	return facts, err
}

// describe returns the description of each speaker of the named kind, or nothing for one that is too long.
func (t agentsTable) describe(
	ctx context.Context, block *agents.Block, slots []learners.Slot, name string,
) ([]string, error) {
	var descriptions []string
	for description, err := range block.Descriptions(ctx, slots) {
		if err != nil {
			return nil, err
		}
		if len(description) > longestGrammar {
			t.notify(fmt.Sprintf("Some grammars of %s are too long for a cell, and are left empty. "+
				"patois inspect --all shows one.", name))
			description = ""
		}
		descriptions = append(descriptions, description)
	}
	return descriptions, nil
}

// parentOf returns the place of an agent's parent, or NaN unless it was born of one in this generation.
func parentOf(run *agents.Run, place int) float64 {
	birth, newborn := place, true
	if len(run.Newborn) < len(run.Agents) {
		birth, newborn = slices.BinarySearch(run.Newborn, uint32(place))
	}
	if !newborn || run.Parents == nil {
		return math.NaN()
	}
	return float64(run.Parents[birth])
}

// inheritedBy returns an agent's value of the setting with some name, or nothing if that does not concern it.
func inheritedBy(g generation, run *agents.Run, place int, name string) string {
	for i, gene := range g.experiment.Genes {
		if gene.Name == name && g.Block.Genes[i].Kinds[g.KindOf(run.Agents[place])] {
			return gene.Values[run.Positions[i][place]]
		}
	}
	return ""
}

// payoffOf is NaN in a population that does not converse.
func payoffOf(block *agents.Block, run *agents.Run, place int) float64 {
	if !block.Converses() {
		return math.NaN()
	}
	return run.Payoff(place)
}
