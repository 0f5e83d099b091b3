package figure

import (
	"strings"

	"github.com/mitchellh/go-wordwrap"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"patois/core/report/table"
)

// A Change is a place on the X axis where settings change. It is drawn as an upright line.
type Change struct {
	At    float64
	Label string
}

const (
	// maxChangeKeys is the most changes that each have a key in a legend.
	maxChangeKeys = 3
	// changeLabelWidth is the most letters on a line of such a key.
	changeLabelWidth = 58
)

var changeLine = draw.LineStyle{Color: ink, Width: 0.6, Dashes: []vg.Length{2, 1.5}}

// changeKeys has a key for each of a few changes, and one for many.
func changeKeys(changes []Change) []key {
	sample := func(c draw.Canvas, left, right vg.Point) {
		middle := (left.X + right.X) / 2
		c.StrokeLine2(changeLine, middle, left.Y-4.5, middle, left.Y+4.5)
	}
	blank := func(draw.Canvas, vg.Point, vg.Point) {}
	if len(changes) > maxChangeKeys {
		return []key{{label: "settings change", sample: sample}}
	}
	var keys []key
	for _, change := range changes {
		label := table.Shorten(table.Plain(change.Label), 2*changeLabelWidth)
		lines := strings.Split(wordwrap.WrapString(label, changeLabelWidth), "\n")
		keys = append(keys, key{label: lines[0], sample: sample, ownLine: true})
		for _, line := range lines[1:] {
			keys = append(keys, key{label: line, sample: blank, ownLine: true})
		}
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
