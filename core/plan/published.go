package plan

import (
	"errors"
	"slices"
	"strconv"

	"patois/core/record"
	"patois/core/scenario"
	"patois/learners/language/datafile"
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

// curvesLayout has a column of generations. Each other column is a measure.
var curvesLayout = datafile.Layout{Items: "values", Optional: []string{datafile.Generation}, Sparse: true}

// readCurves returns a curve for each measure that the file has a value of.
func readCurves(s section, published scenario.Published) ([]record.Curve, error) {
	file, err := s.dataFile("file", published.File)
	if err != nil {
		return nil, err
	}
	options := datafile.Options{Format: datafile.CSV, Header: new(true), Comments: new(true)}
	table, err := datafile.Read(file, curvesLayout, options)
	if err != nil {
		return nil, err
	}
	if !table.Has(datafile.Generation) {
		return nil, table.Blame(0, "the header must be generation and then measures, with commas between")
	}
	var curves []record.Curve
	for _, column := range table.Others() {
		curve := record.Curve{Label: published.Label, Learner: published.Learner, Where: published.Where}
		if err := fillCurve(&curve, table, column); err != nil {
			return nil, err
		}
		if curve.Values != nil {
			curves = append(curves, curve)
		}
	}
	if curves == nil {
		return nil, table.Blame(0, "the file has no values")
	}
	return curves, nil
}

// fillCurve gives a curve the measure and the values of a column.
func fillCurve(curve *record.Curve, table *datafile.Table, column int) error {
	curve.Measure = table.Name(column)
	for _, row := range table.Rows {
		cell := row.Cell(column)
		if cell == "" {
			continue
		}
		generation, err := table.Generation(row)
		if err != nil {
			return err
		}
		value, isNumber := record.ParseNumbers([]string{cell})
		if !isNumber {
			return table.Blame(row.Line, "%q is not a number", cell)
		}
		curve.Generations = append(curve.Generations, generation)
		curve.Values = append(curve.Values, value...)
	}
	return nil
}
