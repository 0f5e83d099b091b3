package scenarios_test

import (
	"fmt"
	"math"
	"testing"

	"gonum.org/v1/gonum/floats"

	"patois/core/statistics"
)

// The wanted values are the means, and the standard deviations, of 100 runs of
// "coevolution.py CHOICE SENTENCES 100 100 300". The tolerance is 3.5 standard errors of the difference.
func TestWeakBiasesAgreesWithASeparateProgram(t *testing.T) {
	const replicates = 8
	tolerance := 3.5 * math.Sqrt(1.0/replicates+1.0/100)
	rows := run(t, "weak-biases", fmt.Sprint("replicates=", replicates),
		"population.size=100", "generations=300", "record_every=300").where("generation", 300)
	for _, c := range []struct {
		choice               string
		sentences            int
		share, shareSD       float64
		distance, distanceSD float64
	}{
		{"sample", 0, 0.652, 0.11, 0.145, 0.11},
		{"sample", 2, 0.951, 0.02, 0.072, 0.05},
		{"maximum", 2, 0.996, 0.01, 0.100, 0.05},
	} {
		runs := rows.where("learners.bayes.params.choice", c.choice).where("transmission.sentences", c.sentences)
		var distance statistics.Sample
		for i := range runs {
			position := runs[i:i+1].sample(t, "bias.position").Mean()
			distance.Add(math.Abs(position-9) * 0.05)
		}
		name := fmt.Sprintf("%s with %d sentences", c.choice, c.sentences)
		wantNear(t, name+": the dominant share", runs.sample(t, "dominant_share").Mean(), c.share, tolerance*c.shareSD)
		wantNear(t, name+": the distance", distance.Mean(), c.distance, tolerance*c.distanceSD)
	}
}

// mutate returns the shares of a list's values among the children of parents with some shares.
func mutate(shares []float64, mutation float64) []float64 {
	next := make([]float64, len(shares))
	for i, share := range shares {
		next[i] += share * (1 - mutation)
		next[max(i-1, 0)] += share * mutation / 2
		next[min(i+1, len(shares)-1)] += share * mutation / 2
	}
	return next
}

// infiniteChildhood returns the mean childhood and the share of the founders' grammar in generation 500 of
// critical-period, in an infinite population. The longest childhood has the cost given.
func infiniteChildhood(cost float64, selects bool) (childhood, share float64) {
	const values, others, similarity = 21, 9, 0.5
	sentences := floats.Span(make([]float64, values), 0, 100)
	// These have the share of agents with each childhood who speak the founders' grammar, and another.
	common, rare := make([]float64, values), make([]float64, values)
	common[10] = 1
	for range 500 {
		if selects {
			x := floats.Sum(common)
			floats.Scale(similarity+(1-similarity)*x, common)
			floats.Scale(similarity+(1-similarity)*(1-x)/others, rare)
		}
		for i, b := range sentences {
			common[i] *= 1 - cost*b/100
			rare[i] *= 1 - cost*b/100
		}
		total := floats.Sum(common) + floats.Sum(rare)
		ofCommon, ofRare := mutate(common, 0.1), mutate(rare, 0.1)
		for i, b := range sentences {
			accuracy := 1 - 0.9*math.Pow(1-(1-similarity)/others, b)
			common[i] = (ofCommon[i]*accuracy + ofRare[i]*(1-accuracy)/others) / total
			rare[i] = (ofCommon[i]+ofRare[i])/total - common[i]
		}
	}
	return floats.Dot(common, sentences) + floats.Dot(rare, sentences), floats.Sum(common)
}

// Each condition has one run, which is averaged over its last 200 generations.
func TestChildhoodSettlesWhereAnInfinitePopulationsDoes(t *testing.T) {
	rows := run(t, "critical-period", "replicates=1", "population.interactions=4", "record_every=20")
	for _, c := range []struct {
		selection string
		cost      float64
	}{
		{"proportional", 0.1}, {"proportional", 0.2}, {"proportional", 0.4},
		{"proportional", 0.6}, {"proportional", 0.8}, {"none", 0.2},
	} {
		condition := rows.where("population.selection", c.selection).where("evolve.childhood.costs.to", c.cost)
		var late table
		for generation := 320; generation <= 500; generation += 20 {
			late = append(late, condition.where("generation", generation)...)
		}
		childhood, share := infiniteChildhood(c.cost, c.selection != "none")
		name := fmt.Sprintf("selection %s, cost %v", c.selection, c.cost)
		t.Logf("%s: an infinite population has %.1f sentences, and a share of %.3f", name, childhood, share)
		wantNear(t, name+": the childhood", late.sample(t, "childhood.mean").Mean(), childhood, 6)
		wantNear(t, name+": the dominant share", late.sample(t, "dominant_share").Mean(), share, 0.05)
	}
}

// The tolerance of the drift is about four standard errors.
func TestTheEvolvingInducersControlsDoWhatTheySay(t *testing.T) {
	const generations = 10
	rows := run(t, "evolving-inducer", "replicates=16", fmt.Sprint("generations=", generations),
		"evolve.nonterminals.mutation=0.5").where("generation", generations)

	shares := []float64{1, 0, 0, 0, 0, 0, 0}
	for range generations {
		shares = mutate(shares, 0.5)
	}
	neutral := floats.Dot(shares, []float64{1, 2, 3, 4, 5, 6, 7})
	drifted := rows.where("population.selection", "none")
	wantNear(t, "nonterminals without selection", drifted.sample(t, "nonterminals.mean").Mean(), neutral, 0.5)

	memorising := 1 - math.Pow(0.99, 100)
	wantNear(t, "learnability from a parent", drifted.sample(t, "learnability").Mean(), memorising, 0.05)
	fresh := rows.where("transmission.from", "source")
	wantNear(t, "learnability from the source", fresh.sample(t, "learnability").Mean(), 0, 0.02)
}
