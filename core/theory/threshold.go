package theory

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"patois/core/plan"
	"patois/core/processes"
	"patois/core/record"
	"patois/core/scenario"
	"patois/core/scheduler"
	"patois/core/statistics"
	"patois/learners/language"
	"patois/learners/random"
)

// minReplicates is the fewest from which a threshold's interval is made.
const minReplicates = 10

// A Search asks where, between two values of a scenario's key, the mean of a measure in the last
// generation crosses a level.
type Search struct {
	Key, Measure    string
	From, To, Level float64
}

// A Threshold is the crossing for one learner, at one value of each other swept key.
type Threshold struct {
	Learner string            `json:"learner"`
	Values  map[string]string `json:"values"`
	Crossing
}

// A Finder is a search that is ready to run.
type Finder struct {
	Search
	// Ends is the plan at both ends of the range.
	Ends    *plan.Plan
	file    scenario.File
	plugins *processes.Cache
	// wanted has the learner and the values of each threshold to find.
	wanted []Threshold
}

// NewFinder checks a search against a scenario, at both ends of its range.
func NewFinder(ctx context.Context, s Search, file scenario.File, plugins *processes.Cache) (*Finder, error) {
	finite := func(number float64) bool { return !math.IsNaN(number) && !math.IsInf(number, 0) }
	if s.From >= s.To || !finite(s.To-s.From) || !finite(s.Level) {
		return nil, errors.New("the range must run from a number up to a greater one, and the level must be a number")
	}
	f := &Finder{Search: s, file: file, plugins: plugins}
	p, err := f.planAt(ctx, []float64{s.From, s.To})
	if err != nil {
		return nil, err
	}
	if p.Replicates < minReplicates {
		const reason = "a threshold's interval needs at least %d; add --set replicates=%[1]d"
		return nil, p.Points[0].Blame("replicates", reason, minReplicates)
	}
	f.Ends = p
	var columns []string
	for _, c := range p.Conditions {
		columns = language.Union(columns, c.Columns.Names())
		t := f.thresholdOf(p, c)
		if c.Columns.Has(s.Measure) && !slices.ContainsFunc(f.wanted, t.sameAs) {
			f.wanted = append(f.wanted, t)
		}
	}
	if f.wanted == nil {
		return nil, fmt.Errorf("the scenario has no measure %q%s", s.Measure, scenario.Suggest(s.Measure, columns))
	}
	return f, nil
}

// planAt returns the plan of the scenario with the key swept over some values.
func (f *Finder) planAt(ctx context.Context, values []float64) (*plan.Plan, error) {
	texts := make([]string, len(values))
	for i, value := range values {
		texts[i] = strconv.FormatFloat(value, 'f', -1, 64)
	}
	file, err := f.file.Set(fmt.Sprintf("sweep.%s=[%s]", f.Key, strings.Join(texts, ", ")))
	if err != nil {
		return nil, err
	}
	return plan.Make(ctx, file, f.plugins)
}

// thresholdOf returns the threshold that a condition helps to find, without its crossing.
func (f *Finder) thresholdOf(p *plan.Plan, c plan.Condition) Threshold {
	values := sweptValues(p, c)
	delete(values, f.Key)
	return Threshold{Learner: c.Learner, Values: values}
}

func (t Threshold) sameAs(other Threshold) bool {
	return t.Learner == other.Learner && maps.Equal(t.Values, other.Values)
}

// Find simulates, and returns each threshold. It stores no runs.
func (f *Finder) Find(
	ctx context.Context, options scheduler.Options, progress *scheduler.Progress,
) ([]Threshold, error) {
	var found []Threshold
	for _, t := range f.wanted {
		search := crossingSearch{from: f.From, to: f.To, level: f.Level, parts: f.partsOfKey(t)}
		search.observe = func(values []float64, pilot bool) ([]Observation, error) {
			p, err := f.planFor(ctx, t, values, pilot)
			if err != nil {
				return nil, err
			}
			ends := newLastParts(p)
			if err := scheduler.Run(ctx, p, f.plugins, ends, options, progress); err != nil {
				return nil, err
			}
			return f.observations(p, ends, values)
		}
		crossing, err := search.find()
		if err != nil {
			return nil, err
		}
		t.Crossing = crossing
		found = append(found, t)
	}
	return found, nil
}

// partsOfKey returns 1 for a key that takes whole numbers, the number of agents for a share of a mix, and
// else 0.
func (f *Finder) partsOfKey(t Threshold) int {
	if f.Ends.TakesWholeNumbers(f.Key) {
		return 1
	}
	isOwn := func(c plan.Condition) bool { return t.sameAs(f.thresholdOf(f.Ends, c)) }
	rules := f.Ends.Conditions[slices.IndexFunc(f.Ends.Conditions, isOwn)].Rules
	// Groups and a schedule may share out one mix among several numbers of agents.
	if strings.HasPrefix(f.Key, "population.mix.") && rules.Groups == nil && len(rules.Schedule) == 0 {
		return rules.Size
	}
	return 0
}

// planFor returns a plan with one condition of a threshold for each value. It records only the first
// and last generations, and a pilot has another seed.
func (f *Finder) planFor(ctx context.Context, t Threshold, values []float64, pilot bool) (*plan.Plan, error) {
	p, err := f.planAt(ctx, values)
	if err != nil {
		return nil, err
	}
	forAnother := func(c plan.Condition) bool { return !t.sameAs(f.thresholdOf(p, c)) }
	p.Conditions = slices.DeleteFunc(p.Conditions, forAnother)
	if len(p.Conditions) != len(values) {
		return nil, fmt.Errorf("%s changes which learners take part; choose a range in which it does not", f.Key)
	}
	p.Experiments = slices.DeleteFunc(p.Experiments, func(e *plan.Experiment) bool {
		return !slices.ContainsFunc(p.Conditions, func(c plan.Condition) bool { return c.Experiment == e })
	})
	for _, e := range p.Experiments {
		e.RecordEvery = max(1, e.Generations)
		if pilot {
			e.Rules.Seed = random.Derive(e.Rules.Seed, random.Label("pilot"))
		}
	}
	return p, nil
}

// observations returns the mean of the measure in each condition of a plan from planFor.
func (f *Finder) observations(p *plan.Plan, ends lastParts, values []float64) ([]Observation, error) {
	var observations []Observation
	for i, c := range p.Conditions {
		column := c.Columns.Index(f.Measure)
		var sample statistics.Sample
		for replicate, end := range ends[c.Key] {
			if end.failure != nil {
				return nil, fmt.Errorf("%s, replicate %d, generation %d: %s",
					c.Title, replicate, end.failure.Generation, end.failure.Message)
			}
			if column >= 0 {
				lastRow := end.rows[len(end.rows)-len(c.Columns):]
				sample.Add(lastRow[column])
			}
		}
		if sample.N < p.Replicates {
			return nil, fmt.Errorf("%s: %s is empty in the last generation", c.Title, f.Measure)
		}
		observations = append(observations, Observation{values[i], sample.Mean(), sample.StandardError(), sample.N})
	}
	return observations, nil
}

// lastParts is a [scheduler.Store] that keeps only the last part of each run, by experiment and replicate.
type lastParts map[string][]lastPart

type lastPart struct {
	rows    []float64
	failure *record.Failure
}

func newLastParts(p *plan.Plan) lastParts {
	parts := lastParts{}
	for _, e := range p.Experiments {
		parts[e.Key] = make([]lastPart, p.Replicates)
	}
	return parts
}

func (lastParts) Done(string, int) bool      { return false }
func (lastParts) Resumable(string, int) bool { return false }
func (lastParts) Flush() error               { return nil }

func (lastParts) Earlier(string, int) record.Earlier { return record.Earlier{} }

func (s lastParts) Begin(key string, replicate int) record.Log {
	return &s[key][replicate]
}

func (l *lastPart) Append(part record.Part) error {
	l.rows = slices.Clone(part.Rows)
	l.failure = part.Failure
	return nil
}

// Save keeps nothing, as a search never resumes.
func (*lastPart) Save(*record.Snapshot) error { return nil }
