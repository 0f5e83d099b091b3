package export

import (
	"context"
	"slices"

	"patois/agents/measure"
	"patois/core/plan"
	"patois/core/results"
)

// languages has, for each living agent, a row for each item of the set that it produces, or else for each
// meaning of the space, or else for each of a sample of utterances.
type languages struct {
	request
	// marksCompared adds a column, as some space is too large for all its meanings to be compared.
	marksCompared bool
}

func newLanguages(r request) table {
	large := func(e *plan.Experiment) bool { return len(e.Rules.Space) > measure.ComparedMeanings }
	return languages{r, slices.ContainsFunc(r.experiments, large)}
}

func (t languages) fields() []results.Field {
	fields := []results.Field{text("meaning"), text("form")}
	if t.marksCompared {
		fields = append(fields, whole("compared"))
	}
	return fields
}

func (t languages) due(s *series) func(int) bool {
	t.noteSample(s.experiment)
	return always
}

func (t languages) write(ctx context.Context, g generation) error {
	meter := g.experiment.Meter
	size := max(len(g.Space), meter.Samples)
	if g.ProducesSets() {
		size = g.Sentences
	}
	for some := range meter.Divide(g.Block, g.chosen(false), size) {
		said, err := some.Languages(ctx)
		if err != nil {
			return err
		}
		for i, agent := range some.Living() {
			compared := some.Compared(agent)
			for meaning, u := range said[i] {
				row := g.row(agent.RunIndex, agent.Place)
				row.text(string(u.Meaning))
				row.text(string(u.Form))
				if t.marksCompared {
					_, found := slices.BinarySearch(compared, uint32(meaning))
					row.flag(found && g.Forms == 0)
				}
				row.end()
			}
		}
	}
	return nil
}
