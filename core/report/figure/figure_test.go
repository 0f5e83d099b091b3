package figure

import (
	"bytes"
	"encoding/xml"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/plot/vg"
)

const awkward = `</text>&"é(λ)\`

// charts returns one of each kind, with values drawn from a pool.
func charts(rng *rand.Rand, pool []float64, label string) []Chart {
	value := func() float64 { return pool[rng.IntN(len(pool))] }
	axis := Axis{Label: label, Share: rng.IntN(2) == 0, Floor: rng.IntN(2) == 0}
	series := Series{Label: label}
	var names []string
	var cells [][]float64
	for i := range 1 + rng.IntN(5) {
		y := value()
		series.Points = append(series.Points, Point{float64(i), y, y - math.Abs(value()), y + math.Abs(value())})
		names = append(names, label)
		cells = append(cells, []float64{value()})
	}
	changes := slices.Repeat([]Change{{At: value(), Label: label}}, rng.IntN(5))
	shares := slices.Repeat([][]float64{{0.2, 0.5}}, len(names))
	mean := Series{Points: []Point{{X: 0}, {X: 10, Y: float64(len(names) - 1)}}}
	return []Chart{
		Distribution{
			Title: label, Y: label, Values: names, Mean: mean, Shares: shares,
			Endings: slices.Repeat([]int{3}, len(names)), Changes: changes,
		},
		Lines{
			Title: label, X: Axis{Label: label, Whole: true}, Y: axis, Series: []Series{series},
			Sparse: rng.IntN(2) == 0, Changes: changes,
		},
		Dots{Rows: names, Value: axis, Series: []Series{series}},
		Heat{Title: label, X: label, Y: label, Columns: names[:1], Rows: names, Value: axis, Cells: cells},
		Grid{Title: label, Header: []string{label, "0", label}, Rows: [][]string{{"m", label, label}}, Repeats: label},
	}
}

func TestEveryMarkStaysOnThePage(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for _, pool := range [][]float64{
		{0}, {1}, {-3}, {math.NaN()}, {0, 0.3, 1, math.NaN()},
		{-1e9, 1e-9, math.Inf(1), 5e12}, {1e-9, 2e-9}, {1e6, 1e6 + 1},
	} {
		for range 10 {
			for _, chart := range charts(rng, pool, strings.Repeat("long ", rng.IntN(30))) {
				d := chart.Draw()
				offPage := func(p vg.Point) bool {
					return !(p.X >= 0 && p.X <= d.width && p.Y >= 0 && p.Y <= d.height)
				}
				for _, m := range d.marks {
					var points []vg.Point
					for _, step := range m.path {
						points = append(points, step.Pos)
					}
					if m.text != "" && m.angle == 0 {
						points = append(points, m.at, m.at.Add(vg.Point{X: m.face.Width(m.text)}))
					}
					if slices.ContainsFunc(points, offPage) {
						t.Fatalf("%+v has %q at %v", chart, m.text, points)
					}
				}
			}
		}
	}
}

func TestAValueIsDrawnLevelWithItsTick(t *testing.T) {
	d := Lines{Y: Axis{Share: true}, Series: []Series{{Points: []Point{{0, 0.2, 0.2, 0.2}, {1, 0.8, 0.8, 0.8}}}}}.Draw()
	var rules []vg.Length
	var line vg.Path
	for _, m := range d.marks {
		if m.colour == faint {
			rules = append(rules, m.path[0].Pos.Y)
		} else if m.colour == palette[0] && !m.filled {
			line = m.path
		}
	}
	if len(rules) != 6 || len(line) != 2 || line[0].Pos.Y != rules[1] || line[1].Pos.Y != rules[4] {
		t.Errorf("the line is %v, and the rules are at %v", line, rules)
	}
}

func TestTheFloorIsDrawnAtZeroThoughNoValueIsNearIt(t *testing.T) {
	axis := Axis{Floor: true}
	series := []Series{{Points: []Point{{0, 0.8, 0.79, 0.81}, {1, 0.9, 0.89, 0.91}}}}
	dots := Dots{Value: axis, Rows: []string{"a", "b"}, Series: series}
	for _, chart := range []Chart{Lines{Y: axis, Series: series}, dots} {
		var grid, floor []vg.Path
		for _, m := range chart.Draw().marks {
			switch m.colour {
			case faint:
				grid = append(grid, m.path)
			case floorLine.Color:
				floor = append(floor, m.path)
			}
		}
		// The first is the legend's, and the grid starts at 0.
		if len(floor) != 2 || !reflect.DeepEqual(floor[1], grid[0]) {
			t.Errorf("%T: the floor is %v, and the grid %v", chart, floor, grid)
		}
	}
}

func TestAChangeIsDrawnAtItsGeneration(t *testing.T) {
	series := []Series{{Points: []Point{{X: 0}, {X: 3}, {X: 10}}}}
	var upright, line vg.Path
	for _, m := range (Lines{Series: series, Changes: []Change{{At: 3, Label: "then"}}}).Draw().marks {
		if slices.Equal(m.dashes, changeLine.Dashes) && !m.filled && m.text == "" {
			upright = m.path
		} else if m.colour == palette[0] && !m.filled {
			line = m.path
		}
	}
	if len(upright) != 2 || upright[0].Pos.X != line[1].Pos.X || upright[1].Pos.X != line[1].Pos.X {
		t.Errorf("the change is at %v, and the line %v", upright, line)
	}
}

func TestADistributionShadesABandByTheSumOfItsValues(t *testing.T) {
	chart := Distribution{Values: make([]string, 100), Mean: Series{Points: []Point{{X: 0, Y: 1.5}, {X: 1, Y: 97.5}}}}
	for value := range chart.Values {
		shares := make([]float64, 2)
		if value < 4 {
			shares[0] = 0.25
		} else if value >= 96 {
			shares[1] = 0.25
		}
		chart.Shares = append(chart.Shares, shares)
	}
	var darkest, mean vg.Path
	for _, m := range chart.Draw().marks {
		switch m.colour {
		case shadings[len(shadings)-1].colour:
			darkest = m.path
		case meanLine.Color:
			mean = m.path
		}
	}
	boxes := slices.Collect(slices.Chunk(darkest, 5))
	if len(boxes) != 2 || boxes[0][0].Pos.X != mean[0].Pos.X || boxes[1][1].Pos.X != mean[1].Pos.X {
		t.Fatalf("the darkest shading is %v, and the mean %v", darkest, mean)
	}
	for n, corners := range boxes {
		middle := (corners[0].Pos.Y + corners[2].Pos.Y) / 2
		if math.Abs(float64(middle-mean[n].Pos.Y)) > 1e-9 {
			t.Errorf("band %d is around %v, and its mean at %v", n, middle, mean[n].Pos.Y)
		}
	}
}

func TestMarkupStaysText(t *testing.T) {
	for _, chart := range charts(rand.New(rand.NewPCG(2, 2)), []float64{0.5}, awkward) {
		d := chart.Draw()
		var svg struct {
			Text []string `xml:"text"`
		}
		err := xml.Unmarshal(d.SVG(), &svg)
		if err != nil || !slices.Contains(svg.Text, awkward) {
			t.Errorf("the labels are %q, %v", svg.Text, err)
		}
		pdf, err := d.PDF()
		if err != nil || !bytes.HasPrefix(pdf, []byte("%PDF")) || bytes.Contains(pdf, []byte("/BaseFont")) ||
			bytes.Contains(pdf, []byte("</text>")) {
			t.Errorf("the PDF should hold outlines, and name no font: %v", err)
		}
	}
}

func BenchmarkLines(b *testing.B) {
	chart := Lines{X: Axis{Label: "generation"}, Y: Axis{Label: "learnability"}}
	for style := range 3 {
		var points []Point
		for x := range 101 {
			y := math.Sin(float64(x + style))
			points = append(points, Point{float64(x), y, y - 0.1, y + 0.1})
		}
		runs := slices.Repeat([][]Point{points}, 5)
		chart.Series = append(chart.Series, Series{Label: "a learner", Style: style, Points: points, Runs: runs})
	}
	b.ReportAllocs()
	for b.Loop() {
		d := chart.Draw()
		d.SVG()
		if _, err := d.PDF(); err != nil {
			b.Fatal(err)
		}
	}
}
