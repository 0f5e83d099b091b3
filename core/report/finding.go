package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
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
		sentences = append(sentences, fmt.Sprintf("%d of %s failed, and count in no mean.", failed, plural(total, "run")))
	}
	if missing := total - failed - finished; missing > 0 {
		sentences = append(sentences, fmt.Sprintf("%d of %s are still to do.", missing, plural(total, "run")))
	}
	if sentences == nil {
		return []string{"No measure has a value."}
	}
	return sentences
}

// outcomes describes the few most telling columns.
func (s *Study) outcomes() (sentences []string) {
	const most = 3
	candidates := slices.DeleteFunc(slices.Clone(s.columns), func(column string) bool { return !slices.Contains(mainScores, s.score(column)) })
	candidates = s.byInterest(slices.Concat(candidates, s.measures(), s.grammars()))
	for _, column := range candidates[:min(len(candidates), most)] {
		sentences = append(sentences, s.outcome(column))
	}
	return sentences
}

func (s *Study) outcome(column string) string {
	conditions := slices.DeleteFunc(slices.Clone(s.all), func(c int) bool { return s.Summaries[c].Place(column) < 0 })
	value := func(c int) string {
		summary := s.Summaries[c]
		at := summary.Place(column)
		text := estimate(summary.Last[at])
		if len(conditions) <= fewLines && summary.FirstAt[at] < summary.LastAt[at] {
			text = "from " + number(summary.First[at].Mean()) + " to " + text
		}
		if baseline := summary.Of("topographic_baseline"); column == "topographic_similarity" && baseline.N > 0 {
			text += ", against " + number(baseline.Mean()) + " when shuffled"
		}
		if len(s.all) > 1 {
			text += " (" + s.label(c) + ")"
		}
		return text
	}
	name := s.spoken(column)
	if s.score(column) != "" {
		name = "Probe " + strings.Replace(name, ": ", ", ", 1)
	}
	if len(conditions) > fewLines {
		byMean := func(a, b int) int {
			return cmp.Compare(s.Summaries[a].Of(column).Mean(), s.Summaries[b].Of(column).Mean())
		}
		return fmt.Sprintf("%s ends between %s and %s.", capital(name), value(slices.MinFunc(conditions, byMean)), value(slices.MaxFunc(conditions, byMean)))
	}
	var values []string
	for _, c := range conditions {
		values = append(values, value(c))
	}
	return fmt.Sprintf("%s: %s.", capital(name), strings.Join(values, "; "))
}

func capital(text string) string {
	if text != "" && text[0] >= 'a' && text[0] <= 'z' {
		return strings.ToUpper(text[:1]) + text[1:]
	}
	return text
}
