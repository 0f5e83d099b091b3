package record

import "slices"

// MaxRuns bounds the runs of a study.
const MaxRuns = 10_000_000

// KeySize is the number of bytes in an experiment's key, which is written in hexadecimal.
const KeySize = 16

// A Manifest says what a folder's runs are.
type Manifest struct {
	Format int `json:"format"`
	Provenance
	Platform    string `json:"platform"`
	Name        string `json:"name"`
	Description string `json:"description,omitempty"`
	// Source is the scenario's own folder, relative to this one or, if Shipped, inside the binary.
	Source  string `json:"source"`
	Shipped bool   `json:"shipped,omitempty"`
	// Added has the folder of each plugin that came from another than Source, by the plugin's clean name.
	// Each is relative to this one.
	Added map[string]string `json:"added,omitempty"`
	// Plugins has the fingerprint of each learner's plugin, and Inputs the SHA-256 of each file.
	Plugins map[string]string `json:"plugins"`
	Inputs  map[string]string `json:"inputs,omitempty"`
	Notes   []string          `json:"notes,omitempty"`
	// Dependencies is a copy, for a reader, of what the runs' plugins depended on.
	Dependencies Dependencies `json:"dependencies,omitempty"`
	// Behaviours has a hash of what a child did in each plugin's brief check, by a hash of the identity
	// and the learner that it was checked with.
	Behaviours map[string]string `json:"behaviours,omitempty"`
	// RankBy is the column that the scenario ranks its learners by, if it names one.
	RankBy string `json:"rank_by,omitempty"`
	// Measures are those that the scenario lists, in its order, if it lists any.
	Measures []string `json:"measures,omitempty"`

	Replicates int `json:"replicates"`
	// Keys lists the swept keys.
	Keys       []string    `json:"keys,omitempty"`
	Conditions []Condition `json:"conditions"`
	// Experiments has, by key, those of the conditions, and any earlier ones of the same identities.
	Experiments map[string]*Experiment `json:"experiments"`
	Published   []Curve                `json:"published,omitempty"`
	// Observed is set in the folder of a fit. Replicate r of every condition scores chain r.
	Observed []Chain `json:"observed,omitempty"`
}

// Columns lists the columns of all conditions, each name once.
func (m *Manifest) Columns() Columns {
	var columns Columns
	listed := map[string]bool{}
	for _, condition := range m.Conditions {
		for _, column := range condition.Columns {
			if !listed[column.Name] {
				listed[column.Name] = true
				columns = append(columns, column)
			}
		}
	}
	return columns
}

// Uses reports whether some condition has the experiment with that key.
func (m *Manifest) Uses(key string) bool {
	return slices.ContainsFunc(m.Conditions, func(c Condition) bool { return c.Key == key })
}

// Title names one of the manifest's conditions in a message.
func (m *Manifest) Title(c Condition) string { return Title(c.Learner, m.Keys, c.Values) }

// Title names a condition in a message, as in "inducer, population.size=20".
func Title(learner string, keys, values []string) string {
	for i, key := range keys {
		learner += ", " + key + "=" + values[i]
	}
	return learner
}

// Provenance is the program that made a folder, and the arguments that it was last given.
type Provenance struct {
	Build   string   `json:"build"`
	Command []string `json:"command"`
}

// A Condition is a learner, or a mix such as "a+b", with a value for each swept key.
type Condition struct {
	Learner string   `json:"learner"`
	Values  []string `json:"values,omitempty"`
	// Key names its experiment, which other conditions may share.
	Key         string `json:"experiment"`
	*Experiment `json:"-"`
}
