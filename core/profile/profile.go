// Package profile defines the standard tasks of a learner's profile, and turns the stored runs of each into
// one number for each learner. A task is a shipped scenario, which core/study runs. docs/profile.md
// gives the methods.
package profile

import (
	"math"

	"patois/core/record"
	"patois/core/statistics"
)

// A Profile puts one learner beside the built-in ones. It has no overall score.
type Profile struct {
	record.Provenance
	// Learner is the name of the one that is profiled, and Dir the folder that holds the profile.
	Learner, Dir string
	Outcomes     []Outcome
}

// An Outcome is how all learners did in one task.
type Outcome struct {
	Task
	// Question is the description of its scenario.
	Question   string
	Replicates int
	// Points has the value of the first swept key at each point of the sweep. With no sweep, it has one, "".
	Points []string
	// Own is the row of the learner that is profiled.
	Own     Row
	BuiltIn []Row
	// Notes are what a reader of that learner's row must know.
	Notes []string
}

// Rows returns the profiled learner's row, and then the others.
func (o Outcome) Rows() []Row { return append([]Row{o.Own}, o.BuiltIn...) }

// A Row is how one learner did in one task.
type Row struct {
	Learner string
	Status  Status
	// Remark says why there is no mean.
	Remark string
	Estimate
	// Scores has those of its runs, at each point of the sweep.
	Scores []statistics.Sample
	// Dir is the results folder with those runs, relative to the profile's and written with slashes.
	Dir string
}

// An Estimate is a number with its 95% interval. Each is NaN where there is none. High is infinite if
// the interval goes beyond the most sentences that were tried, and Low is 0 if it goes below the fewest.
type Estimate struct{ Mean, Low, High float64 }

// A Status says whether a row has a mean, or why not.
type Status string

// The statuses.
const (
	Measured      Status = "measured"
	NotReached    Status = "not reached"     // even the most sentences are too few
	ReachedAtOnce Status = "reached at once" // even the fewest are enough
	CannotTake    Status = "cannot take"     // the learner lacks an ability, or refuses the scenario
	Failed        Status = "failed"          // in some run, so that a mean of the others would flatter it
)

// Unmeasured returns a row with no number.
func Unmeasured(learner string, status Status, remark string) Row {
	none := Estimate{math.NaN(), math.NaN(), math.NaN()}
	return Row{Learner: learner, Status: status, Remark: remark, Estimate: none}
}

// rounding is the size below which a score is an artefact of arithmetic.
const rounding = 1e-12

// AboveFloor reports whether the interval of a row's score lies above 0.
func (r Row) AboveFloor() bool { return r.Low > rounding }

// BelowFloor reports whether it lies below.
func (r Row) BelowFloor() bool { return r.High < -rounding }
