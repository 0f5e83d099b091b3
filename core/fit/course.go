package fit

import (
	"patois/agents/measure"
	"patois/core/record"
	"patois/core/statistics"
	"patois/learners/language"
	"patois/learners/random"
)

// A Course has a sample over the chains for each step, which is a generation counted from a chain's first.
type Course []statistics.Sample

// Courses has a course for each of [measure.LabColumns].
type Courses []Course

// newCourse returns an empty one, as long as the longest chain.
func (f *Fit) newCourse() Course {
	longest := 0
	for _, chain := range f.Chains {
		longest = max(longest, len(chain.Generations))
	}
	return make(Course, longest)
}

func (f *Fit) newCourses() Courses {
	courses := make(Courses, len(measure.LabColumns()))
	for i := range courses {
		courses[i] = f.newCourse()
	}
	return courses
}

// PeoplesCourses measures what the people produced.
func (f *Fit) PeoplesCourses() Courses {
	courses := f.newCourses()
	for c, chain := range f.Chains {
		var previous []*language.Utterance
		for step, output := range chain.Generations {
			seed := random.Derive(uint64(c), uint64(step))
			for i, value := range measure.Lab(previous, output, seed) {
				courses[i][step].Add(value)
			}
			previous = output
		}
	}
	return courses
}

// OwnCourses reads a learner's own chains, where replicate r began from the people's chain r mod their number.
// Its generation 0 is step 1. The replicates of a chain count as one, by their mean, and end where the people's
// chain did. It returns nil unless every run is done, as the others alone might mislead.
func (f *Fit) OwnCourses(runs statistics.Reader, c record.Condition, replicates int) (Courses, error) {
	courses := f.newCourses()
	columns := measure.LabColumns()
	for first, chain := range f.Chains {
		ofChain := f.newCourses()
		addRow := func(generation int, row []float64) {
			step := generation + 1
			for i, column := range columns {
				place := c.Columns.Index(column.Name)
				if place >= 0 && step < len(chain.Generations) {
					ofChain[i][step].Add(row[place])
				}
			}
		}
		for replicate := first; replicate < replicates; replicate += len(f.Chains) {
			run, err := runs.Read(c, replicate, addRow)
			if err != nil || run.State != record.Done {
				return nil, err
			}
		}
		for i, course := range ofChain {
			for step, sample := range course {
				courses[i][step].Add(sample.Mean())
			}
		}
	}
	return courses, nil
}
