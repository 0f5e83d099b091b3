package report

import "patois/core/statistics"

// JSON returns every number of the analysis, as the fields of an object. A caller may add its own.
func (a *Analysis) JSON() map[string]any {
	var comparisons [2]*statistics.Comparison // each is null where there is none
	for i := range a.Comparisons {
		comparisons[i] = &a.Comparisons[i]
	}
	return map[string]any{
		"name":               a.Name,
		"dir":                a.Dir,
		"notes":              a.Notes,
		"keys":               a.Keys,
		"finding":            a.finding(),
		"conditions":         mapEach(a.Picked, a.conditionJSON),
		"comparison":         comparisons[0],
		"second_comparison":  comparisons[1],
		"invasions":          a.Invasions,
		"cross_learnability": a.Crosses,
		"consensus":          a.Consensuses,
	}
}

type conditionJSON struct {
	Learner  string                       `json:"learner"`
	Values   map[string]string            `json:"values"`
	Measures map[string]statistics.Sample `json:"measures"`
	// TakenAt has the generation of each measure that has no value in the last.
	TakenAt map[string]int `json:"taken_at,omitempty"`
	// Remarks says why a measure is empty, or says little.
	Remarks  map[string]string    `json:"remarks,omitempty"`
	Failures []statistics.Failure `json:"failures,omitempty"`
}

func (a *Analysis) conditionJSON(s statistics.Summary) conditionJSON {
	c := conditionJSON{
		Learner:  s.Learner,
		Values:   map[string]string{},
		Measures: map[string]statistics.Sample{},
		TakenAt:  map[string]int{},
		Remarks:  map[string]string{},
		Failures: s.Failures,
	}
	for i, key := range a.Keys {
		c.Values[key] = s.Values[i]
	}
	for i, column := range s.Columns {
		if s.Last[i].N > 0 {
			c.Measures[column.Name] = s.Last[i]
		}
		if s.LastAt[i] != s.Generations {
			c.TakenAt[column.Name] = s.LastAt[i]
		}
		remark := columnRemark(s, i)
		if remark != "" {
			c.Remarks[column.Name] = remark
		}
	}
	return c
}
