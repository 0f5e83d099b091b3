package record

import (
	"math"
	"strconv"
)

// A Detail is what a row does not show of a generation. [Experiment.HasDetail] says which have one.
//
// In a [Run], its maps are by the probe's name, and elsewhere by its key; see [Experiment.ProbeKeys].
type Detail struct {
	Generation int `json:"generation"`
	// Sample is what one agent says, and Language its forms for the first meanings of the space. Only
	// replicate 0 has them.
	Sample   []Utterance `json:"sample,omitempty"`
	Language []Utterance `json:"language,omitempty"`
	// Mistakes are what one agent of replicate 0 gets wrong.
	Mistakes map[string][]Mistake `json:"mistakes,omitempty"`
	// Breakdowns has one for each further column of a probe's file that has a few levels.
	Breakdowns map[string][]Breakdown `json:"breakdowns,omitempty"`
	// Scores are those of a run that scores a chain of people.
	Scores *Scores `json:"scores,omitempty"`
	// Curve is the mean loss after each pass of training.
	Curve []float64 `json:"curve,omitempty"`
}

// Empty reports whether the detail holds nothing, and so is not stored.
func (d Detail) Empty() bool {
	return d.Sample == nil && d.Curve == nil && d.Scores == nil && len(d.Breakdowns) == 0
}

// An Utterance is a form with an optional meaning, as text.
type Utterance struct {
	Meaning string `json:"meaning,omitempty"`
	Form    string `json:"form"`
}

// A Mistake is an item of a probe that an agent got wrong.
type Mistake struct {
	Kind     string `json:"kind"`
	Prompt   string `json:"prompt"`
	Expected string `json:"expected"`
	Answer   string `json:"answer"`
}

// A Breakdown is a probe's main score by a further column of its file.
type Breakdown struct {
	Attribute string `json:"attribute"`
	// Levels are the column's values, or ranges of them. Numbers are in rising order.
	Levels []string `json:"levels"`
	// Scores has the mean over the items of each level, and over the agents that were probed.
	Scores []float64 `json:"scores"`
}

// ParseNumbers returns some levels as numbers, if each is a finite number.
func ParseNumbers(levels []string) (numbers []float64, ok bool) {
	for _, level := range levels {
		number, err := strconv.ParseFloat(level, 64)
		if err != nil || math.IsNaN(number) || math.IsInf(number, 0) {
			return nil, false
		}
		numbers = append(numbers, number)
	}
	return numbers, true
}
