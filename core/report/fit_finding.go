package report

import (
	"fmt"
	"slices"

	"gonum.org/v1/gonum/floats"

	"patois/core/fit"
	"patois/core/record"
)

// finding says who predicts the people best, and then what a reader must know to weigh that.
func (f *Fit) finding() []string {
	return slices.Concat(
		f.likelihoodFinding(), f.floorFinding(), f.sweepEndFinding(), f.acceptanceFinding(), f.unfinishedFinding())
}

// rivals returns the learners of a sort, but for the baseline.
func (f *Fit) rivals(sort fit.Sort) []fit.Learner {
	return filter(f.fitted(), func(l fit.Learner) bool { return l.Sort == sort })
}

// notClearlyBehind returns those of some learners, after the first, that it is not clearly ahead of.
func (f *Fit) notClearlyBehind(learners []fit.Learner) []fit.Learner {
	return filter(learners[1:], func(other fit.Learner) bool { return !f.isClearlyAhead(learners[0], other) })
}

// winner returns the learner that has a rival, and is clearly ahead by likelihood of all others and of P0.
func (f *Fit) winner() (label string, found bool) {
	learners := f.ofSort(fit.ByLikelihood)
	if len(learners) < 3 || isBaseline(learners[0]) || f.notClearlyBehind(learners) != nil {
		return "", false
	}
	return learners[0].Label, true
}

func (f *Fit) likelihoodFinding() []string {
	rivals := f.rivals(fit.ByLikelihood)
	if rivals == nil {
		return []string{"No learner that gives probabilities was scored."}
	}
	first := rivals[0]
	name := f.fullName(first.Best.Condition)
	total := number(estimateOf(first).Value)
	if len(rivals) == 1 {
		return []string{fmt.Sprintf("%s has a held-out log-likelihood of %s, and no rival that gives probabilities.",
			name, total)}
	}
	_, hasWinner := f.winner()
	if hasWinner {
		lead := first.Sort.Estimate(fit.Paired(first.HeldOut, rivals[1].HeldOut))
		return []string{fmt.Sprintf("%s predicts the people best. Its held-out log-likelihood, %s, is clearly ahead "+
			"of the next learner's: it leads %s by %s.", name, total, rivals[1].Label, withInterval(lead))}
	}
	near := f.notClearlyBehind(rivals)
	if near == nil {
		return []string{fmt.Sprintf("There is no winner. %s leads the learners, with a held-out log-likelihood of %s, "+
			"but is not clearly ahead of P0.", name, total)}
	}
	return []string{fmt.Sprintf("There is no clear winner. %s leads the learners, with a held-out log-likelihood of "+
		"%s, but over %s it is not clearly ahead of %s.",
		name, total, Plural(len(f.Chains), "chain"), listOf(fitNames(near)))}
}

// floorFinding says who beats P0, and who beats the best memoriser.
func (f *Fit) floorFinding() []string {
	rivals := f.rivals(fit.ByLikelihood)
	if rivals == nil {
		return nil
	}
	text := f.floorSentence(f.baseline(), "P0, which learns nothing", rivals)
	memorises := func(l fit.Learner) bool { return slices.Contains(f.memorisers, l.Label) }
	memorisers := filter(rivals, memorises)
	others := slices.DeleteFunc(rivals, memorises)
	if len(memorisers) > 0 && len(others) > 0 {
		text += " " + f.floorSentence(memorisers[0], memorisers[0].Label+", which only memorises", others)
	}
	return []string{text}
}

func (f *Fit) baseline() fit.Learner { return f.Learners[slices.IndexFunc(f.Learners, isBaseline)] }

func (f *Fit) floorSentence(floor fit.Learner, name string, learners []fit.Learner) string {
	beatsIt := func(l fit.Learner) bool { return f.isClearlyAhead(l, floor) }
	above := fitNames(filter(learners, beatsIt))
	others := fitNames(filter(learners, func(l fit.Learner) bool { return !beatsIt(l) }))
	if above == nil {
		return fmt.Sprintf("No learner clearly beats %s.", name)
	}
	text := fmt.Sprintf("%s clearly %s %s", listOf(above), agree(above, "beats", "beat"), name)
	if others != nil {
		text += fmt.Sprintf("; %s %s not", listOf(others), agree(others, "does", "do"))
	}
	return text + "."
}

// sweepEndFinding names each swept number whose best value is its least or its greatest.
func (f *Fit) sweepEndFinding() []string {
	var sentences []string
	for _, learner := range f.fitted() {
		for _, k := range f.ownKeys(learner.Label) {
			end := f.sweepEnd(learner, k)
			if end != "" {
				sentences = append(sentences, fmt.Sprintf(
					"The best %s of %s, %s, is the %s that was scored. If it can go further, widen the sweep.",
					f.paramName(learner.Label, k), learner.Label, learner.Best.Values[k], end))
			}
		}
	}
	return sentences
}

// sweepEnd is "least" or "greatest" if a learner's best value of the kth key is, and the key makes a difference.
func (f *Fit) sweepEnd(learner fit.Learner, k int) string {
	settings := f.bestForEachValue(learner, k)
	numbers, _ := record.ParseNumbers(valuesOf(settings, k))
	differs := func(s *fit.Setting) bool { return floats.Sum(s.HeldOut) != floats.Sum(learner.Best.HeldOut) }
	if len(numbers) < 2 || !slices.ContainsFunc(settings, differs) {
		return ""
	}
	switch numbers[slices.Index(valuesOf(settings, k), learner.Best.Values[k])] {
	case slices.Min(numbers):
		return "least"
	case slices.Max(numbers):
		return "greatest"
	}
	return ""
}

func (f *Fit) acceptanceFinding() []string {
	learners := f.ofSort(fit.ByAcceptance)
	if learners == nil {
		return nil
	}
	names := fitNames(learners)
	text := fmt.Sprintf("%s %s no probabilities, so %s scored by acceptance and cannot be ranked with those that do.",
		listOf(names), agree(names, "gives", "give"), agree(names, "it is", "they are"))
	if len(learners) == 1 {
		return []string{text}
	}
	first := f.fullName(learners[0].Best.Condition)
	near := f.notClearlyBehind(learners)
	if near == nil {
		return []string{fmt.Sprintf("%s Among them, %s is clearly ahead.", text, first)}
	}
	return []string{fmt.Sprintf("%s Among them, %s leads, but is not clearly ahead of %s.",
		text, first, listOf(fitNames(near)))}
}

func (f *Fit) unfinishedFinding() []string {
	const mostNamed = 3
	if f.Unfinished == nil {
		return nil
	}
	names := mapEach(head(f.Unfinished, mostNamed), f.fullName)
	if len(f.Unfinished) > mostNamed {
		names = append(names, Plural(len(f.Unfinished)-mostNamed, "other setting"))
	}
	return []string{fmt.Sprintf("%s %s no part, as some runs failed or are still to do.",
		listOf(names), agree(names, "takes", "take"))}
}
