package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/dustin/go-humanize/english"

	"patois/core/statistics"
)

// answers says in words how each ranking came out, a paragraph for each.
func (a *Analysis) answers() []string {
	var paragraphs, told []string
	for _, comparison := range a.Comparisons {
		var sentences []string
		if len(comparison.Rankings) == 1 {
			sentences = a.pointAnswer(comparison)
		} else {
			sentences = a.sweepAnswer(comparison)
		}
		for _, note := range a.headStarts(comparison) {
			if !slices.Contains(told, note) {
				told = append(told, note)
				sentences = append(sentences, strings.Replace(note, ": "+headStart, " "+headStart, 1)+".")
			}
		}
		paragraphs = append(paragraphs, ask(comparison.Criterion.Question)+strings.Join(sentences, " "))
	}
	return paragraphs
}

// ask starts a paragraph with a question, if there is one.
func ask(question statistics.Question) string {
	if question == "" {
		return ""
	}
	return capital(string(question)) + "? "
}

// whyUnranked says why the learners lack a ranking that they would usually have. It may be empty.
func (a *Analysis) whyUnranked() string {
	missing, unranked := unmeasured(a.Manifest, a.choice)
	if missing != nil {
		cause := "The scenario does not measure"
		if a.Format == 1 {
			cause = "These results are from an earlier release, which did not measure"
		}
		by := english.WordSeries(unranked, "or")
		if slices.Equal(missing, unranked) {
			by = agree(missing, "it", "them")
		}
		return fmt.Sprintf("%s %s, so no winner is named by %s. patois compare --by ranks by any other column.",
			cause, english.WordSeries(missing, "or"), by)
	}
	if a.isChosen() || len(a.Comparisons) != 1 {
		return ""
	}
	if a.generations() == 0 {
		return ask(statistics.Keeping) + "With only founders, nothing is passed on."
	}
	return ask(statistics.Keeping) + "That is ranked only where founders hear a corpus or a grammar."
}

// isChosen reports whether the command or the scenario names the column to rank by.
func (a *Analysis) isChosen() bool { return a.choice.By != "" || a.RankBy != "" }

// scoreName says which column a comparison is by, and of which generation.
func (a *Analysis) scoreName(comparison statistics.Comparison) string {
	return a.heading(comparison.Criterion.Declared) + " " + rankedWhen(comparison)
}

// rankedWhen says in which generation a comparison's scores were taken.
func rankedWhen(comparison statistics.Comparison) string {
	generation := comparison.Rankings[0].Generation
	varies := slices.ContainsFunc(comparison.Rankings, func(r statistics.Ranking) bool {
		return r.Generation != generation
	})
	switch {
	case varies:
		return "in a generation that varies over the sweep"
	case generation == 0:
		return "in the founders"
	}
	return fmt.Sprintf("in generation %d", generation)
}

// pointAnswer is the answer of a comparison that has one ranking.
func (a *Analysis) pointAnswer(comparison statistics.Comparison) []string {
	by := comparison.Criterion
	ranking := comparison.Rankings[0]
	var outcome string
	if !ranking.HasRival() && ranking.Standings[0].Score.N > 0 {
		outcome = loneOutcome(ranking.Standings[0], by)
	} else {
		outcome = contestOutcome(ranking, by)
	}
	sentences := []string{fmt.Sprintf("By %s, %s.", a.scoreName(comparison), outcome)}
	if !ranking.HasRival() && ranking.Standings[0].Score.N > 0 {
		for _, unscored := range ranking.Standings[1:] {
			sentences = append(sentences, a.remarkSentence(unscored))
		}
	}
	if !ranking.HasRival() || ranking.Standings[0].Last {
		return sentences
	}
	if slices.ContainsFunc(ranking.Standings, isShown) {
		sentences = append(sentences, floorSentence(ranking))
	}
	for _, standing := range ranking.Standings {
		if standing.AboveFloor && standing.Remark != "" { // a good score, with something that it hides
			sentences = append(sentences, a.remarkSentence(standing))
		}
	}
	return sentences
}

// isShown reports whether a learner is shown to learn, or to keep, the language.
func isShown(s statistics.Standing) bool { return s.AboveFloor && !s.Last }

// contestOutcome is a clause on who comes first, and whether that is clear.
func contestOutcome(r statistics.Ranking, by statistics.Criterion) string {
	first := r.Standings[0]
	score := estimate(first.Score)
	leaders := r.Leaders()
	switch {
	case first.Score.N == 0:
		return "there is no winner: " + first.Remark
	case first.Last:
		return fmt.Sprintf("there is no winner, as every learner is listed last. %s heads the list, but %s",
			first.Learner, first.Remark)
	case by.Question != "" && first.Score.Mean() <= 0:
		return "there is no winner: no learner is above the floor of 0"
	case first.Score.N == 1:
		return fmt.Sprintf("%s heads the list, at %s, but one run cannot show a clear difference",
			first.Learner, score)
	case by.Question != "" && !first.AboveFloor:
		return fmt.Sprintf("there is no winner: %s heads the list, at %s, but is not clearly above the floor of 0",
			first.Learner, score)
	case len(leaders) > 1 && leaders[1].Last:
		return fmt.Sprintf("there is no winner: %s heads the list, at %s, but more replicates may put %s ahead",
			first.Learner, score, leaders[1].Learner)
	case len(leaders) > 1:
		var scores []string
		for _, leader := range leaders {
			scores = append(scores, fmt.Sprintf("%s (%s)", leader.Learner, estimate(leader.Score)))
		}
		text := "there is no clear difference at the top between " + listOf(scores)
		lead := r.Pair(first.Learner, leaders[1].Learner).Paired
		low, high := lead.Interval()
		if low > 0 || high < 0 {
			text += "; more replicates would probably show one"
		}
		return text
	case r.Standings[1].Last:
		return fmt.Sprintf("%s comes first, at %s, as every other learner is listed last", first.Learner, score)
	}
	lead := strings.TrimPrefix(estimate(r.Pairs[0].Paired), "−")
	return fmt.Sprintf("%s comes first, at %s, clearly ahead of %s by %s",
		first.Learner, score, r.Standings[1].Learner, lead)
}

// loneOutcome is a clause on a learner that has a score, and no rival.
func loneOutcome(s statistics.Standing, by statistics.Criterion) string {
	clause := s.Learner + " scores " + estimate(s.Score)
	switch {
	case by.Question == "":
		return clause + ", and has no rival here"
	case s.Last:
		return clause + ", but " + s.Remark
	case s.Score.N == 1:
		return clause + " in one run, against a floor of 0"
	case s.AboveFloor:
		return clause + ", clearly above " + floorName(s)
	}
	return clause + ", which is not clearly above the floor of 0"
}

func floorName(s statistics.Standing) string {
	if s.OverControl != nil {
		return "the floor of 0 and the control"
	}
	return "the floor of 0"
}

// floorSentence says which learners are shown to learn, or to keep, the language. At least one is.
func floorSentence(r statistics.Ranking) string {
	var shown, others []string
	for _, standing := range r.Standings {
		if isShown(standing) {
			shown = append(shown, standing.Learner)
		} else if !standing.AboveFloor {
			others = append(others, standing.Learner)
		}
	}
	floor := floorName(r.Standings[0])
	sentence := fmt.Sprintf("%s %s clearly above %s", listOf(shown), agree(shown, "is", "are"), floor)
	if others == nil {
		return sentence + "."
	}
	return fmt.Sprintf("%s; %s %s not shown to be.", sentence, listOf(others), agree(others, "is", "are"))
}

// headStart begins a learner's note that it was given some of the language in advance.
const headStart = "had a head start"

// headStarts returns the notes on the head starts of the learners that lead some ranking.
func (a *Analysis) headStarts(comparison statistics.Comparison) []string {
	leads := map[string]bool{}
	for _, ranking := range comparison.Rankings {
		for _, leader := range ranking.Leaders() {
			leads[leader.Learner] = true
		}
	}
	return filter(a.Notes, func(note string) bool {
		learner, _, found := strings.Cut(note, ": "+headStart)
		return found && leads[learner]
	})
}

// otherNotes returns the notes that the answers do not give.
func (a *Analysis) otherNotes() []string {
	told := slices.Concat(mapEach(a.Comparisons, a.headStarts)...)
	return filter(a.Notes, func(note string) bool { return !slices.Contains(told, note) })
}
