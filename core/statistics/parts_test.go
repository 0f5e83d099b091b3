package statistics

import (
	"slices"
	"testing"

	"patois/core/record"
)

func inNorth(column record.Column) record.Column {
	column.Name += ".north"
	column.Group = "north"
	return column
}

func TestAnImpossibleSentenceEmptiesOnlyItsOwnGroupsPerplexity(t *testing.T) {
	s := simulate(t, 1, fake{
		columns: record.Columns{perplexity, impossible, inNorth(perplexity), inNorth(impossible)},
		rows:    func(int) [][]float64 { return [][]float64{{4, 0, none, 0.5}} },
	}).summaries[0]
	if s.Of("perplexity").Mean() != 4 || s.Of("perplexity.north").Infinite != 1 {
		t.Errorf("got %+v", s.Last)
	}
}

func TestAGroupIsRankedAgainstItsOwnControl(t *testing.T) {
	standing := ranked(t, Choice{By: "generalisation.north"}, 3, fake{
		learner: "a",
		columns: record.Columns{generalisation, control, inNorth(generalisation), inNorth(control)},
		rows:    func(int) [][]float64 { return [][]float64{{0.9, 0, 0.5, 0.5}} },
	}).Standings[0]
	if standing.Score.Mean() != 0.5 || standing.LeadOverControl() != 0 || !standing.Last {
		t.Errorf("got %+v", standing)
	}
}

func TestAKindIsListedLastForItsOwnOveracceptance(t *testing.T) {
	kept := record.Column{Name: "retention.adult", Measure: Retention, Kind: "adult"}
	accepted := record.Column{Name: "overacceptance.adult", Measure: Overacceptance, Subject: "adult"}
	standing := ranked(t, Choice{By: kept.Name}, 3, fake{
		columns: record.Columns{overacceptance, accepted, kept},
		rows:    func(int) [][]float64 { return [][]float64{{0.1, 0.9, 0.8}} },
	}).Standings[0]
	if !standing.Last {
		t.Errorf("got %+v", standing)
	}
}

func TestAGroupsLessonsAreNoFurtherPupils(t *testing.T) {
	taught := record.Column{Measure: Learnability, Variant: record.Taught, Subject: "a"}
	unevolved := Variant(taught, record.Unevolved)
	folder := simulate(t, 2, fake{
		columns: record.Columns{inNorth(taught), inNorth(unevolved), taught, unevolved},
		rows:    func(int) [][]float64 { return [][]float64{{0, 1, 0.75, 0.5}} },
	})
	crosses, err := Crosses(folder, folder.summaries)
	if err != nil {
		t.Fatal(err)
	}
	if lessons := crosses[0].Languages[0].Lessons; len(lessons) != 1 || lessons[0].Gain.Paired.Mean() != 0.25 {
		t.Errorf("got %+v", lessons)
	}
}

func TestRunsAreSplitOnlyIfTheyEndFarApart(t *testing.T) {
	for _, test := range []struct {
		positions []float64
		nearest   []int
		split     bool
	}{
		{[]float64{0.1, 0.9, 0.2, 1}, []int{2, 2}, true},
		{[]float64{0.45, 0.55, 0.4, 0.6}, []int{2, 2}, false},
		{[]float64{0, 0.1, 0.2, none}, []int{3, 0}, false},
	} {
		endings := simulate(t, 4, fake{
			generations: 1,
			genes:       []record.Gene{{Name: "bias", Values: []string{"weak", "strong"}}},
			columns:     record.Columns{inNorth(PositionOf("bias")), PositionOf("bias")},
			rows:        func(replicate int) [][]float64 { return [][]float64{{0, 0}, {0, test.positions[replicate]}} },
		}).summaries[0].Endings["bias"]
		if !slices.Equal(endings.Nearest, test.nearest) || endings.Split() != test.split {
			t.Errorf("%v: got %+v", test.positions, endings)
		}
	}
}
