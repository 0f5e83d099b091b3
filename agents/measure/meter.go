package measure

import (
	"fmt"
	"slices"

	"patois/agents"
	"patois/core/record"
	"patois/learners"
)

// A Kind is a learner that takes part in a run.
type Kind struct {
	// Label is its name in the scenario, and ID a hash of its plugin and parameters.
	Label, ID string
	learners.Info
	learners.Traits
	// BuiltIn is that of [learners.Card]. A built-in learner's own measures are always defined.
	BuiltIn bool
}

// Settings say what to measure, and how closely.
type Settings struct {
	// Wanted lists measures by name. Nil leaves it to each measure's [Showing].
	Wanted []string
	// Samples is the number of utterances behind each share, for each of at most Agents agents.
	Samples, Agents int
}

// A Meter measures the blocks of one population.
type Meter struct {
	Settings
	// Kinds go with the rules' Kinds. One that does not reside is there only to be taught.
	Kinds []Kind
	// Columns declares the values of a row.
	Columns record.Columns
	// Notices name each measure that stays empty, and why.
	Notices []string

	rules *agents.Rules
	// parts lists the whole population, and then each part of it that has columns of its own.
	parts    []part
	measures []placedMeasure
	// leastExtraPlaces is the number that a measure needs however few agents are sampled.
	leastExtraPlaces int
}

// A placedMeasure is a measure of one part of the population, with the number of its first column.
type placedMeasure struct {
	Measure
	part  part
	first int
}

// NewMeter returns a meter with the wanted measures, for a population whose kinds are those of rules.Kinds.
func NewMeter(settings Settings, rules *agents.Rules, kinds []Kind) *Meter {
	m := &Meter{Settings: settings, rules: rules, Kinds: kinds}
	m.Agents = min(m.Agents, rules.MostAgents())
	m.parts = m.listParts()
	for _, measure := range m.offered() {
		if m.wants(measure) {
			m.Add(measure)
		}
	}
	known := m.Names()
	for _, name := range slices.Sorted(slices.Values(m.Wanted)) {
		if !slices.Contains(known, name) {
			column := record.Column{Name: name, Measure: name}
			const reason = "it is another learner's measure, or needs other params (see patois plugin list)"
			m.Add(Measure{Name: name, Columns: record.Columns{column}, Unfit: reason})
		}
	}
	return m
}

// offered returns the built-in measures, and then the learners' own.
func (m *Meter) offered() []Measure {
	var measures []Measure
	for _, define := range builtIn {
		measures = append(measures, define(m))
	}
	return slices.Concat(measures, outputMeasures(m), ownMeasures(m))
}

func (m *Meter) wants(measure Measure) bool {
	if m.Wanted != nil {
		return slices.Contains(m.Wanted, measure.Name)
	}
	if measure.Shown == WhereItApplies {
		return measure.Unfit == ""
	}
	return measure.Shown != OnRequest
}

// Names lists the measures that Wanted may name for these kinds.
func (m *Meter) Names() []string {
	var names []string
	for _, measure := range m.offered() {
		names = append(names, measure.Name)
	}
	return names
}

// Add puts a measure's columns at the end of the row: those of the whole population, and then of each part.
func (m *Meter) Add(measure Measure) {
	for _, p := range m.parts {
		if p.kind != anyKind && measure.NotByKind {
			continue
		}
		m.measures = append(m.measures, placedMeasure{measure, p, len(m.Columns)})
		for i, column := range measure.Columns {
			column.Definition = m.definition(measure, i)
			m.Columns = append(m.Columns, m.columnOfPart(column, p))
		}
	}
	expected := measure.Shown == Explained || slices.Contains(m.Wanted, measure.Name)
	if measure.Unfit != "" && expected {
		m.Notices = append(m.Notices, fmt.Sprintf("%s is empty: %s", measure.Name, measure.Unfit))
	}
}

// definition hashes what decides the values of a measure's ith column. The columns of a measure's
// subjects are told apart by their order, so a learner's name does not count.
func (m *Meter) definition(measure Measure, i int) string {
	column := measure.Columns[i]
	parts := []any{Version, measure.Name, measure.Settings, column.Measure, column.Variant}
	switch measure.Sampling {
	case AgentsAndUtterances:
		parts = append(parts, m.Agents, m.Samples)
	case AgentsOnly:
		parts = append(parts, m.Agents)
	}
	if column.Subject != "" {
		parts = append(parts, i)
	}
	return record.Hash(parts)
}

// residents returns the numbers of the kinds that live in the population.
func (m *Meter) residents() []int {
	var kinds []int
	for kind := range m.rules.Kinds {
		if m.rules.Resides(kind) {
			kinds = append(kinds, kind)
		}
	}
	return kinds
}

// mixed returns the resident kinds if there are several, and otherwise none.
func (m *Meter) mixed() []int {
	residents := m.residents()
	if len(residents) == 1 {
		return nil
	}
	return residents
}

// allCan reports whether every resident kind has an ability.
func (m *Meter) allCan(ability learners.Ability) bool {
	for _, kind := range m.residents() {
		if !m.Kinds[kind].Can(ability) {
			return false
		}
	}
	return true
}

// columnsByKind returns a copy of a column, named prefix.LABEL, for each kind of a mixed population.
func (m *Meter) columnsByKind(prefix string, column record.Column) record.Columns {
	var columns record.Columns
	for _, kind := range m.mixed() {
		column.Subject = m.Kinds[kind].Label
		column.Name = prefix + "." + column.Subject
		columns = append(columns, column)
	}
	return columns
}
