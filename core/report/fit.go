package report

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"patois/core/fit"
	"patois/core/record"
	"patois/core/report/table"
	"patois/core/statistics"
)

// fitTerminalRows bounds each table of a fit in a terminal.
const fitTerminalRows = 12

// A Fit is the report of a fit to people's chains. docs/fitting.md describes what a reader gets.
type Fit struct {
	*fit.Fit
	// OwnChains has those that are done, in the order of Learners.
	OwnChains []OwnChains

	// memorisers are the learners that stand as a floor, beside P0.
	memorisers []string
	people     fit.Courses
	eases      []fit.Ease
}

// OwnChains are those that a learner ran in, at its best setting, from the people's first generations.
type OwnChains struct {
	Learner fit.Learner
	// Folder has their results. It is relative to that of the fit, with slashes.
	Folder string
	// Transmission is that section of their scenario.
	Transmission string
	Runs         int
	Courses      fit.Courses
}

// NewFit returns the report of a fit in which some learners only memorise.
func NewFit(analysis *fit.Fit, memorisers []string) *Fit {
	return &Fit{Fit: analysis, memorisers: memorisers, eases: analysis.Eases()}
}

// peoplesCourses measures the people's chains once.
func (f *Fit) peoplesCourses() fit.Courses {
	if f.people == nil {
		f.people = f.PeoplesCourses()
	}
	return f.people
}

// Text is what a terminal shows: the learners, and then the finding.
func (f *Fit) Text() string {
	tables := mapEach(fit.Sorts, func(sort fit.Sort) table.Table { return f.learnerTable(sort, fitTerminalRows) })
	return joinBlocks(tableText(tables), paragraphText(f.finding()), notesText(f.Notes))
}

// ofSort returns the learners of one sort, the best first.
func (f *Fit) ofSort(sort fit.Sort) []fit.Learner {
	return filter(f.Learners, func(l fit.Learner) bool { return l.Sort == sort })
}

func isBaseline(l fit.Learner) bool { return l.Label == fit.BaselineName }

// fitted returns the learners but for the baseline.
func (f *Fit) fitted() []fit.Learner {
	return filter(f.Learners, func(l fit.Learner) bool { return !isBaseline(l) })
}

// fitName is what a sentence or a table calls a learner.
func fitName(label string) string {
	if label == fit.BaselineName {
		return "P0"
	}
	return label
}

func fitNames(learners []fit.Learner) []string {
	return mapEach(learners, func(l fit.Learner) string { return fitName(l.Label) })
}

// ownKeys returns the places of the swept keys that are a learner's own.
func (f *Fit) ownKeys(label string) []int {
	var places []int
	for k, key := range f.Keys {
		if strings.HasPrefix(key, paramsPrefix(label)) {
			places = append(places, k)
		}
	}
	return places
}

func paramsPrefix(label string) string { return "learners." + label + ".params." }

// paramName returns "order" for the key "learners.ngram.params.order".
func (f *Fit) paramName(label string, k int) string {
	return strings.TrimPrefix(f.Keys[k], paramsPrefix(label))
}

// settingName gives a learner's own swept values, as in "order = 3". It is empty if it has none.
func (f *Fit) settingName(c record.Condition) string {
	describe := func(k int) string { return f.paramName(c.Learner, k) + " = " + c.Values[k] }
	return strings.Join(mapEach(f.ownKeys(c.Learner), describe), ", ")
}

// fullName is a learner with its setting, as in "ngram (order = 3)".
func (f *Fit) fullName(c record.Condition) string {
	setting := f.settingName(c)
	if setting == "" {
		return c.Learner
	}
	return c.Learner + " (" + setting + ")"
}

// isClearlyAhead reports whether one learner is so of another of its sort.
func (f *Fit) isClearlyAhead(one, other fit.Learner) bool {
	return slices.ContainsFunc(f.Pairs, func(p fit.Pair) bool {
		return p.Sort == one.Sort && p.Above == one.Label && p.Below == other.Label && p.Clear
	})
}

// A fitFailure is why a setting takes no part.
type fitFailure struct {
	Setting string `json:"setting"`
	Chain   string `json:"chain"`
	Message string `json:"message"`
}

// failures has the first failed run of each setting that has one.
func (f *Fit) failures() []fitFailure {
	var failures []fitFailure
	for _, c := range f.Unfinished {
		for replicate, chain := range f.Chains {
			run, err := f.Read(c, replicate, nil)
			if run.Failure != nil {
				err = errors.New(run.Failure.Message)
			}
			if err != nil {
				failures = append(failures, fitFailure{f.fullName(c), chain.Name, err.Error()})
				break
			}
		}
	}
	return failures
}

// Failure describes the settings that failed on some chain, or is nil if there are none. It gives each
// distinct cause once, up to a few.
func (f *Fit) Failure() error {
	const mostCauses = 5
	failures := f.failures()
	if failures == nil {
		return nil
	}
	var paragraphs []string
	byCause := statistics.Group(failures, func(failure fitFailure) string { return failure.Message })
	for _, alike := range head(byCause, mostCauses) {
		first := alike[0]
		paragraphs = append(paragraphs, fmt.Sprintf("%s, chain %s: %s", first.Setting, first.Chain, first.Message))
	}
	count := Plural(len(failures), "setting") + " failed on some chain. The same command tries the failed runs again."
	return errors.New(strings.Join(append(paragraphs, count), "\n\n"))
}
