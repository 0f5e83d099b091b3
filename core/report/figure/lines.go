package figure

import (
	"slices"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// Lines is a chart of series over a number.
type Lines struct {
	Title  string
	X, Y   Axis
	Series []Series
	// Sparse marks every point, with a bar for its interval in place of a band.
	Sparse  bool
	Changes []Change
}

// Draw implements [Chart].
func (l Lines) Draw() *Drawing {
	var xs span
	for _, s := range l.Series {
		for _, p := range s.Points {
			xs.include(p.X)
		}
	}
	ys := valueSpan(l.Series)
	ys.admitRuns(l.Series)
	p := newPlot(l.X.Label, l.Y.Label, plotHeight)
	l.X.apply(&p.X, xs, false)
	l.Y.apply(&p.Y, ys, true)
	p.Add(painter(l.paint))
	return compose(l.Title, append(legend(l.Series, l.Y, true), changeKeys(l.Changes)...), p, plotHeight)
}

func (l Lines) paint(a area) {
	for _, tick := range ticksOf(&a.plot.Y) {
		a.ruleAcross(gridLine, tick.Value)
	}
	if l.Y.Floor {
		a.ruleAcross(floorLine, 0)
	}
	paintChanges(a, l.Changes)
	for _, s := range l.Series {
		for _, run := range s.Runs {
			a.StrokeLines(draw.LineStyle{Color: faded(s.colour(), 0.3), Width: 0.35}, a.ClipLinesY(a.line(run))...)
		}
		l.paintIntervals(a, s)
	}
	for n, s := range l.Series {
		line := a.line(s.Points)
		a.StrokeLines(s.line(), line)
		// A long line has a few marks, staggered so that they show where lines coincide.
		every := max(1, len(line)/5)
		if l.Sparse || s.Role == Published {
			every = 1 + len(line)/40
		}
		for i := n * every / len(l.Series); i < len(line); i += every {
			s.mark(a.Canvas, line[i])
		}
	}
}

// paintIntervals draws those of a series, as bars or as one band.
func (l Lines) paintIntervals(a area, s Series) {
	var upper, lower []vg.Point
	for _, p := range s.Points {
		if finite(p.Low) && finite(p.High) && p.Low < p.High {
			upper = append(upper, a.at(p.X, clamp(&a.plot.Y, p.High)))
			lower = append(lower, a.at(p.X, clamp(&a.plot.Y, p.Low)))
		}
	}
	if l.Sparse || len(upper) == 1 {
		for i := range upper {
			a.StrokeLines(draw.LineStyle{Color: s.colour(), Width: 0.7}, []vg.Point{lower[i], upper[i]})
		}
		return
	}
	slices.Reverse(lower)
	a.FillPolygon(faded(s.colour(), 0.2), append(upper, lower...))
}
