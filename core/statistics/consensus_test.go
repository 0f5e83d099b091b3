package statistics

import (
	"testing"

	"patois/core/record"
	"patois/internal/testkit"
)

// consensuses analyses one group, given the dominant share of each run by generation.
func consensuses(t *testing.T, closed bool, shares ...[]float64) []Consensus {
	t.Helper()
	rows := func(replicate int) (rows [][]float64) {
		for _, share := range shares[replicate] {
			rows = append(rows, []float64{share})
		}
		return rows
	}
	columns := record.Columns{{Name: DominantShare, Measure: DominantShare}}
	folder := simulate(t, len(shares), fake{columns: columns, generations: 3, rows: rows})
	folder.Conditions[0].Closed = closed
	found, err := Consensuses(folder, folder.summaries)
	if err != nil {
		t.Fatal(err)
	}
	return found
}

func TestTimeToConsensus(t *testing.T) {
	early, late, never := []float64{0.5, 1, 0.9, 1}, []float64{0.5, 0.6, 0.9, 1}, []float64{0.5, 0.6, 0.9, 0.9}
	testkit.Near(t, "the mean without a failed run", consensuses(t, true, early, nil, late)[0].Generation.Mean(), 2, 0)

	unfinished := consensuses(t, true, early, never)[0]
	if unfinished.Reached != 1 || unfinished.Finished != 2 || unfinished.Generation.N != 0 {
		t.Errorf("with a run that never agreed, got %+v", unfinished)
	}
	if consensuses(t, false, early, late) != nil || consensuses(t, true, never, []float64{1, 1, 1, 1}) != nil {
		t.Error("only a closed group that comes to agree has a time to consensus")
	}
}
