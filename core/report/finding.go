package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/dustin/go-humanize/english"

	"patois/core/statistics"
)

// Verdict says how the ranking came out or, if there is none, the invasions.
func (s *Study) Verdict() []string {
	if s.Comparison != nil {
		return []string{s.RankingFinding()}
	}
	return s.invasionFinding()
}

// finding is what the page opens with: the answer to the question that the scenario's form asks.
func (s *Study) finding() (sentences []string) {
	switch {
	case s.Invasions != nil:
		sentences = s.invasionFinding()
	case s.Crosses != nil:
		sentences = s.crossFinding()
	case s.Comparison != nil:
		sentences = []string{s.RankingFinding()}
		for i := 0; len(s.Comparison.Rankings) == 1 && i < len(s.Comparison.Rankings[0].Standings); i++ {
			if remark := s.remark(s.Comparison.Rankings[0].Standings[i]); remark != "" {
				sentences = append(sentences, remark)
			}
		}
	default:
		sentences = s.outcomes()
	}
	failed, finished := 0, 0
	for _, summary := range s.Summaries {
		failed, finished = failed+len(summary.Failures), finished+summary.Finished
	}
	total := len(s.all) * s.Replicates
	if failed > 0 {
		sentences = append(sentences, fmt.Sprintf("%d of %s failed, and count in no mean.", failed, Plural(total, "run")))
	}
	if missing := total - failed - finished; missing > 0 {
		sentences = append(sentences, fmt.Sprintf("%d of %s are still to do.", missing, Plural(total, "run")))
	}
	if sentences == nil {
		return []string{"No measure has a value."}
	}
	return sentences
}

// leaders returns the first of a ranking and those not clearly behind it, leaving out any listed last.
func leaders(r statistics.Ranking, lowest bool) (names []string) {
	for i, one := range r.Standings {
		if one.Last {
			break
		}
		// Failed runs can make the pairs that remain disagree with the order of the means.
		if i == 0 || !r.Pairs[i-1].Clear || (r.Pairs[i-1].Paired.Mean() < 0) != lowest {
			names = append(names, one.Learner)
		}
	}
	return names
}

// RankingFinding says who comes first, and whether that is clear.
func (s *Study) RankingFinding() string {
	by, rankings := s.Comparison.Criterion, s.Comparison.Rankings
	if !slices.ContainsFunc(rankings, func(r statistics.Ranking) bool { return len(r.Standings) > 1 }) {
		return fmt.Sprintf("%s has no rival here.", rankings[0].Standings[0].Learner)
	} else if len(rankings) > 1 {
		return s.sweptFinding()
	}
	r := rankings[0]
	first, top := r.Standings[0], leaders(r, by.Lowest)
	switch {
	case len(top) == 0:
		return fmt.Sprintf("No learner can be ranked by %s.", by)
	case r.Standings[1].Last:
		return fmt.Sprintf("%s comes first by %s, at %s, as every other learner is listed last.", first.Learner, by, estimate(first.Score))
	case first.Score.N < 2:
		return fmt.Sprintf("%s comes first by %s, but one replicate cannot show a clear difference.", first.Learner, by)
	case len(top) > 1:
		return fmt.Sprintf("There is no clear difference between %s, at the top by %s.", english.WordSeries(top, "and"), by)
	}
	lead := strings.TrimPrefix(estimate(r.Pairs[0].Paired), "−")
	return fmt.Sprintf("%s comes first by %s, at %s, clearly ahead of %s by %s.", first.Learner, by, estimate(first.Score), r.Standings[1].Learner, lead)
}

func (s *Study) sweptFinding() string {
	if s.Replicates == 1 {
		return fmt.Sprintf("One replicate cannot show a clear difference in %s.", s.Comparison.Criterion)
	}
	wins, demotions, open := map[string]int{}, map[string]int{}, len(s.Comparison.Rankings)
	for _, r := range s.Comparison.Rankings {
		if top := leaders(r, s.Comparison.Criterion.Lowest); len(top) == 1 && r.Standings[0].Score.N > 1 {
			wins[top[0]]++
			open--
		}
		for _, one := range r.Standings {
			if one.Last {
				demotions[one.Learner]++
			}
		}
	}
	some := func(points int) string {
		if points == len(s.Comparison.Rankings) {
			return "every point of the sweep"
		}
		return fmt.Sprintf("%d of the sweep's %d points", points, len(s.Comparison.Rankings))
	}
	var parts []string
	for _, learner := range s.learners.levels {
		if wins[learner] > 0 {
			parts = append(parts, fmt.Sprintf("%s comes clearly first at %s", learner, some(wins[learner])))
		}
	}
	if open > 0 {
		parts = append(parts, fmt.Sprintf("there is no clear difference at the top at %s", some(open)))
	}
	text := fmt.Sprintf("By %s, %s.", s.Comparison.Criterion, english.WordSeries(parts, "and"))
	for _, learner := range s.learners.levels {
		if demotions[learner] > 0 {
			text += fmt.Sprintf(" %s is listed last at %s, whatever its score; the ranking says why.", learner, some(demotions[learner]))
		}
	}
	return text
}

// capital starts a sentence, unless it starts with a name that a colon follows.
func capital(text string) string {
	if word, _, _ := strings.Cut(text, " "); word != "" && word[0] >= 'a' && word[0] <= 'z' && !strings.HasSuffix(word, ":") {
		return strings.ToUpper(text[:1]) + text[1:]
	}
	return text
}
