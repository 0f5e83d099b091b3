package report

import (
	"fmt"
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

// capital starts a sentence, unless it starts with a name that a colon follows.
func capital(text string) string {
	if word, _, _ := strings.Cut(text, " "); word != "" && word[0] >= 'a' && word[0] <= 'z' && !strings.HasSuffix(word, ":") {
		return strings.ToUpper(text[:1]) + text[1:]
	}
	return text
}
