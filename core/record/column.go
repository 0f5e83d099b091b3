// Package record defines what is stored of a study: its columns, its runs and its manifest. It
// imports nothing of ours, so every package that writes or reads results can share it.
package record

import "slices"

// A Column is one number in each row of results. Readers learn what it means from these fields,
// and never from its name.
type Column struct {
	// Name heads the column in a table, as in "withheld.exact_unseen".
	Name string `json:"name"`
	// Measure is what it measures. For a probe's column it is the score, as in "exact".
	Measure string `json:"measure"`
	// Probe names the probe that fills it, if one does.
	Probe string `json:"probe,omitempty"`
	// Variant is empty for the measure itself.
	Variant Variant `json:"variant,omitempty"`
	// Subject is the learner or the grammar that it concerns, where a measure has a column for each.
	Subject string `json:"subject,omitempty"`
	// Group or Kind, if set, names the part of the population that it is taken of.
	Group string `json:"group,omitempty"`
	Kind  string `json:"kind,omitempty"`
	// Gene names the inherited setting that it concerns, if any. Its Measure is then "position", "mean" or
	// "share", and a share's Subject is the value.
	Gene string `json:"gene,omitempty"`
	// Label, if set, says what it holds better than its name does.
	Label  string    `json:"label,omitempty"`
	Unit   Unit      `json:"unit,omitempty"`
	Better Direction `json:"better,omitempty"`
	// Generations lists when it is taken. Nil means in every generation that has a row.
	Generations []int `json:"generations,omitempty"`
	// Definition is a hash of all that decides its values, apart from the run's identity. Two columns
	// with one definition agree wherever both are taken, whatever their names.
	Definition string `json:"definition,omitempty"`
}

// OfWhole reports whether the column is taken of the whole population, and not of a group or a kind.
func (c Column) OfWhole() bool { return c.Group == "" && c.Kind == "" }

// TakenIn reports whether the column is filled in a generation that has a row.
func (c Column) TakenIn(generation int) bool {
	return c.Generations == nil || slices.Contains(c.Generations, generation)
}

// A Variant tells apart the columns of one measure.
type Variant string

// The variants.
const (
	Unseen     Variant = "unseen"     // over the probe's items that the agent did not hear
	Known      Variant = "known"      // over the probe's items whose words it has all heard
	Ceiling    Variant = "ceiling"    // the most that an estimate can show
	Heard      Variant = "heard"      // of the founders' input, not of an agent
	Baseline   Variant = "baseline"   // what a language without structure reaches by chance
	Control    Variant = "control"    // of an agent that was taught an unrelated language
	Impossible Variant = "impossible" // the share of the test sentences that got no probability
	Coverage   Variant = "coverage"   // the share of the test sentences that it could be taken on
	Agents     Variant = "agents"     // the number of agents for which the measure is defined
	Taught     Variant = "taught"     // of a pupil taught the last generation's language
	Unevolved  Variant = "unevolved"  // of a pupil taught the founders' source
)

// A Unit is what a column's numbers count. A plugin may name its own, such as "rules".
type Unit string

// The units that Patois itself measures in.
const (
	Share       Unit = "share"                // from 0 to 1
	Difference  Unit = "difference of shares" // from −1 to 1, with 0 for no difference
	Correlation Unit = "correlation"          // from −1 to 1
	ZScore      Unit = "z-score"
	Saving      Unit = "share of bytes saved" // at most 1, and below 0 for a text that grows
	Bits        Unit = "bits"
	Items       Unit = "items"
	Tokens      Unit = "tokens"
)

// A Direction says which end of a column is the better one. It is empty where neither is.
type Direction string

// The directions.
const (
	Higher Direction = "higher"
	Lower  Direction = "lower"
)

// Columns are those of a row, in order.
type Columns []Column

// Names returns the name of each column.
func (columns Columns) Names() []string {
	names := make([]string, len(columns))
	for i, column := range columns {
		names[i] = column.Name
	}
	return names
}

// Index returns where the column of that name stands, or -1.
func (columns Columns) Index(name string) int {
	return slices.IndexFunc(columns, func(column Column) bool { return column.Name == name })
}

// Has reports whether there is a column of that name.
func (columns Columns) Has(name string) bool { return columns.Index(name) >= 0 }
