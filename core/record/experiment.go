package record

import (
	"encoding/json"
	"slices"
)

// An Experiment is how some runs' agents live, and what is recorded of them. Its runs differ only
// in their replicate.
type Experiment struct {
	// Identity holds the settings that decide how the agents live, and IdentityKey is its hash.
	// Experiments with one identity have the same agents, and differ only in what they record.
	Identity    json.RawMessage `json:"identity"`
	IdentityKey string          `json:"identity_key,omitempty"`
	// Source is where the founders come from.
	Source Source `json:"source"`
	// Founders has the number of founders of each learner. It is 0 for one that a schedule brings in later.
	Founders map[string]int `json:"founders"`

	Generations int     `json:"generations"`
	RecordEvery int     `json:"record_every"`
	Columns     Columns `json:"columns"`
	// CurveAgents is the most agents that a [Detail]'s curve is the mean of, or 0 if no learner has one.
	CurveAgents int `json:"curve_agents,omitempty"`
	// HasSpace says that the agents speak for a space of meanings.
	HasSpace bool `json:"has_space,omitempty"`
	// Closed says that the founders are never replaced.
	Closed bool `json:"closed,omitempty"`
	// FixedKinds says that the scenario, and not selection, sets the kinds' shares at some time.
	FixedKinds bool `json:"fixed_kinds,omitempty"`
	// Groups names the population's groups, if it has any.
	Groups  []string `json:"groups,omitempty"`
	Genes   []Gene   `json:"genes,omitempty"`
	Changes []Change `json:"changes,omitempty"`

	// Supersedes has the keys of the experiments that this one has extended, the latest first.
	Supersedes []string `json:"supersedes,omitempty"`
}

// A Gene is a setting that children inherit.
type Gene struct {
	Name string `json:"name"`
	Key  string `json:"key"`
	// Values has the text of each, and Start the position of the founders'.
	Values []string `json:"values"`
	Start  int      `json:"start"`
}

// A Change is an entry of a schedule.
type Change struct {
	Generation int `json:"generation"`
	// Settings has each key that it sets with its value, as in "population.contact: 0.3".
	Settings []string `json:"settings"`
}

// Records reports whether a generation gets a row: every nth, the last, and any that a column names.
func (e *Experiment) Records(generation int) bool {
	return generation%e.RecordEvery == 0 || e.HasDetail(generation)
}

// HasDetail reports whether a generation gets a [Detail]: the first, the last, any that a
// column names and, with a space of meanings, those of the 1st, 2nd, 5th, 10th, 20th… row after the first.
func (e *Experiment) HasDetail(generation int) bool {
	for i := range e.Columns {
		if slices.Contains(e.Columns[i].Generations, generation) {
			return true
		}
	}
	if generation == 0 || generation == e.Generations {
		return true
	}
	return e.HasSpace && generation%e.RecordEvery == 0 && isRound(generation/e.RecordEvery)
}

// isRound reports whether a positive number is 1, 2 or 5 times a power of ten.
func isRound(n int) bool {
	for n%10 == 0 {
		n /= 10
	}
	return n == 1 || n == 2 || n == 5
}

// ProbeKeys returns, by name, a key for each probe that is taken in a generation. The key is the
// definition of its first column, so an edited probe has another.
func (e *Experiment) ProbeKeys(generation int) map[string]string {
	keys := map[string]string{}
	for _, column := range slices.Backward(e.Columns) {
		if column.Probe != "" && column.OfWhole() && column.TakenIn(generation) {
			keys[column.Probe] = column.Definition
		}
	}
	return keys
}

// A Source is a sort of beginning for the founders, named by its key in the scenario.
type Source string

// The sources.
const (
	FromCorpus  Source = "corpus"
	FromGrammar Source = "grammar"
	FromRandom  Source = "random"
	FromState   Source = "state"
	// FromNothing has no key of its own: the founders hear no sentence.
	FromNothing Source = "nothing"
)

// IsLanguage reports whether the founders hear something that could be learned and kept.
func (s Source) IsLanguage() bool { return s == FromCorpus || s == FromGrammar }
