package figure

import (
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// A Change is a place on the X axis where settings change. It is drawn as an upright line.
type Change struct {
	At    float64
	Label string
}

// maxChangeKeys is the most changes that each have a key in a legend.
const maxChangeKeys = 3

var changeLine = draw.LineStyle{Color: ink, Width: 0.6, Dashes: []vg.Length{2, 1.5}}

// changeKeys has a key for each of a few changes, and one for many.
func changeKeys(changes []Change) []key {
	sample := func(c draw.Canvas, left, right vg.Point) {
		middle := (left.X + right.X) / 2
		c.StrokeLine2(changeLine, middle, left.Y-4.5, middle, left.Y+4.5)
	}
	if len(changes) > maxChangeKeys {
		return []key{{"settings change", sample}}
	}
	var keys []key
	for _, change := range changes {
		keys = append(keys, key{change.Label, sample})
	}
	return keys
}

func paintChanges(a area, changes []Change) {
	for _, change := range changes {
		if clamp(&a.plot.X, change.At) == change.At {
			a.ruleUpright(changeLine, change.At)
		}
	}
}
