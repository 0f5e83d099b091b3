package statistics

import (
	"encoding/json"
	"math"
	"strings"
	"testing"
)

var byScore = Criterion{Column: "score"}

// Student's (1908) two soporifics, for which the paired t is 4.06 on 9 degrees of freedom.
func TestStudentsSleepData(t *testing.T) {
	pair := compared(t, byScore, 10,
		scoring("first", 0.7, -1.6, -0.2, -1.2, -0.1, 3.4, 3.7, 0.8, 0, 2),
		scoring("second", 1.9, 0.8, 1.1, 0.1, -0.1, 4.4, 5.5, 1.6, 4.6, 3.4)).Rankings[0].Pairs[0]
	low, high := pair.Paired.Interval()
	near(t, "p", float64(pair.P), 0.002833, 1e-6)
	near(t, "low", low, 0.7001, 1e-4)
	near(t, "high", high, 2.4599, 1e-4)
	if pair.Above != "second" || !pair.Clear {
		t.Errorf("got %+v", pair)
	}
}

// Differences that never vary get the sign test, so these have p of 1/16, 1/128 and 1/32.
func TestHolm(t *testing.T) {
	var family []*Difference
	for _, n := range []int{5, 8, 1, 6} {
		d := new(Difference)
		for range n {
			d.Paired.Add(0.1)
		}
		family = append(family, d)
	}
	test(family)
	near(t, "the smallest p", float64(family[1].Adjusted), 3.0/128, 1e-12)
	near(t, "the second p", float64(family[3].Adjusted), 2.0/32, 1e-12)
	near(t, "the largest p", float64(family[0].Adjusted), 1.0/16, 1e-12)
	if family[0].Clear || !family[1].Clear || family[3].Clear || family[2].Clear || !math.IsNaN(float64(family[2].P)) {
		t.Errorf("got %+v", family)
	}
}

func TestRoundingIsNoDifference(t *testing.T) {
	tenth := 0.1
	a, b := make([]float64, 20), make([]float64, 20)
	for i := range a {
		a[i], b[i] = tenth+0.2, 0.3
	}
	if pair := compared(t, byScore, 20, scoring("a", a...), scoring("b", b...)).Rankings[0].Pairs[0]; pair.Clear || pair.P != 1 {
		t.Errorf("got %+v", pair)
	}
}

func TestOneReplicateHasNoInterval(t *testing.T) {
	data, err := json.Marshal(compared(t, byScore, 1, scoring("a", 1), scoring("b", 0)))
	if err != nil || strings.Count(string(data), `"low":null`) != 3 || !strings.Contains(string(data), `"p_holm":null,"clear":false`) {
		t.Errorf("got %s, %v", data, err)
	}
}

func TestAFailedRunLeavesItsPair(t *testing.T) {
	flaky := scoring("flaky")
	flaky.rows = func(replicate int) [][]float64 {
		return [][][]float64{{{2}}, nil, {{5}}}[replicate]
	}
	r := compared(t, byScore, 3, scoring("sound", 1, 100, 3), flaky).Rankings[0]
	if r.Standings[1].Failed != 1 || r.Standings[1].Score.N != 2 || r.Pairs[0].Paired.N != 2 || r.Pairs[0].Paired.Mean() != -1.5 {
		t.Errorf("got %+v", r)
	}
}

// evolving ends with these measures. Its founders heard so many bits, and say 4.
func evolving(name string, learnability, overacceptance, diversity, heard float64) fake {
	return fake{
		learner: name, generations: 1, columns: []string{"learnability", "overacceptance", "diversity", "diversity_heard"},
		rows: func(int) [][]float64 {
			return [][]float64{{none, overacceptance, 4, heard}, {learnability, overacceptance, diversity, none}}
		},
	}
}

func TestWhoIsListedLast(t *testing.T) {
	poor, broken := evolving("poor", 0, 0.1, 6, 6), evolving("other", 0, 0, 0, 0)
	broken.rows = func(int) [][]float64 { return nil }
	standard, err := DefaultCriterion(poor.columns, 1)
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		other  fake
		remark string
	}{
		{evolving("other", 1, 0, 3.1, 6), ""},
		{evolving("other", 1, 0, 2.9, 6), "diversity fell from 6.00 bits to 2.90"},
		{evolving("other", 1, 0, 2.9, none), ""},
		{evolving("other", 1, 0, 1.9, none), "diversity fell from 4.00 bits to 1.90"},
		{evolving("other", 1, 1, 6, 6), "accepts nearly anything"},
		{evolving("other", 1, none, 6, 6), "no overacceptance"},
		{broken, "none of its runs finished"},
	} {
		r := compared(t, standard, 3, c.other, poor).Rankings[0]
		if last := r.Standings[1]; (last.Learner == "other") != (c.remark != "") || !strings.Contains(last.Remark, c.remark) {
			t.Errorf("%s is last, with %q; want the remark %q", last.Learner, last.Remark, c.remark)
		}
	}
	first := compared(t, Criterion{Column: "learnability"}, 3, poor, evolving("other", 1, 0, 0, 6)).Rankings[0].Standings[0]
	if first.Learner != "other" || first.Remark == "" {
		t.Errorf("a chosen column should rank as asked, and still remark; got %+v", first)
	}
}

func TestCriteria(t *testing.T) {
	columns := []string{"source_recall", "overacceptance", "diversity", "loss", "loss.exact", "q.rival_unseen"}
	if c, err := DefaultCriterion(columns, 0); err != nil || c.Column != "source_recall" {
		t.Errorf("founders alone are ranked by %v, %v", c, err)
	}
	if _, err := DefaultCriterion([]string{"learnability", "overacceptance"}, 5); err == nil || !strings.Contains(err.Error(), "diversity") {
		t.Errorf("without diversity a cheat could win; got %v", err)
	}
	for column, lowest := range map[string]bool{"loss": true, "overacceptance": true, "q.rival_unseen": true, "loss.exact": false, "diversity": false} {
		if c, err := ColumnCriterion(columns, column); err != nil || c.Lowest != lowest {
			t.Errorf("%s gives %+v, %v", column, c, err)
		}
	}
	if r := compared(t, Criterion{Column: "score", Lowest: true}, 1, scoring("none", none), scoring("high", 2), scoring("low", 1)).Rankings[0]; r.Pairs[0].Above+r.Pairs[0].Below != "lowhigh" {
		t.Errorf("got %+v", r.Standings)
	}
}
