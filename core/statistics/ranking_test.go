package statistics

import (
	"cmp"
	"slices"
	"strings"
	"testing"

	"patois/core/record"
	"patois/internal/testkit"
)

// generalising has only founders. Each run gives their generalisation, and that of any control.
func generalising(learner string, source record.Source, runs ...[]float64) fake {
	columns := record.Columns{generalisation}
	if !source.IsLanguage() {
		columns = append(columns, control)
	}
	rows := func(replicate int) [][]float64 { return [][]float64{runs[replicate][:len(columns)]} }
	return fake{learner: learner, source: source, columns: columns, rows: rows}
}

// evolving has a generalisation, a retention and an overacceptance in its founders, and in their
// children. Replicates differ a little, and learners by a little more in each.
func evolving(learner string, source record.Source, founders, children [3]float64) fake {
	rows := func(replicate int) [][]float64 {
		luck := 1 + 0.001*float64(replicate)
		return [][]float64{
			{founders[0] * luck, founders[1] * luck, founders[2]},
			{children[0] * luck, children[1] * luck, children[2]},
		}
	}
	columns := record.Columns{generalisation, retention, overacceptance}
	return fake{learner: learner, source: source, generations: 1, columns: columns, rows: rows}
}

func order(r Ranking) string {
	var learners []string
	for _, s := range r.Standings {
		learners = append(learners, s.Learner)
	}
	return strings.Join(learners, " ")
}

func TestALanguageIsRankedByItsFoundersAndThenByWhatIsKept(t *testing.T) {
	fakes := []fake{
		evolving("deaf", record.FromGrammar, [3]float64{0, 0, 0}, [3]float64{1, 0, 0}),
		evolving("careful", record.FromGrammar, [3]float64{0.3, 0.8, 0}, [3]float64{0.9, 0.6, 0}),
		evolving("bold", record.FromGrammar, [3]float64{0.9, 0.9, 0}, [3]float64{0.8, 0.2, 0}),
		evolving("lenient", record.FromGrammar, [3]float64{-0.01, 0.9, 1}, [3]float64{none, 0.9, 0.7}),
	}
	comparisons := compared(t, Choice{}, 4, fakes...)
	learning := comparisons[0].Rankings[0]
	if order(learning) != "bold careful deaf lenient" || learning.Generation != 0 || learning.Winner != "bold" {
		t.Errorf("by generalisation: %+v", learning)
	}
	keeping := comparisons[1].Rankings[0]
	if order(keeping) != "careful bold deaf lenient" || keeping.Generation != 1 || keeping.Winner != "careful" ||
		!strings.Contains(keeping.Standings[3].Remark, "accepts most foils") {
		t.Errorf("by retention: %+v", keeping)
	}
	chosen := ranked(t, Choice{By: Generalisation}, 4, fakes...)
	if order(chosen) != order(learning) {
		t.Errorf("--by generalisation gives %s", order(chosen))
	}

	pairs := slices.Concat(learning.Pairs, keeping.Pairs)
	least := slices.MinFunc(pairs, func(a, b Pair) int { return cmp.Compare(a.P, b.P) })
	testkit.Near(t, "the size of the family", float64(least.Adjusted/least.P), 12, 1e-9)
}

func TestALearnerWhoseRivalsHaveNoScoreIsNoWinner(t *testing.T) {
	r := ranked(t, Choice{}, 4,
		evolving("a", record.FromGrammar, [3]float64{0.9}, [3]float64{0.9}),
		evolving("b", record.FromGrammar, [3]float64{none}, [3]float64{none}))
	if r.Winner != "" || !r.Standings[0].AboveFloor {
		t.Errorf("got %+v", r)
	}
}

func TestPerplexityIsRankedInTheFounders(t *testing.T) {
	learner := func(name string, founders, children float64) fake {
		rows := func(int) [][]float64 { return [][]float64{{founders}, {children}} }
		columns := record.Columns{perplexity}
		return fake{learner: name, source: record.FromCorpus, generations: 1, columns: columns, rows: rows}
	}
	r := ranked(t, Choice{By: "perplexity"}, 2, learner("shrinking", 30, 2), learner("better", 20, 20))
	if order(r) != "better shrinking" {
		t.Errorf("got %s", order(r))
	}
}

func TestNothingUnheardInTheEndNamesNoWinnerFromAnEarlierGeneration(t *testing.T) {
	r := ranked(t, Choice{}, 4,
		evolving("a", record.FromRandom, [3]float64{0.9}, [3]float64{none}),
		evolving("b", record.FromRandom, [3]float64{0.1}, [3]float64{none}))
	if r.Generation != 1 || r.Winner != "" || !strings.Contains(r.Standings[0].Remark, "nothing was unheard") {
		t.Errorf("got %+v", r)
	}
}

func TestAWinnerIsClearlyAboveTheFloor(t *testing.T) {
	scoringOn := func(learner string, scores ...float64) fake {
		f := scoring(learner, scores...)
		f.columns = record.Columns{generalisation}
		f.source = record.FromCorpus
		return f
	}
	harmful := scoringOn("harmful", -0.71, -0.52, -0.4)
	for _, c := range []struct {
		scores []float64
		winner string
	}{
		{[]float64{-0.1, 0.1, 0.2}, ""},
		{[]float64{0, 0, 0}, ""},
		{[]float64{0.3, 0.4, 0.5}, "best"},
		{[]float64{0.9}, ""},
	} {
		r := ranked(t, Choice{}, len(c.scores), harmful, scoringOn("best", c.scores...))
		if r.Winner != c.winner || len(c.scores) > 1 && !r.Pairs[0].Clear {
			t.Errorf("%v: got %+v", c.scores, r)
		}
	}
}

func TestALearnerMustDoBetterThanItsControl(t *testing.T) {
	fakes := []fake{
		generalising("deaf", record.FromRandom, []float64{1, 1}, []float64{1, 1}),
		generalising("uneven", record.FromRandom, []float64{0.9, 0}, []float64{0.5, 0}),
		generalising("steady", record.FromRandom, []float64{0.3, 0.1}, []float64{0.31, 0.1}),
		generalising("shrunk", record.FromRandom, []float64{none, none}, []float64{none, none}),
	}
	r := ranked(t, Choice{}, 2, fakes...)
	if order(r) != "steady uneven deaf shrunk" || r.Winner != "" {
		t.Fatalf("uneven may yet be the best; got %+v", r)
	}
	winner := ranked(t, Choice{}, 2, fakes[0], fakes[2]).Winner
	if winner != "steady" {
		t.Errorf("against deaf alone, the winner is %q", winner)
	}
	for i, remark := range []string{"more replicates may show it", "not shown to do better", "nothing was unheard"} {
		if s := r.Standings[1+i]; !s.Last || !strings.Contains(s.Remark, remark) {
			t.Errorf("got %+v, want the remark %q", s, remark)
		}
	}
	one := ranked(t, Choice{}, 1, fakes...)
	if order(one) != "uneven steady deaf shrunk" || one.Standings[1].Last || !one.Standings[2].Last {
		t.Errorf("one replicate should go by its values; got %+v", one)
	}
}

func TestALearnerWithNoScoreEndsTheList(t *testing.T) {
	broken := scoring("broken")
	broken.rows = func(int) [][]float64 { return nil }
	lowestFirst := Choice{By: score.Name, Reverse: true}
	r := ranked(t, lowestFirst, 1, scoring("none", none), broken, scoring("high", 2), scoring("low", 1))
	if order(r) != "low high none broken" || r.Standings[3].Remark != "no run finished" || !r.Standings[2].Last {
		t.Errorf("got %+v", r.Standings)
	}
}

func TestCriteria(t *testing.T) {
	all := record.Columns{generalisation, retention, overacceptance, perplexity, score}
	language := record.Experiment{Source: record.FromGrammar, Generations: 5, Columns: all}
	with := func(change func(*record.Experiment)) record.Experiment {
		changed := language
		change(&changed)
		return changed
	}
	for _, c := range []struct {
		experiment record.Experiment
		rankBy     string
		choice     Choice
		want       string
	}{
		{language, "", Choice{}, "generalisation↓ retention↓"},
		{with(func(e *record.Experiment) { e.Generations = 0 }), "", Choice{}, "generalisation↓"},
		{with(func(e *record.Experiment) { e.Source = record.FromState }), "", Choice{}, "generalisation↓"},
		{with(func(e *record.Experiment) { e.Founders = map[string]int{"a": 1, "b": 1} }), "", Choice{}, ""},
		{with(func(e *record.Experiment) { e.Columns = all[:2] }), "", Choice{}, "generalisation↓ no overacceptance"},
		{with(func(e *record.Experiment) { e.Columns = all[1:] }), "", Choice{}, "no generalisation retention↓"},
		{language, "perplexity", Choice{}, "perplexity↑"},
		{language, "perplexity", Choice{Reverse: true}, "perplexity↓"},
		{language, "perplexity", Choice{By: "score"}, "score↓"},
	} {
		m := &record.Manifest{RankBy: c.rankBy, Conditions: []record.Condition{{Experiment: &c.experiment}}}
		var got []string
		for _, by := range Criteria(m, c.choice) {
			switch {
			case !by.Measured():
				got = append(got, "no "+strings.Join(by.Unmeasured, ", "))
			case by.Lowest:
				got = append(got, by.Column+"↑")
			default:
				got = append(got, by.Column+"↓")
			}
		}
		if strings.Join(got, " ") != c.want {
			t.Errorf("got %q, want %q", got, c.want)
		}
	}
}
