package report

import (
	"fmt"

	"patois/core/fit"
	"patois/core/report/figure"
	"patois/core/statistics"
)

func valuesOf(settings []*fit.Setting, k int) []string {
	return mapEach(settings, func(s *fit.Setting) string { return s.Values[k] })
}

// bestForEachValue returns a learner's best setting with each value of the kth key, the best first.
func (f *Fit) bestForEachValue(learner fit.Learner, k int) []*fit.Setting {
	own := filter(f.Settings, func(s *fit.Setting) bool { return s.Learner == learner.Label && s.Sort == learner.Sort })
	byValue := statistics.Group(own, func(s *fit.Setting) string { return s.Values[k] })
	return mapEach(byValue, func(alike []*fit.Setting) *fit.Setting { return alike[0] })
}

// behind is one setting's score less another's, paired by chain.
func behind(s, best *fit.Setting) fit.Estimate {
	return s.Sort.Estimate(fit.Paired(s.HeldOut, best.HeldOut))
}

// sweepSection has a figure for each swept key.
func (f *Fit) sweepSection() section {
	sec := section{
		Title: "Across the sweep",
		Text: "A value whose interval reaches 0 may be as good as the best. These intervals are not corrected for " +
			"their number. " + fitFile + " has every setting.",
	}
	for _, learner := range f.fitted() {
		for _, k := range f.ownKeys(learner.Label) {
			sec.Figures = append(sec.Figures, f.sweepFigures(learner, k)...)
		}
	}
	sec.Figures = head(sec.Figures, maxFigures)
	return sec
}

// sweepFigures draws a learner's score across the kth key, if that has several values.
func (f *Fit) sweepFigures(learner fit.Learner, k int) []*pageFigure {
	settings := f.bestForEachValue(learner, k)
	if len(settings) < 2 {
		return nil
	}
	param := f.paramName(learner.Label, k)
	score := scoreNames[learner.Sort]
	drawn := &pageFigure{
		Name: fmt.Sprintf("%s-by-%s-%s", score, param, learner.Label),
		Caption: fmt.Sprintf("%s: held-out %s by %s, less that of its best setting, with a 95%% interval "+
			"paired by chain.", learner.Label, score, param),
		chart: sweepChart(settings, newFactor(f.Keys[k], valuesOf(settings, k)), score+" less the best"),
	}
	if len(f.ownKeys(learner.Label)) > 1 {
		drawn.addToCaption("Each value has the best of the other swept keys.")
	}
	return []*pageFigure{drawn}
}

// sweepChart has a curve over a number, or else a row for each setting. They are the factor's levels, the best first.
func sweepChart(settings []*fit.Setting, x *factor, label string) figure.Chart {
	var series figure.Series
	places := make([]int, len(settings))
	for i := range places {
		places[i] = i
	}
	axis := figure.Axis{Label: label}
	if x.numbers == nil {
		places = head(places, maxRankingRows)
		for _, i := range places {
			series.Points = append(series.Points, estimatePoint(float64(i), behind(settings[i], settings[0])))
		}
		return figure.Dots{Rows: mapEach(places, x.describe), Value: axis, Series: []figure.Series{series}}
	}
	for _, i := range statistics.Thin(x.sorted(places), maxCurvePoints) {
		series.Points = append(series.Points, estimatePoint(x.number(i), behind(settings[i], settings[0])))
	}
	return figure.Lines{X: x.axis(), Y: axis, Series: []figure.Series{series}, Sparse: len(places) <= maxCells}
}
