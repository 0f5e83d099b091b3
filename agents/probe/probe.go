// Package probe tests what agents know about chosen items, and whether they could simply have
// heard the answers. docs/probes.md defines each score.
//
// A task is one file, with a type that implements [Task].
package probe

import (
	"context"
	"slices"
	"sync"

	"patois/agents/measure"
	"patois/core/record"
	"patois/learners"
	"patois/learners/language"
)

// A Task is one way of testing a speaker.
type Task interface {
	// Fits reports whether a learner can take the test.
	Fits(learner learners.Info) bool
	// Items returns the utterances that make up each item.
	Items() [][]*language.Utterance
	// Role names the part that the nth utterance plays in an item.
	Role(item, n int) string
	// scores declares the numbers that each item earns. The first concerns every item.
	scores() []score
	// occurs reports whether an item's utterance was among those heard.
	occurs(u *language.Utterance, in *measure.Input) bool
	// folded returns the task with the rare words of its items folded.
	folded(v language.Vocabulary) Task
	// examine tests one agent.
	examine(ctx context.Context, e examinee) (Marks, error)
}

// A score is a number from 0 to 1 that an item earns.
type score struct {
	name   string
	better record.Direction
}

// A Probe is a task with a name.
type Probe struct {
	Name string
	Task Task
	// ID is a hash of the task's settings and files.
	ID string
	// Generations lists when it is taken. Nil means whenever a row is recorded.
	Generations []int
	// Attributes are the further columns of its file, in the file's order.
	Attributes []Attribute
}

// An Attribute is a column of a probe's file that the task does not read, such as a construction.
type Attribute struct {
	Name string
	// Values has the cell of each of [Task.Items].
	Values []string
}

// Measure returns the probe as a measure of the newborn. Its columns are each score over all items,
// over the unseen ones and over those whose words are all known, and then three counts of items.
func (p Probe) Measure() measure.Measure {
	var columns record.Columns
	add := func(name string, column record.Column) {
		column.Name = p.Name + "." + name
		column.Probe = p.Name
		column.Generations = p.Generations
		columns = append(columns, column)
	}
	for _, subset := range subsets {
		for _, s := range p.Task.scores() {
			column := record.Column{Measure: s.name, Variant: subset.variant, Unit: record.Share, Better: s.better}
			add(s.name+subset.suffix, column)
		}
	}
	add("items", record.Column{Measure: "items", Unit: record.Items})
	add("seen", record.Column{Measure: "seen", Unit: record.Items})
	add("unknown_words", record.Column{Measure: "unknown_words", Unit: record.Items, Better: record.Lower})
	by := sync.OnceValue(func() []grouping { return groupings(p.Attributes) })
	take := func(ctx context.Context, s *measure.Survey) (measure.Values, error) {
		return p.take(ctx, s, len(columns), by())
	}
	return measure.Measure{
		Name: "probes." + p.Name, Columns: columns, Sampling: measure.AgentsOnly, Settings: p.ID,
		NeedsInput: true, Take: take,
	}
}

// TakenIn reports whether the probe is taken in a generation that has a row.
func (p Probe) TakenIn(generation int) bool {
	return record.Column{Generations: p.Generations}.TakenIn(generation)
}

// ScoreNames returns the name of each of an item's scores. The first is the main one.
func (p Probe) ScoreNames() []string {
	var names []string
	for _, s := range p.Task.scores() {
		names = append(names, s.name)
	}
	return names
}

// point returns the score of an item that is right or wrong.
func point(earned bool) float64 {
	if earned {
		return 1
	}
	return 0
}

// singly returns items of one utterance each.
func singly(utterances []*language.Utterance) [][]*language.Utterance {
	return slices.Collect(slices.Chunk(utterances, 1))
}
