package statistics

import (
	"math"
	"slices"

	"patois/core/record"
	"patois/learners"
)

const (
	// maxSteps bounds the generations, or the passes of training, that a course keeps after its first.
	maxSteps = 100
	// SingleRuns is the number of replicates, from 0, that a course also keeps singly.
	SingleRuns = 5
)

// A Course is a value over time, at evenly spread moments.
type Course []Moment

// A Moment is a generation or a pass of training.
type Moment struct {
	At     int
	Sample Sample
	// Runs is NaN for a replicate with no value.
	Runs [SingleRuns]float64
}

// A History is what a figure needs of one condition's runs. Its size does not grow with them.
type History struct {
	// Courses has one for each column. That of a part's share of a gene's value is empty.
	Courses []Course
	// Training is the founders' loss by pass.
	Training Course
	// Details are those of replicate 0.
	Details []record.Detail
}

// Trace returns the history of a condition.
func Trace(runs Reader, s Summary) (History, error) {
	var history History
	columns := make([]thinner, len(s.Columns))
	for i, column := range s.Columns {
		if column.OfWhole() || !IsValueShare(column) {
			columns[i] = newThinner(s.FirstAt[i], s.LastAt[i])
		}
	}
	var training thinner
	for replicate := range s.Replicates {
		run, err := read(runs, s.Condition, replicate, func(generation int, values row) {
			for i, value := range values {
				columns[i].add(generation, replicate, value)
			}
		})
		if err != nil {
			return History{}, err
		}
		if run.State != record.Done || len(run.Details) == 0 {
			continue
		}
		if replicate == 0 {
			history.Details = run.Details
		}
		curve := run.Details[0].Curve
		if training.moments == nil && curve != nil {
			training = newThinner(1, len(curve))
		}
		for pass, loss := range curve {
			training.add(pass+1, replicate, loss)
		}
	}
	for _, column := range columns {
		history.Courses = append(history.Courses, column.course())
	}
	history.Training = training.course()
	return history, nil
}

// A thinner builds a course. It cuts a span of time into equal steps, and keeps the latest moment of
// each that has a value. The first moment is a step to itself. The zero thinner keeps nothing.
type thinner struct {
	first, last, step int
	moments           []Moment
}

func newThinner(first, last int) thinner {
	t := thinner{first: first, last: last, step: max(1, learners.DivideUp(last-first, maxSteps))}
	t.moments = make([]Moment, 1+t.stepOf(last))
	return t
}

func (t *thinner) stepOf(at int) int { return learners.DivideUp(at-t.first, t.step) }

func (t *thinner) add(at, replicate int, value float64) {
	if t.moments == nil || math.IsNaN(value) || at < t.first || at > t.last {
		return
	}
	m := &t.moments[t.stepOf(at)]
	if !m.Sample.Taken() || at > m.At {
		*m = Moment{At: at}
		for i := range m.Runs {
			m.Runs[i] = math.NaN()
		}
	}
	if at != m.At {
		return
	}
	m.Sample.Add(value)
	if replicate < SingleRuns {
		m.Runs[replicate] = value
	}
}

// course returns the moments that have a mean.
func (t *thinner) course() Course {
	return slices.DeleteFunc(t.moments, func(m Moment) bool { return m.Sample.N == 0 })
}
