package scheduler

import (
	"patois/agents"
	"patois/agents/probe"
)

// A Store keeps results. It is safe for concurrent use. A run is named by its experiment's key and
// its replicate.
type Store interface {
	// Done reports whether a run is finished.
	Done(key string, replicate int) bool
	// Resumable reports whether a run may have a snapshot.
	Resumable(key string, replicate int) bool
	// Begin starts an attempt at a run. With resume, it carries on from the run's snapshot, if it
	// has a sound one, and returns that.
	Begin(key string, replicate int, resume bool) (Log, *agents.Snapshot, error)
	// Flush makes everything that was logged survive the end of this process.
	Flush() error
}

// A Log takes the parts of one attempt at a run, in order.
type Log interface{ Append(Part) error }

// A Part is what a run has made since its last part.
type Part struct {
	// Rows holds, for each generation recorded, its number and then the experiment's columns.
	Rows     []float64
	Glimpses []Glimpse
	// Seconds is the run's share of the time taken.
	Seconds float64
	// Snapshot, if set, is the state after the last of the rows.
	Snapshot *agents.Snapshot
	// The last part is Done, and holds the last row, or has a Failure.
	Done    bool
	Failure *Failure
}

// A Glimpse is what numbers do not show of a run's first or last generation.
type Glimpse struct {
	Generation int `json:"generation"`
	// Sample is what one agent says, and Mistakes what one gets wrong, by probe. Only replicate 0 has them.
	Sample   []Saying                   `json:"sample,omitempty"`
	Mistakes map[string][]probe.Mistake `json:"mistakes,omitempty"`
	// Curve is the mean loss after each pass of training.
	Curve []float64 `json:"curve,omitempty"`
}

// A Saying is an utterance as it is stored.
type Saying struct {
	Meaning string `json:"meaning,omitempty"`
	Form    string `json:"form"`
}

// A Failure says where and why a run stopped.
type Failure struct {
	Generation int    `json:"generation"`
	Message    string `json:"message"`
}
