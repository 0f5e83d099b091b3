package report

import (
	"fmt"
	"maps"
	"slices"

	"patois/core/record"
	"patois/core/report/figure"
	"patois/core/statistics"
)

// maxLevelRows bounds the levels that one chart has a row for.
const maxLevelRows = 24

// A breakdown is a probe's main score by a further column of its file, over a condition's replicates.
type breakdown struct {
	condition        int
	probe, attribute string
	generation       int
	levels           []string
	samples          []statistics.Sample
}

// breakdowns returns those of a few conditions, each from the last generation that takes its probe.
func (a *Analysis) breakdowns() []breakdown {
	var all []breakdown
	for _, c := range statistics.Thin(a.all, maxExamples) {
		some, err := a.readBreakdowns(c)
		if err != nil {
			a.faults = append(a.faults, err)
		}
		all = append(all, some...)
	}
	return all
}

func (a *Analysis) readBreakdowns(condition int) ([]breakdown, error) {
	c := a.Conditions[condition]
	lastTaken := map[string]int{}
	for _, column := range c.Columns {
		lastTaken[column.Probe] = c.Generations
		if len(column.Generations) > 0 {
			lastTaken[column.Probe] = slices.Max(column.Generations)
		}
	}
	var all []breakdown
	for replicate := range a.Replicates {
		if a.State(c.Key, replicate) != record.Done {
			continue
		}
		run, err := a.Read(c, replicate, nil)
		if err != nil {
			return nil, err
		}
		for _, detail := range run.Details {
			for _, probe := range slices.Sorted(maps.Keys(detail.Breakdowns)) {
				if detail.Generation == lastTaken[probe] {
					like := breakdown{condition: condition, probe: probe, generation: detail.Generation}
					all = addBreakdowns(all, like, detail.Breakdowns[probe])
				}
			}
		}
	}
	return all, nil
}

// addBreakdowns adds one run's breakdowns of a probe to those so far. A new one starts like another.
func addBreakdowns(all []breakdown, like breakdown, stored []record.Breakdown) []breakdown {
	for _, s := range stored {
		same := func(b breakdown) bool { return b.probe == like.probe && b.attribute == s.Attribute }
		at := slices.IndexFunc(all, same)
		if at < 0 {
			at = len(all)
			like.attribute = s.Attribute
			like.levels = s.Levels
			like.samples = make([]statistics.Sample, len(s.Levels))
			all = append(all, like)
		}
		for level, score := range s.Scores {
			all[at].samples[level].Add(score)
		}
	}
	return all
}

// breakdownFigures draw a probe's main score by each attribute that some breakdowns have of it.
func (a *Analysis) breakdownFigures(score record.Column, all []breakdown) []*pageFigure {
	var figures []*pageFigure
	ofProbe := filter(all, func(b breakdown) bool { return b.probe == score.Probe })
	for _, alike := range statistics.Group(ofProbe, func(b breakdown) string { return b.attribute }) {
		attribute := alike[0].attribute
		axis := figure.Axis{Label: score.Probe + ": " + spaced(score.Measure), Share: true}
		caption := fmt.Sprintf("%s by %s, %s: %s.", axis.Label, attribute, whenTaken(alike), a.method())
		if len(a.all) > maxExamples {
			caption += fmt.Sprintf(" It shows %d of the %d conditions.", len(alike), len(a.all))
		}
		name := score.Probe + "-by-" + attribute
		for _, chart := range a.breakdownCharts(alike, axis) {
			figures = append(figures, &pageFigure{Name: name, Caption: caption, chart: chart})
		}
	}
	return figures
}

func whenTaken(alike []breakdown) string {
	generation := alike[0].generation
	if slices.ContainsFunc(alike, func(b breakdown) bool { return b.generation != generation }) {
		return "when last measured"
	}
	return fmt.Sprintf("in generation %d", generation)
}

// breakdownCharts have a series for each of some breakdowns: over a number if every level is one, and
// else in rows.
func (a *Analysis) breakdownCharts(alike []breakdown, axis figure.Axis) []figure.Chart {
	var levels []string
	for _, b := range alike {
		levels = append(levels, b.levels...)
	}
	levels = unique(levels)
	numbers, allNumbers := record.ParseNumbers(levels)
	if allNumbers {
		x := figure.Axis{Label: alike[0].attribute, Whole: allWhole(numbers)}
		series := a.breakdownSeries(alike, levels, func(level int) float64 { return numbers[level] })
		return []figure.Chart{figure.Lines{X: x, Y: axis, Series: series, Sparse: true}}
	}
	axis.Label += ", by " + alike[0].attribute
	var charts []figure.Chart
	for rows := range slices.Chunk(levels, maxLevelRows) {
		series := a.breakdownSeries(alike, rows, func(row int) float64 { return float64(row) })
		charts = append(charts, figure.Dots{Rows: rows, Value: axis, Series: series})
	}
	return charts
}

// breakdownSeries has a point for each of some levels that a breakdown has. xOf places the nth of them.
func (a *Analysis) breakdownSeries(alike []breakdown, levels []string, xOf func(n int) float64) []figure.Series {
	all := make([]figure.Series, len(alike))
	for i, b := range alike {
		all[i] = figure.Series{Label: a.label(b.condition), Style: i}
		for level, name := range b.levels {
			n := slices.Index(levels, name)
			if n >= 0 {
				all[i].Points = append(all[i].Points, point(xOf(n), b.samples[level]))
			}
		}
	}
	return all
}
