package statistics

import (
	"slices"
	"testing"
)

func TestASummaryKeepsAColumnTakenEarly(t *testing.T) {
	_, summaries := simulate(t, 2, fake{generations: 3, columns: []string{"early", "late", "never"}, rows: func(replicate int) [][]float64 {
		r := float64(replicate)
		return [][]float64{{r, none, none}, {10 + r, 1, none}, {none, 2, none}, {none, 3 + r, none}}
	}})
	s := summaries[0]
	if !slices.Equal(s.FirstAt[:2], []int{0, 1}) || !slices.Equal(s.LastAt, []int{1, 3, 3}) || s.Place("never") != -1 ||
		s.First[0].Mean() != 0.5 || s.Of("early").Mean() != 10.5 || s.Of("late").Mean() != 3.5 {
		t.Errorf("got %+v", s)
	}
}

func TestACourseIsThinnedAndKeepsItsEnds(t *testing.T) {
	const generations = 12345
	r, summaries := simulate(t, 7, fake{generations: generations, columns: []string{"x"}, rows: func(replicate int) (rows [][]float64) {
		for g := range generations + 1 {
			rows = append(rows, []float64{float64(g + replicate)})
		}
		return rows
	}})
	h, err := r.trace(summaries[0])
	course := h.Courses[0]
	if err != nil || len(course) > maxSteps+1 || len(course) < maxSteps/2 || course[0].At != 0 || course[len(course)-1].At != generations {
		t.Fatalf("%d moments, %v", len(course), err)
	}
	for _, m := range course {
		if m.Sample.N != 7 || m.Sample.Mean() != float64(m.At+3) || m.Runs[2] != float64(m.At+2) {
			t.Errorf("got %+v", m)
		}
	}
}

func TestAnInvasionCountsEachEnding(t *testing.T) {
	r, summaries := simulate(t, 5, fake{
		generations: 2, founders: map[string]int{"a": 1, "b": 3}, columns: []string{"share.a", "overacceptance.a", "overacceptance.b"},
		rows: func(replicate int) [][]float64 {
			won, lost := [][]float64{{0.25, 0.5, 0.25}, {1, 0.5, none}, {1, 0.5, none}}, [][]float64{{0.25, 0, 0.25}, {0, none, 0.25}, {0, none, 0.25}}
			return [][][]float64{won, lost, lost, {lost[0], lost[0], lost[0]}, nil}[replicate]
		},
	})
	invasions, err := r.invasions(summaries)
	if err != nil || len(invasions) != 1 {
		t.Fatal(invasions, err)
	}
	v := invasions[0]
	low, _ := chanceBounds(1, 4)
	_, high := chanceBounds(2, 4)
	if v.Invader != "a" || v.Won != 1 || v.Lost != 2 || v.Undecided != 1 || v.Neutral != 0.25 || v.Chance != 0.25 || v.Low != Number(low) || v.High != Number(high) {
		t.Errorf("got %+v", v)
	}
	near(t, "the invader's overacceptance, with each run counted once", v.InvaderOveracceptance.Mean(), 0.125, 1e-12)
}

func TestAGainIsPaired(t *testing.T) {
	r, summaries := simulate(t, 3, fake{
		columns: []string{"taught.a.learnability", "taught.a.overacceptance", "unevolved.a.learnability", "unevolved.a.overacceptance"},
		rows: func(replicate int) [][]float64 {
			return [][]float64{{float64(replicate + 2), 7, float64(replicate), 9}}
		},
	})
	lessons, err := r.lessons(summaries[0])
	if err != nil || len(lessons) != 1 {
		t.Fatal(lessons, err)
	}
	if l := lessons[0]; l.Gain.Paired.Mean() != 2 || l.Gain.Paired.Margin() != 0 || l.Evolved.Overacceptance.Mean() != 7 || l.Unevolved.Learnability.Mean() != 1 {
		t.Errorf("got %+v", l)
	}
}
