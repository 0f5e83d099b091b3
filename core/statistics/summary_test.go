package statistics

import (
	"math"
	"slices"
	"strings"
	"testing"

	"patois/core/record"
	"patois/internal/testkit"
)

func named(names ...string) record.Columns {
	var columns record.Columns
	for _, name := range names {
		columns = append(columns, record.Column{Name: name, Measure: name})
	}
	return columns
}

func TestASummaryKeepsAColumnTakenEarly(t *testing.T) {
	rows := func(replicate int) [][]float64 {
		r := float64(replicate)
		return [][]float64{{r, none, none}, {10 + r, 1, none}, {none, 2, none}, {none, 3 + r, none}}
	}
	s := simulate(t, 2, fake{generations: 3, columns: named("early", "late", "never"), rows: rows}).summaries[0]
	if !slices.Equal(s.FirstAt[:2], []int{0, 1}) || !slices.Equal(s.LastAt, []int{1, 3, 3}) || s.Place("never") != -1 ||
		s.First[0].Mean() != 0.5 || s.Of("early").Mean() != 10.5 || s.Of("late").Mean() != 3.5 {
		t.Errorf("got %+v", s)
	}
}

func TestACourseIsThinnedAndKeepsItsEnds(t *testing.T) {
	const generations = 12345
	folder := simulate(t, 7, fake{generations: generations, columns: named("x"), rows: func(replicate int) [][]float64 {
		var rows [][]float64
		for g := range generations + 1 {
			rows = append(rows, []float64{float64(g + replicate)})
		}
		return rows
	}})
	course := traced(t, folder)[0]
	if len(course) > maxSteps+1 || len(course) < maxSteps/2 || course[0].At != 0 ||
		course[len(course)-1].At != generations {
		t.Fatalf("%d moments", len(course))
	}
	for _, m := range course {
		if m.Sample.N != 7 || m.Sample.Mean() != float64(m.At+3) || m.Runs[2] != float64(m.At+2) {
			t.Errorf("got %+v", m)
		}
	}
}

func traced(t *testing.T, folder fakeFolder) []Course {
	t.Helper()
	history, err := Trace(folder, folder.summaries[0])
	if err != nil {
		t.Fatal(err)
	}
	return history.Courses
}

// Replicate 0 once ended in generation 1, and then in 2. It keeps what it measured each time.
func TestWhatOnlyAnExtendedRunHasIsLeftOut(t *testing.T) {
	lastOnly := record.Column{Name: "last only", Generations: []int{4}}
	rows := func(replicate int) [][]float64 {
		if replicate == 0 {
			return [][]float64{{0, none}, {9, 9}, {2, 9}, nil, {4, 1}}
		}
		return [][]float64{{0, none}, nil, {2, none}, nil, {4, 1}}
	}
	folder := simulate(t, 3, fake{generations: 4, recordEvery: 2, columns: record.Columns{score, lastOnly}, rows: rows})
	courses := traced(t, folder)
	if len(courses[0]) != 3 || len(courses[1]) != 1 || folder.summaries[0].FirstAt[1] != 4 {
		t.Errorf("got %+v", courses)
	}
}

func TestOneImpossibleSentenceLeavesNoMeanPerplexity(t *testing.T) {
	perplexed := func(learner string, lasts ...[]float64) fake {
		rows := func(replicate int) [][]float64 { return [][]float64{{5, 0}, lasts[replicate]} }
		return fake{learner: learner, generations: 1, columns: record.Columns{perplexity, impossible}, rows: rows}
	}
	narrow := perplexed("narrow", []float64{2, 0}, []float64{none, 0.01}, []float64{2, 0})
	broad := perplexed("broad", []float64{7, 0}, []float64{8, 0}, []float64{9, 0})

	folder := simulate(t, 3, narrow)
	s := folder.summaries[0]
	if !math.IsNaN(s.Last[0].Mean()) || s.LastAt[0] != 1 || s.First[0].Mean() != 5 ||
		!strings.Contains(s.WhyEmpty(perplexity, s.Last[0]), "no probability in 1 of 3 runs") {
		t.Errorf("got %+v", s)
	}
	course := traced(t, folder)[0]
	if len(course) != 1 || course[0].At != 0 {
		t.Errorf("got the course %+v", course)
	}
	r := ranked(t, Choice{By: perplexity.Name}, 3, narrow, broad)
	last := r.Standings[1]
	if r.Generation != 1 || last.Learner != "narrow" || !last.Last || last.Score.N != 0 || r.Pairs[0].Paired.N != 0 {
		t.Errorf("got %+v", r)
	}
}

func TestAnInvasionCountsEachEnding(t *testing.T) {
	won := [][]float64{{0.25, 0.5, 0.25}, {1, 0.5, none}, {1, 0.5, none}}
	lost := [][]float64{{0.25, 0, 0.25}, {0, none, 0.25}, {0, none, 0.25}}
	undecided := [][]float64{lost[0], lost[0], lost[0]}
	runs := [][][]float64{won, lost, lost, undecided, nil}
	folder := simulate(t, 5, fake{
		generations: 2,
		founders:    map[string]int{"a": 1, "b": 3},
		columns: record.Columns{
			{Measure: Shares, Subject: "a"},
			{Measure: Overacceptance, Subject: "a"},
			{Measure: Overacceptance, Subject: "b"},
		},
		rows: func(replicate int) [][]float64 { return runs[replicate] },
	})
	invasions, err := Invasions(folder, folder.summaries)
	if err != nil || len(invasions) != 1 {
		t.Fatal(invasions, err)
	}
	v := invasions[0]
	low, _ := chanceBounds(1, 4)
	_, high := chanceBounds(2, 4)
	if v.Invader != "a" || v.Won != 1 || v.Lost != 2 || v.Undecided != 1 || v.Neutral != 0.25 || v.Chance != 0.25 ||
		v.Low != Number(low) || v.High != Number(high) {
		t.Errorf("got %+v", v)
	}
	const what = "the invader's overacceptance, with each run counted once"
	testkit.Near(t, what, v.InvaderOveracceptance.Mean(), 0.125, 1e-12)
}

func TestAGainIsPaired(t *testing.T) {
	folder := simulate(t, 3, fake{
		columns: record.Columns{
			{Measure: Learnability, Variant: record.Taught, Subject: "a"},
			{Measure: Overacceptance, Variant: record.Taught, Subject: "a"},
			{Measure: Learnability, Variant: record.Unevolved, Subject: "a"},
			{Measure: Overacceptance, Variant: record.Unevolved, Subject: "a"},
		},
		rows: func(replicate int) [][]float64 {
			return [][]float64{{float64(replicate + 2), 7, float64(replicate), 9}}
		},
	})
	lessons, err := readLessons(folder, folder.summaries[0])
	if err != nil || len(lessons) != 1 {
		t.Fatal(lessons, err)
	}
	l := lessons[0]
	if l.Gain.Paired.Mean() != 2 || l.Gain.Paired.Margin() != 0 || l.Evolved.Overacceptance.Mean() != 7 ||
		l.Unevolved.Learnability.Mean() != 1 {
		t.Errorf("got %+v", l)
	}
}
