package statistics

import (
	"slices"

	"patois/core/record"
)

// A Consensus is how long a closed group takes until all its agents have one grammar.
type Consensus struct {
	Summary Summary  `json:"-"`
	Learner string   `json:"learner"`
	Values  []string `json:"values,omitempty"`
	// Reached counts the runs that got there, of those that finished.
	Reached  int `json:"reached"`
	Finished int `json:"finished"`
	// Generation has the first recorded one in which each run was there. It is empty unless all of them
	// got there, as the mean of the quick ones would mislead.
	Generation Sample `json:"generation"`
}

// Consensuses returns that of each closed group whose dominant share was measured over generations.
// It returns none if no run came to a consensus after its first generation.
func Consensuses(runs Reader, summaries []Summary) ([]Consensus, error) {
	var all []Consensus
	arose := false
	for _, s := range summaries {
		shareAt := Find(s.Columns, record.Column{Measure: DominantShare})
		if !s.Closed || shareAt < 0 || s.Last[shareAt].N == 0 {
			continue
		}
		generations, err := firstGenerationsAtOne(runs, s, shareAt)
		if err != nil {
			return nil, err
		}
		c := Consensus{Summary: s, Learner: s.Learner, Values: s.Values, Finished: s.Finished}
		c.Reached = len(generations)
		if c.Reached == c.Finished {
			for _, generation := range generations {
				c.Generation.Add(float64(generation))
			}
		}
		arose = arose || slices.ContainsFunc(generations, func(generation int) bool { return generation > 0 })
		all = append(all, c)
	}
	if !arose {
		return nil, nil
	}
	return all, nil
}

// firstGenerationsAtOne returns the first generation in which a column is 1, for each run that has one.
func firstGenerationsAtOne(runs Reader, s Summary, column int) ([]int, error) {
	var generations []int
	for replicate := range s.Replicates {
		found := false
		_, err := read(runs, s.Condition, replicate, func(generation int, values row) {
			if !found && values[column] == 1 {
				found = true
				generations = append(generations, generation)
			}
		})
		if err != nil {
			return nil, err
		}
	}
	return generations, nil
}
