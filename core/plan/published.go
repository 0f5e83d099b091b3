package plan

import (
	"encoding/csv"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"patois/core/record"
	"patois/core/scenario"
	"patois/learners/language"
)

// readPublished keeps the curves that belong beside some condition. Overrides may leave one with none.
func (p *planner) readPublished() error {
	var faults []error
	point := p.Points[0]
	for i, published := range point.Published {
		curves, err := readCurves(p.inputs.section(point, "published."+strconv.Itoa(i), fileHashes{}), published)
		if err != nil {
			faults = append(faults, err)
		}
		for _, curve := range curves {
			if p.hasPlaceFor(curve) {
				p.Published = append(p.Published, curve)
			} else {
				p.note(curve.Label,
					"its "+curve.Measure+" is not drawn, as no condition that it belongs beside has that measure")
			}
		}
	}
	return errors.Join(faults...)
}

func (p *planner) hasPlaceFor(curve record.Curve) bool {
	for key, value := range curve.Where {
		if !slices.Contains(p.Keys, key) && p.Points[0].Text(key) != value {
			return false
		}
	}
	return slices.ContainsFunc(p.Conditions, func(c Condition) bool {
		return curve.Beside(c.Learner, p.Keys, c.Point.Values) && c.Columns.Has(curve.Measure)
	})
}

// readCurves returns a curve for each measure that the file has a value of.
func readCurves(s section, published scenario.Published) ([]record.Curve, error) {
	file, err := s.textFile("file", published.File)
	if err != nil {
		return nil, err
	}
	var curves []record.Curve
	for number, line := range language.Lines(file.text) {
		cells, err := csv.NewReader(strings.NewReader(line)).Read()
		if err != nil {
			return nil, file.blame(number, "not a line of CSV: %v", errors.Unwrap(err))
		}
		for i := range cells {
			cells[i] = strings.TrimSpace(cells[i])
		}
		if curves == nil {
			curves, err = readCurveHeader(cells, published)
		} else {
			err = addCurvePoints(curves, cells)
		}
		if err != nil {
			return nil, file.blame(number, "%v", err)
		}
	}
	curves = slices.DeleteFunc(curves, func(c record.Curve) bool { return c.Values == nil })
	if len(curves) == 0 {
		return nil, file.blame(0, "the file has no values")
	}
	return curves, nil
}

func readCurveHeader(cells []string, published scenario.Published) ([]record.Curve, error) {
	if cells[0] != "generation" || len(cells) < 2 {
		return nil, errors.New("the header must be generation and then measures, with commas between")
	}
	var curves []record.Curve
	for _, name := range cells[1:] {
		curve := record.Curve{Label: published.Label, Learner: published.Learner, Where: published.Where, Measure: name}
		curves = append(curves, curve)
	}
	return curves, nil
}

// addCurvePoints adds one line's values, each to the curve of its column.
func addCurvePoints(curves []record.Curve, cells []string) error {
	if len(cells) != 1+len(curves) {
		return fmt.Errorf("%d columns, where the header has %d", len(cells), 1+len(curves))
	}
	for i, cell := range cells[1:] {
		if cell == "" {
			continue
		}
		generation, err := strconv.ParseFloat(cells[0], 64)
		if err != nil || generation != float64(int(generation)) {
			return fmt.Errorf("the generation %q is not a whole number", cells[0])
		}
		value, err := strconv.ParseFloat(cell, 64)
		if err != nil || math.IsNaN(value) || math.IsInf(value, 0) {
			return fmt.Errorf("%q is not a number", cell)
		}
		curves[i].Generations = append(curves[i].Generations, int(generation))
		curves[i].Values = append(curves[i].Values, value)
	}
	return nil
}
