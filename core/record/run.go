package record

import "iter"

// A State is how far a run has come. Of several attempts, the one with the highest counts.
type State uint8

// The states.
const (
	Missing State = iota
	Failed
	Done
)

// A Run is what is known of a run besides its rows.
type Run struct {
	State State
	// Seconds is the time that it took to compute.
	Seconds float64
	Details []Detail
	Failure *Failure
}

// A Part is what a run has made since its last part.
type Part struct {
	// Rows holds, for each generation recorded, its number and then the experiment's columns.
	Rows    []float64
	Details []Detail
	// Seconds is the run's share of the time taken.
	Seconds float64
	// The last part is Done, and holds the last row, or has a Failure.
	Done    bool
	Failure *Failure
}

// A Log stores one attempt at a run.
type Log interface {
	// Append takes the run's parts, in order.
	Append(Part) error
	// Save keeps the speakers of the generation that the latest part reached. If it fails, the run
	// can go on.
	Save(*Snapshot) error
}

// A Failure says where and why a run stopped.
type Failure struct {
	Generation int    `json:"generation"`
	Message    string `json:"message"`
}

// A Snapshot holds the speakers of one generation as text. A run can carry on from it.
type Snapshot struct {
	Generation int
	// Kinds has that of the agent in each place.
	Kinds []int
	// Positions has, for each inherited setting, that of the agent in each place.
	Positions [][]uint16 `json:",omitempty"`
	// Descriptions yields that of the agent in each place, until an error. Together they may not fit
	// in memory, so they are fetched as they are read.
	Descriptions iter.Seq2[string, error] `json:"-"`
	// Previous, if set, is the generation before. It allows this one to be measured again.
	Previous *Snapshot
}

// Measurable reports whether the snapshot has all that is needed to measure its generation.
func (s *Snapshot) Measurable() bool { return s.Generation == 0 || s.Previous != nil }
