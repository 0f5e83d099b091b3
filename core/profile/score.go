package profile

import "gonum.org/v1/gonum/stat"

// This file has each task's score of one run, and the ways to combine those of a replicate.

// A run has the recorded generations, in order.
type run []generation

// A generation has the value of each column. One that is empty reads as 0.
type generation map[string]float64

func (r run) last() generation { return r[len(r)-1] }

func generalisation(r run) float64 { return r.last()["generalisation"] }

// preference is the share of a probe's pairs in which the good sentence wins, less that in which the bad does.
func (g generation) preference(probe string) float64 { return 2*g[probe+".preferred"] - 1 }

func recursion(r run) float64 { return r.last().preference("longer") }

// structure allows for neighbouring words: the words that are right in a question are wrong in a statement.
// Getting the statements right earns nothing, and getting them wrong only takes away what the questions earned.
func structure(r run) float64 {
	questions := r.last().preference("questions")
	if questions <= 0 {
		return questions
	}
	byNeighbours := max(0, -r.last().preference("statements"))
	return questions - byNeighbours
}

// retention is the measure of that name, with no credit for what an agent would accept anyway.
func retention(r run) float64 {
	last := r.last()
	recall := last["source_recall"] - last["overacceptance"]
	precision := last["source_precision"]
	if recall <= 0 {
		return 0
	}
	return 2 * recall * precision / (recall + precision)
}

// adaptation gives nothing for a language that is easy only because it has shrunk.
func adaptation(r run) float64 {
	const (
		lastChildren = 10
		leastBits    = 4
	)
	var leads []float64
	for _, g := range r[max(0, len(r)-lastChildren):] {
		lead := g["generalisation"] - g["generalisation_control"]
		if g["diversity"] < leastBits {
			lead = 0
		}
		leads = append(leads, lead)
	}
	return mean(leads)
}

// coherence gives nothing for agreeing on a few sentences, or on a language that nobody taught.
func coherence(r run) float64 {
	const leastRecall = 0.5
	last := r.last()
	if last["source_recall"] < leastRecall {
		return 0
	}
	return last["coherence"] - last["overacceptance"]
}

// composition gives little for a language that is regular only because many meanings share a form.
func composition(r run) float64 { return r.last()["topographic_similarity"] * r.last()["coherence"] }

func mean(scores []float64) float64 { return stat.Mean(scores, nil) }

func firstLessLast(scores []float64) float64 { return scores[0] - scores[len(scores)-1] }
