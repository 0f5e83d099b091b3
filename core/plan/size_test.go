package plan

import (
	"strings"
	"testing"
)

const longStrings = "founders={random: {alphabet: [a, b], length: [1000, 1000]}}"

func TestValuesThatAreEnormousTogetherAreRefused(t *testing.T) {
	const text = "10,000,000 sentences like the founders' are about 19.9 GB of text"
	expectRefusal(t, "transmission.sentences: "+text, longStrings, "transmission.sentences=1e7")
	expectRefusal(t, "transmission.sentences: "+text, longStrings, "transmission.sentences=1e7", "generations=0")
	expectRefusal(t, "transmission.sentences: "+text, longStrings, "transmission.sentences=1e7", "founders.sentences=1")
	expectRefusal(t, "founders.sentences: "+text, longStrings, "sweep={founders.sentences: [10, 10000000]}")
	expectRefusal(t, "measure_samples: "+text, longStrings,
		"population.size=100", "measure_agents=100", "measure_samples=1e5")

	// Each row has its generation and one measure, at 8 bytes each.
	endless := []string{"replicates=1e7", "generations=1e9", "measures=[silence]"}
	expectRefusal(t, "10,000,000 in all, would store about 160 PB", endless...)
	expectRefusal(t, "about 1.0e+18 births, sentences and interactions", append(endless, "record_every=1e9")...)
}

func TestEachValueMayBeLargeAlone(t *testing.T) {
	for _, large := range []string{
		"replicates=1e7", "generations=1e9", "transmission.sentences=1e7", "population.size=1e7", longStrings,
	} {
		mustPlan(t, base, large)
	}
}

func TestARunThatIsTooLargeForOneMachineIsPlannedForAnother(t *testing.T) {
	e := mustPlan(t, base, longStrings, "founders.sentences=1e6").Experiments[0]
	limits := &e.Kinds[0].Spec.Limits
	limits.TotalMemory = 8e9
	const want = "needs at least 10.1 GB of memory, and this machine allows 8 GB"
	err := e.CheckMemory()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got %v", err)
	}
	for _, limits.TotalMemory = range []uint64{64e9, 0} {
		if err := e.CheckMemory(); err != nil {
			t.Errorf("with %d bytes: %v", limits.TotalMemory, err)
		}
	}
}
