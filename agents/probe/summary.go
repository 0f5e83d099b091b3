package probe

import (
	"context"
	"math"
	"slices"

	"patois/agents/measure"
	"patois/core/record"
)

// A summary is what is kept of one agent's marks. It is empty if the agent cannot take the probe.
type summary struct {
	// values are those of the probe's first columns.
	values   []float64
	mistakes []record.Mistake
	// levelMeans has the means of each grouping.
	levelMeans [][]float64
}

// take returns each run's values of so many columns, and gives the survey its mistakes and breakdowns.
func (p Probe) take(ctx context.Context, s *measure.Survey, columns int, by []grouping) (measure.Values, error) {
	sample := s.Newborn()
	summaries := make([]summary, len(sample))
	err := p.examine(ctx, s, false, func(agent int, marks Marks) { summaries[agent] = summarise(marks, by) })
	if err != nil {
		return nil, err
	}
	byRun := make([][]summary, len(s.Runs))
	for i, agent := range sample {
		s.KeepMistakes(agent, p.Name, summaries[i].mistakes)
		byRun[agent.RunIndex] = append(byRun[agent.RunIndex], summaries[i])
	}
	for run, own := range byRun {
		s.KeepBreakdowns(run, p.Name, breakdowns(own, by))
	}
	means := make(measure.Values, columns)
	for column := range means {
		values := slices.Repeat([]float64{math.NaN()}, len(sample))
		for agent, summary := range summaries {
			if column < len(summary.values) {
				values[agent] = summary.values[column]
			}
		}
		means[column] = s.Means(sample, values)
	}
	return means, nil
}

func summarise(marks Marks, by []grouping) summary {
	s := summary{values: columnValues(marks), mistakes: fewOfEachKind(marks.mistakes)}
	for _, g := range by {
		s.levelMeans = append(s.levelMeans, g.means(marks))
	}
	return s
}

// breakdowns returns one for each grouping, over those of a run's agents that took the probe.
func breakdowns(summaries []summary, by []grouping) []record.Breakdown {
	var all []record.Breakdown
	for i, g := range by {
		var means [][]float64
		for _, s := range summaries {
			if s.levelMeans != nil {
				means = append(means, s.levelMeans[i])
			}
		}
		if means != nil {
			all = append(all, g.breakdown(means))
		}
	}
	return all
}

// subsets are the sets of items that each score is averaged over.
var subsets = []struct {
	suffix  string
	variant record.Variant
	has     func(Exposure) bool
}{
	{"", "", func(Exposure) bool { return true }},
	{"_unseen", record.Unseen, func(e Exposure) bool { return !e.Seen }},
	{"_known", record.Known, func(e Exposure) bool { return e.Known }},
}

// columnValues returns one agent's values of a probe's columns. Without exposures, it returns only
// the scores over all items.
func columnValues(marks Marks) []float64 {
	if marks.Exposures == nil {
		return meanScores(marks.Scores, func(int) bool { return true })
	}
	var values []float64
	for _, subset := range subsets {
		means := meanScores(marks.Scores, func(item int) bool { return subset.has(marks.Exposures[item]) })
		values = append(values, means...)
	}
	var seen, unknown float64
	for _, exposure := range marks.Exposures {
		seen += point(exposure.Seen)
		unknown += point(!exposure.Known)
	}
	return append(values, float64(len(marks.Scores)), seen, unknown)
}

// meanScores returns the mean of each score over the chosen items that it concerns.
func meanScores(scores [][]float64, chosen func(item int) bool) []float64 {
	means := make([]float64, len(scores[0]))
	for s := range means {
		var sum, count float64
		for item, earned := range scores {
			if chosen(item) && !math.IsNaN(earned[s]) {
				sum += earned[s]
				count++
			}
		}
		means[s] = sum / count
	}
	return means
}

// keptMistakes is the number of mistakes of each kind that are kept as examples.
const keptMistakes = 5

func fewOfEachKind(mistakes []record.Mistake) []record.Mistake {
	var kept []record.Mistake
	counts := map[string]int{}
	for _, mistake := range mistakes {
		if counts[mistake.Kind] < keptMistakes && !slices.Contains(kept, mistake) {
			counts[mistake.Kind]++
			kept = append(kept, mistake)
		}
	}
	return kept
}
