// Package measure turns a generation into a row of numbers. docs/models.md defines each of them.
package measure

import (
	"context"
	"fmt"
	"math"
	"slices"

	"patois/agents"
	"patois/learners"
)

// A Kind is a learner that takes part in a run.
type Kind struct {
	// Label is its name in the scenario.
	Label string
	learners.Info
	learners.Traits
}

// Settings say what to measure, and how closely.
type Settings struct {
	// Wanted lists measures by name. Nil means the standard ones and all others that apply.
	Wanted []string
	// Samples is the number of utterances behind each share, for each of at most Agents agents.
	Samples, Agents int
	// CrossAt, unless negative, is the generation whose language is taught to every kind.
	CrossAt int
}

// A measure fills some columns of each run's row.
type measure struct {
	name    string
	columns []string
	// unfit says why the measure does not apply, if it does not.
	unfit string
	// standard measures have their columns even where they do not apply.
	standard bool
	// onRequest measures are taken only when named.
	onRequest bool
	// take returns, for each column, a value for each run, or nothing to leave them all empty.
	take func(context.Context, *survey) ([][]float64, error)
}

// A Meter measures the blocks of one population.
type Meter struct {
	Settings
	Kinds []Kind
	// Columns names the values of a row.
	Columns []string
	// Notices name each wanted measure that stays empty, and why.
	Notices []string

	rules    *agents.Rules
	measures []measure
}

// NewMeter returns a meter for a population whose kinds are those of rules.Kinds.
func NewMeter(settings Settings, rules *agents.Rules, kinds []Kind) *Meter {
	m := &Meter{Settings: settings, rules: rules, Kinds: kinds}
	m.Agents = min(m.Agents, rules.Size)
	all := m.catalogue()
	for _, name := range m.Wanted {
		if !slices.ContainsFunc(all, func(candidate measure) bool { return candidate.name == name }) {
			all = append(all, measure{name: name, columns: []string{name}, unfit: "it is another learner's measure"})
		}
	}
	for _, candidate := range all {
		named := slices.Contains(m.Wanted, candidate.name)
		byDefault := m.Wanted == nil && !candidate.onRequest && (candidate.standard || candidate.unfit == "")
		if named || byDefault {
			m.add(candidate)
		}
		if named && candidate.unfit != "" {
			m.Notices = append(m.Notices, fmt.Sprintf("%s is empty: %s", candidate.name, candidate.unfit))
		}
	}
	if m.CrossAt >= 0 {
		m.add(m.crossLearnability())
	}
	return m
}

func (m *Meter) add(one measure) {
	m.measures, m.Columns = append(m.measures, one), append(m.Columns, one.columns...)
}

func (m *Meter) catalogue() []measure {
	return append([]measure{
		m.coherence(), m.learnability(), m.precision(), m.overacceptance(), m.sourceRecall(), m.sourcePrecision(),
		m.diversity(), m.dominantShare(), m.grammars(), m.shares(), m.topography(),
	}, m.own()...)
}

// Names lists the measures that Wanted may name for these kinds.
func (m *Meter) Names() (names []string) {
	for _, candidate := range m.catalogue() {
		names = append(names, candidate.name)
	}
	return names
}

// Guests returns the number of extra places that the meter needs in each run: one for a restored
// founder and one for a pupil, for each agent that it samples.
func (m *Meter) Guests() int {
	if m.CrossAt < 0 && m.rules.Founders.Source != nil {
		return 0
	}
	return 2 * m.Agents
}

// Take returns a row for each run of the block. A value that does not apply is NaN.
func (m *Meter) Take(ctx context.Context, block *agents.Block) ([][]float64, error) {
	values := slices.Repeat([]float64{math.NaN()}, len(block.Runs)*len(m.Columns))
	rows := slices.Collect(slices.Chunk(values, max(1, len(m.Columns))))
	if len(m.Columns) == 0 {
		return make([][]float64, len(block.Runs)), nil
	}
	s, first := &survey{Meter: m, Block: block}, 0
	for _, one := range m.measures {
		if one.unfit == "" {
			columns, err := one.take(ctx, s)
			if err != nil {
				return nil, fmt.Errorf("measuring %s: %w", one.name, err)
			}
			for c, column := range columns {
				for r, value := range column {
					rows[r][first+c] = value
				}
			}
		}
		first += len(one.columns)
	}
	return rows, nil
}

// residents returns the numbers of the kinds that have founders.
func (m *Meter) residents() (kinds []int) {
	for kind, founders := range m.rules.Kinds {
		if founders > 0 {
			kinds = append(kinds, kind)
		}
	}
	return kinds
}

// allCan reports whether every resident kind has an ability.
func (m *Meter) allCan(ability learners.Ability) bool {
	return !slices.ContainsFunc(m.residents(), func(kind int) bool { return !m.Kinds[kind].Can(ability) })
}

// byKind returns prefix.LABEL for each resident kind of a mixed population.
func (m *Meter) byKind(prefix string) (columns []string) {
	if residents := m.residents(); len(residents) > 1 {
		for _, kind := range residents {
			columns = append(columns, prefix+"."+m.Kinds[kind].Label)
		}
	}
	return columns
}

// unless returns reason when a measure's requirement is not met.
func unless(met bool, reason string) string {
	if met {
		return ""
	}
	return reason
}
