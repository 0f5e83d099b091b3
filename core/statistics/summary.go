package statistics

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"patois/core/record"
)

// A Summary is how one condition began and ended, over its replicates.
type Summary struct {
	record.Condition
	// Index is where the condition stands in the manifest.
	Index      int
	Replicates int
	// First and Last have a sample for each of the condition's columns, from the first and the last
	// generation in which any run has a value for it. FirstAt and LastAt are those generations.
	First, Last     []Sample
	FirstAt, LastAt []int
	// Varies says of each column whether it takes more than one value, over all runs and generations.
	Varies []bool
	// Endings has, by name, where the runs left each gene.
	Endings map[string]Endings
	// Finished and Failures account for the runs that have ended.
	Finished int
	Failures []Failure
	Seconds  float64
}

// A Failure is that of one replicate.
type Failure struct {
	Replicate int `json:"replicate"`
	record.Failure
}

// FounderCount is the number of agents in generation 0.
func (s Summary) FounderCount() int {
	count := 0
	for _, ofKind := range s.Founders {
		count += ofKind
	}
	return count
}

// Place returns where the column of that name stands, or -1 if no run has a value for it.
func (s Summary) Place(name string) int {
	at := s.Columns.Index(name)
	if at < 0 || !s.Last[at].Taken() {
		return -1
	}
	return at
}

// Of returns the last sample of the column of that name, which is empty if the condition lacks it.
func (s Summary) Of(name string) Sample { return s.last(s.Columns.Index(name)) }

// Like is [Summary.Of] for the column that [Find] finds.
func (s Summary) Like(column record.Column) Sample { return s.last(Find(s.Columns, column)) }

func (s Summary) last(place int) Sample {
	if place < 0 {
		return Sample{}
	}
	return s.Last[place]
}

// untested is why a run has no generalisation.
const untested = "nothing was unheard, or no foil could be made"

// WhyEmpty says why one of the condition's samples of a column has no mean. It is empty if the sample
// has one, or if there is no more to say than that no run has a value.
func (s Summary) WhyEmpty(column record.Column, sample Sample) string {
	switch {
	case sample.N > 0:
		return ""
	case s.Finished == 0:
		return "no run finished"
	case sample.Infinite > 0:
		return fmt.Sprintf("some test sentences got no probability in %d of %d runs, so there is no mean %s",
			sample.Infinite, s.Finished, column.Name)
	case Is(Whole(column), Generalisation):
		return untested + ", so there is no " + column.Name
	}
	return ""
}

// Summarise returns a summary of each condition.
func Summarise(m *record.Manifest, runs Reader) ([]Summary, error) {
	summaries := make([]Summary, len(m.Conditions))
	for i, c := range m.Conditions {
		s := Summary{
			Condition:  c,
			Index:      i,
			Replicates: m.Replicates,
			First:      make([]Sample, len(c.Columns)),
			Last:       make([]Sample, len(c.Columns)),
			FirstAt:    slices.Repeat([]int{c.Generations}, len(c.Columns)),
			LastAt:     slices.Repeat([]int{c.Generations}, len(c.Columns)),
			Varies:     make([]bool, len(c.Columns)),
			Endings:    newEndings(c.Genes),
		}
		for replicate := range m.Replicates {
			run, err := read(runs, c, replicate, s.addRow)
			if err != nil {
				return nil, err
			}
			s.addRun(replicate, run)
		}
		summaries[i] = s
	}
	return summaries, nil
}

func (s *Summary) addRun(replicate int, run record.Run) {
	s.Seconds += run.Seconds
	if run.State == record.Done {
		s.Finished++
	} else if run.Failure != nil {
		s.Failures = append(s.Failures, Failure{replicate, *run.Failure})
	}
}

func (s *Summary) addRow(generation int, values row) {
	if generation == s.Generations {
		s.addEndings(values)
	}
	for i, value := range values {
		if math.IsNaN(value) {
			continue
		}
		s.Varies[i] = s.Varies[i] || s.First[i].N > 0 && value != s.First[i].Mean()
		if generation < s.FirstAt[i] {
			s.First[i] = Sample{}
			s.FirstAt[i] = generation
		}
		if generation == s.FirstAt[i] {
			s.First[i].Add(value)
		}
		if generation > s.LastAt[i] || !s.Last[i].Taken() {
			s.Last[i] = Sample{}
			s.LastAt[i] = generation
		}
		if generation == s.LastAt[i] {
			s.Last[i].Add(value)
		}
	}
}

// byPoint groups summaries by their point of the sweep.
func byPoint(summaries []Summary) [][]Summary {
	return Group(summaries, func(s Summary) string { return strings.Join(s.Values, "\x00") })
}
