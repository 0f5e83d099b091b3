package report

import (
	"strconv"

	"patois/core/fit"
	"patois/core/report/figure"
	"patois/core/report/table"
)

// easeNames has what the ease of each sort of learner is, and easeCaptions how to read it.
var (
	easeNames    = map[fit.Sort]string{fit.ByLikelihood: "gain for each token", fit.ByAcceptance: "share accepted"}
	easeCaptions = map[fit.Sort]string{
		fit.ByLikelihood: "The log-likelihood of unheard items less that of P0, for each token, which allows for " +
			"their length: mean over chains, with its 95% interval. An item with no probability costs the same " +
			"at any length, so a learner with many of those seems to lose as forms grow shorter.",
		fit.ByAcceptance: "The share of unheard items that is accepted: mean over chains, with its 95% interval. " +
			"It also rises if forms grow shorter, or the learner more lenient.",
	}
)

// easeSection says whether the people's later generations are easier for each learner.
func (f *Fit) easeSection() section {
	sec := section{
		Title: "Are later generations easier?",
		Text: "Each learner, at its best setting, is scored on the people's items that it did not hear, so mere " +
			"copying counts for nothing.",
		Tables: filter([]table.Table{f.easeTable()}, hasRows),
	}
	for _, sort := range fit.Sorts {
		axis := figure.Axis{Label: easeNames[sort], Floor: sort == fit.ByLikelihood}
		chart := figure.Lines{X: generationAxis, Y: axis}
		for _, ease := range f.eases {
			style, isDrawn := f.styleOf(ease.Learner)
			if isDrawn && ease.Possible && ease.Learner.Sort == sort {
				chart.Series = append(chart.Series, f.courseSeries(ease.Learner.Label, style, ease.Course))
			}
		}
		if chart.Series != nil {
			drawn := &pageFigure{Name: "ease-" + string(sort), Caption: easeCaptions[sort], chart: chart}
			sec.Figures = append(sec.Figures, drawn)
		}
	}
	return sec
}

func (f *Fit) easeTable() table.Table {
	t := table.Table{
		Title: "The change in each generation: a slope for each chain, and their mean. p is corrected for the " +
			"number of learners, by Holm's method.",
		Header: []string{"learner", "score", "slope", "95% interval", "corrected p", "verdict"},
		Labels: 2,
	}
	for _, ease := range f.eases {
		slope := ease.Slope.Paired
		var mean, interval string
		if slope.N > 0 {
			mean = smallNumber(slope.Mean())
		}
		if slope.N > 1 {
			low, high := slope.Interval()
			interval = smallNumber(low) + " to " + smallNumber(high)
		}
		t.Add(ease.Learner.Label, easeNames[ease.Learner.Sort], mean, interval,
			pValue(ease.Slope.Adjusted), easeVerdict(ease))
	}
	return cut(t, pageRows, easeFile)
}

// smallNumber writes one that is expected to lie near 0.
func smallNumber(value float64) string {
	return withMinus(strconv.FormatFloat(value, 'f', 4, 64))
}

func easeVerdict(ease fit.Ease) string {
	switch {
	case ease.Unheard == 0:
		return "nothing was unheard"
	case !ease.Possible:
		return "it rejects all that is unheard"
	case ease.Slope.Paired.N < 2:
		return "too few generations to say"
	case !ease.Slope.Clear:
		return "no clear change"
	case ease.Slope.Paired.Mean() > 0:
		return "later ones are easier"
	}
	return "later ones are harder"
}
