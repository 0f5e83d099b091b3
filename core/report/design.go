package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"patois/core/record"
	"patois/core/report/figure"
	"patois/core/report/table"
	"patois/core/statistics"
)

// A design is how conditions, known by their places in the manifest, differ from one another.
type design struct {
	// factors leaves out one that never changes, or that only changes together with an earlier key.
	factors  []*factor
	learners *factor
	// all lists every condition.
	all []int
}

func newDesign(m *record.Manifest) design {
	learners := mapEach(m.Conditions, func(c record.Condition) string { return c.Learner })
	d := design{learners: newFactor("", learners)}
	for c := range m.Conditions {
		d.all = append(d.all, c)
	}
	candidates := []*factor{d.learners}
	for k, key := range m.Keys {
		values := mapEach(m.Conditions, func(c record.Condition) string { return c.Values[k] })
		candidates = append(candidates, newFactor(key, values))
	}
	for _, f := range candidates {
		repeatsKey := slices.ContainsFunc(d.swept(), func(earlier *factor) bool {
			return slices.Equal(earlier.levelOf, f.levelOf)
		})
		if len(f.levels) > 1 && !repeatsKey {
			d.factors = append(d.factors, f)
		}
	}
	for _, f := range d.swept() {
		ambiguous := slices.ContainsFunc(without(d.factors, f), func(other *factor) bool {
			return lastStep(other.key) == f.name
		})
		if ambiguous {
			f.name = strings.TrimPrefix(strings.Replace(f.key, ".params.", ".", 1), "learners.")
		}
	}
	return d
}

// swept returns the factors that tell the points of the sweep apart.
func (d design) swept() []*factor { return without(d.factors, d.learners) }

// sweepsNumber reports whether some factor can be an axis.
func (d design) sweepsNumber() bool { return widestNumber(d.factors) != nil }

// label names a condition among all the others.
func (d design) label(condition int) string {
	return cmp.Or(describe(d.factors, condition), d.learners.level(condition))
}

// nameSome names a few conditions in a sentence that denies something of them, and counts many.
func (d design) nameSome(conditions []int) string {
	if len(conditions) == len(d.all) && len(d.swept()) > 0 {
		return "any condition"
	}
	if len(conditions) > fewConditions || len(conditions) > 1 && len(d.factors) > 1 {
		return fmt.Sprintf("%d of the %d conditions", len(conditions), len(d.all))
	}
	return listOf(mapEach(conditions, d.label))
}

// describe names a condition by some factors.
func describe(factors []*factor, condition int) string {
	parts := mapEach(factors, func(f *factor) string { return f.describe(condition) })
	return strings.Join(parts, ", ")
}

// keyedTable starts a table whose rows are told apart by some factors.
func keyedTable(factors []*factor, header ...string) table.Table {
	names := mapEach(factors, func(f *factor) string { return f.name })
	return table.Table{Header: append(names, header...), Labels: len(factors)}
}

// keyedRow starts the row of a condition in a keyed table.
func keyedRow(factors []*factor, condition int, cells ...string) []string {
	levels := mapEach(factors, func(f *factor) string { return f.level(condition) })
	return append(levels, cells...)
}

// A group is the conditions that agree in some factors.
type group struct {
	label      string
	conditions []int
}

func groupBy(factors []*factor, conditions []int) []group {
	labelOf := func(c int) string { return describe(factors, c) }
	return mapEach(statistics.Group(conditions, labelOf), func(members []int) group {
		return group{labelOf(members[0]), members}
	})
}

// A panel is one figure's groups, each of which is a line.
type panel struct {
	title  string
	groups []group
}

const (
	// fewLines is the most lines that share a figure though they differ in several factors.
	fewLines = 4
	// maxLevels bounds the lines of a figure that differ in a number.
	maxLevels = 6
	// maxPanels bounds the figures of one measure.
	maxPanels = 6
)

// panels shares conditions out among figures, so that each has few lines. Of too many, an even spread is kept.
func panels(factors []*factor, conditions []int) []panel {
	groups := groupBy(factors, conditions)
	if len(groups) <= fewLines {
		return []panel{{groups: groups}}
	}
	var all []panel
	inner := widest(factors)
	for _, outer := range groupBy(without(factors, inner), conditions) {
		groups := groupBy([]*factor{inner}, outer.conditions)
		if inner.numbers != nil {
			groups = statistics.Thin(groups, maxLevels)
		}
		for some := range slices.Chunk(groups, figure.Colours) {
			all = append(all, panel{outer.label, some})
		}
	}
	return statistics.Thin(all, maxPanels)
}
