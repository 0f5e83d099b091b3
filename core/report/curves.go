package report

import (
	"cmp"
	"slices"

	"patois/core/record"
	"patois/core/report/figure"
	"patois/core/statistics"
)

// maxCurvePoints bounds the points that are drawn of a predicted or a published curve.
const maxCurvePoints = 200

// loadCurves reads what theory predicts, and sorts that and the published curves by column.
func (a *Analysis) loadCurves() {
	predicted, err := a.Prediction()
	if err != nil {
		a.faults = append(a.faults, err)
	}
	a.predicted = curvesByColumn(predicted)
	a.published = curvesByColumn(a.Published)
}

func curvesByColumn(curves []record.Curve) map[string][]record.Curve {
	index := map[string][]record.Curve{}
	for _, curve := range curves {
		index[curve.Measure] = append(index[curve.Measure], curve)
	}
	return index
}

// isPublished reports whether the scenario has a published curve for a column.
func (a *Analysis) isPublished(column record.Column) bool {
	return slices.ContainsFunc(a.Published, func(curve record.Curve) bool { return curve.Measure == column.Name })
}

// curvesFor returns those of some curves that belong with a condition.
func (a *Analysis) curvesFor(condition int, curves []record.Curve) []record.Curve {
	c := a.Conditions[condition]
	return filter(curves, func(curve record.Curve) bool {
		return curve.Beside(c.Learner, a.Keys, c.Values) && len(curve.Generations) == len(curve.Values)
	})
}

// curveSeries returns a series for each curve that belongs with a condition, up to its last generation.
func (a *Analysis) curveSeries(condition int, curves []record.Curve, role figure.Role) []figure.Series {
	var all []figure.Series
	for _, curve := range a.curvesFor(condition, curves) {
		var points []figure.Point
		for i, generation := range curve.Generations {
			if generation <= a.Conditions[condition].Generations {
				points = append(points, exact(float64(generation), curve.Values[i]))
			}
		}
		slices.SortStableFunc(points, func(p, q figure.Point) int { return cmp.Compare(p.X, q.X) })
		points = statistics.Thin(points, maxCurvePoints)
		all = append(all, figure.Series{Label: curve.Label, Role: role, Points: points})
	}
	return all
}

// mergeCurves keeps once a curve that belongs with several conditions. It gives each published source its marker.
func mergeCurves(all []figure.Series) []figure.Series {
	var kept []figure.Series
	var sources []string
	for _, series := range all {
		if series.Role == figure.Published {
			if !slices.Contains(sources, series.Label) {
				sources = append(sources, series.Label)
			}
			series.Style = slices.Index(sources, series.Label)
		}
		repeated := slices.ContainsFunc(kept, func(other figure.Series) bool { return sameCurve(series, other) })
		if series.Role == figure.Simulated || !repeated {
			kept = append(kept, series)
		}
	}
	return kept
}

func sameCurve(one, other figure.Series) bool {
	samePlace := func(p, q figure.Point) bool { return p.X == q.X && p.Y == q.Y }
	return one.Label == other.Label && slices.EqualFunc(one.Points, other.Points, samePlace)
}
