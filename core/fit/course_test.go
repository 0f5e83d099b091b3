package fit

import (
	"math"
	"slices"
	"testing"

	"patois/agents/measure"
	"patois/core/record"
)

// chainOf has a generation for each list of forms.
func chainOf(generations ...[]string) record.Chain {
	chain := record.Chain{First: 1}
	for _, forms := range generations {
		chain.Generations = append(chain.Generations, record.Production{Forms: forms})
	}
	return chain
}

// twoChains have four generations and three.
func twoChains() *Fit {
	return &Fit{Chains: readChains([]record.Chain{
		chainOf([]string{"a"}, []string{"a", "b b"}, []string{"a b a"}, []string{"b", "a a"}),
		chainOf([]string{"b"}, []string{"a"}, []string{"a", "b a"}),
	})}
}

func expectMeans(t *testing.T, course Course, want ...float64) {
	t.Helper()
	var means []float64
	for _, sample := range course {
		if sample.N > 0 {
			means = append(means, sample.Mean())
		}
	}
	if !slices.EqualFunc(means, want, func(a, b float64) bool { return math.Abs(a-b) < 1e-9 }) {
		t.Errorf("the means are %v, and not %v", means, want)
	}
}

func TestPeoplesCoursesAreMeansOverChains(t *testing.T) {
	courses := twoChains().PeoplesCourses()
	expectMeans(t, courses[measure.LabColumns().Index("length")], 1, 1.25, 2.25, 1.5)
	expectMeans(t, courses[measure.LabColumns().Index("reproduction")], 0.5, 0.5, 0)
}

// countingRuns have the value 10 · replicate + generation, but for the replicate that they name, which failed.
type countingRuns int

func (failed countingRuns) Read(_ record.Condition, replicate int, row func(int, []float64)) (record.Run, error) {
	if replicate == int(failed) {
		return record.Run{Failure: &record.Failure{}}, nil
	}
	for generation := range 3 {
		row(generation, []float64{float64(10*replicate + generation)})
	}
	return record.Run{State: record.Done}, nil
}

func TestOwnChainsStandBesideThePeopleThatTheyBeganFrom(t *testing.T) {
	condition := record.Condition{Experiment: &record.Experiment{Columns: record.Columns{{Name: "length"}}}}
	courses, err := twoChains().OwnCourses(countingRuns(-1), condition, 4)
	if err != nil {
		t.Fatal(err)
	}
	lengths := courses[measure.LabColumns().Index("length")]
	expectMeans(t, lengths, 15, 16, 12)
	if lengths[0].N != 0 || lengths[1].N != 2 || lengths[3].N != 1 {
		t.Errorf("each chain should count once, from step 1 to its end: %+v", lengths)
	}
	courses, err = twoChains().OwnCourses(countingRuns(3), condition, 4)
	if courses != nil || err != nil {
		t.Errorf("with a failed run, got %v, %v", courses, err)
	}
}

func TestEaseIsTheGainForEachTokenOfWhatWasUnheard(t *testing.T) {
	f := twoChains()
	setting := &Setting{Sort: ByLikelihood, Lapses: []float64{0, 0}}
	for c, chain := range f.Chains {
		var scores record.Scores
		for _, item := range chain.Items {
			gain := float64((1 + c) * item.Generation * item.Form.Len())
			if item.Heard {
				gain = 1000
			}
			scores.LogProbs = append(scores.LogProbs, item.Baseline+gain)
		}
		setting.Scores = append(setting.Scores, scores)
	}
	ease := f.easeOf(Learner{Best: setting})
	expectMeans(t, ease.Course, 3, 4.5, 4)
	expectMeans(t, Course{ease.Slope.Paired}, 1.5)
	if ease.Unheard != 6 || ease.Slope.Paired.N != 2 {
		t.Errorf("got %+v", ease)
	}
}
