package report

import (
	"fmt"
	"slices"
)

// finding is what the page opens with: the answers to the questions that the scenario's form asks,
// and then what a reader must know to weigh them.
func (a *Analysis) finding() []string {
	var paragraphs []string
	switch {
	case a.Invasions != nil:
		paragraphs = a.invasionFinding()
	case a.Crosses != nil:
		paragraphs = a.crossFinding()
	case a.Consensuses != nil:
		paragraphs = a.consensusFinding()
	case a.Comparisons == nil || !a.hasRivals():
		paragraphs = a.outcomes()
	}
	paragraphs = slices.Concat(
		paragraphs, a.rankingFinding(a.hasRivals()), a.probeWarnings(a.mainScores), a.geneWarnings(),
		a.unfinishedRuns())
	if len(paragraphs) == 0 {
		return []string{"No measure has a value."}
	}
	return paragraphs
}

// rankingFinding gives the answers and, if the reader expects a ranking, why any is missing.
func (a *Analysis) rankingFinding(expected bool) []string {
	paragraphs := a.answers()
	reason := a.whyUnranked()
	if expected && reason != "" {
		paragraphs = append(paragraphs, reason)
	}
	return paragraphs
}

// unfinishedRuns counts the runs that failed, and those still to do.
func (a *Analysis) unfinishedRuns() []string {
	var failed, finished int
	for _, summary := range a.Summaries {
		failed += len(summary.Failures)
		finished += summary.Finished
	}
	total := len(a.all) * a.Replicates
	runs := Plural(total, "run")
	var sentences []string
	if failed > 0 {
		sentences = append(sentences, fmt.Sprintf("%d of %s failed, and count in no mean.", failed, runs))
	}
	if missing := total - failed - finished; missing > 0 {
		sentences = append(sentences, fmt.Sprintf("%d of %s are still to do.", missing, runs))
	}
	return sentences
}
