package inspect

import (
	"cmp"
	"fmt"

	"patois/core/plan"
	"patois/core/record"
	"patois/core/replay"
	"patois/core/results"
	"patois/learners"
)

const maxAncestors = 1_000_000

// A Query picks an agent of a results folder, and says how much to show of it.
type Query struct {
	// Of all that the filter allows, the last generation is taken, and the first of everything else.
	replay.Filter
	// Ancestors is the most ancestors to show, and Steps asks how the agent learned.
	Ancestors int
	Steps     bool
}

// A Target is a query that has been checked against its run, and is ready to replay.
type Target struct {
	query      Query
	title      string
	experiment *plan.Experiment

	replicate, generation, place int
	// stored is the run's row for that generation, if it has one. The replay has to give it again.
	stored []float64
}

// Target checks the query against a condition of a folder. e is that condition's experiment, planned again.
func (q Query) Target(folder *results.Folder, c record.Condition, e *plan.Experiment) (Target, error) {
	place, err := q.Place(e.Rules)
	if err != nil {
		return Target{}, err
	}
	t := Target{
		query:      q,
		experiment: e,
		replicate:  learners.ValueOr(q.Replicate, 0),
		generation: learners.ValueOr(q.Generation, c.Generations),
		place:      learners.ValueOr(place, 0),
	}
	err = cmp.Or(
		q.CheckNumbers(folder.Replicates, c.Generations),
		replay.CheckRange("--ancestors", &q.Ancestors, maxAncestors),
	)
	if err != nil {
		return t, err
	}
	size := e.Rules.PeriodOf(t.generation).Size
	if t.place >= size {
		return t, fmt.Errorf("--agent must be from 0 to %d in generation %d", size-1, t.generation)
	}
	t.title = fmt.Sprintf("%s, replicate %d, generation %d, agent %d",
		folder.Title(c), t.replicate, t.generation, t.place)
	if t.place < len(e.Rules.Names) {
		t.title += ", named " + e.Rules.Names[t.place]
	}
	if len(e.Kinds) == 1 { // the same learner under two names has one experiment, with the first name
		e.Kinds[0].Label = c.Learner
	}
	t.stored, err = replay.StoredRow(folder, c, t.replicate, t.generation)
	return t, err
}

// runTo returns the target's run, up to a generation.
func (t Target) runTo(last int) replay.Runs {
	return replay.Runs{Experiment: t.experiment, Replicates: []int{t.replicate}, Last: last}
}
