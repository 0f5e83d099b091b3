package measure

import (
	"context"
	"maps"
	"math"
	"slices"

	"patois/core/record"
	"patois/learners"
	"patois/learners/teaching"
)

// dominantShare is the share of all agents that have the commonest grammar.
func dominantShare(m *Meter) Measure {
	take := func(ctx context.Context, s *Survey) (Values, error) {
		countsByRun, err := s.countGrammars(ctx)
		shares := slices.Repeat([]float64{math.NaN()}, len(countsByRun))
		for run, counts := range countsByRun {
			if counts.all > 0 {
				shares[run] = counts.share(slices.Max(slices.Collect(maps.Values(counts.byName))))
			}
		}
		return Values{shares}, err
	}
	return Measure{
		Name:     "dominant_share",
		Columns:  record.Columns{share("dominant_share", "")},
		Unfit:    unless(m.allCan(learners.Name), "the learner does not name its grammars"),
		Shown:    Always,
		Sampling: NoSampling,
		Take:     take,
	}
}

// fewGrammars is the most candidates that get a column each without being asked.
const fewGrammars = 16

// grammars is the share of all agents that have each candidate grammar.
func grammars(m *Meter) Measure {
	measure := Measure{Name: "grammars", Sampling: NoSampling}
	var candidates []string
	for _, kind := range m.residents() {
		candidates = append(candidates, m.Kinds[kind].Candidates...)
	}
	listed, _ := learners.Distinct(candidates)
	for _, name := range listed {
		column := record.Column{Name: "grammar." + name, Measure: "grammars", Subject: name, Unit: record.Share}
		measure.Columns = append(measure.Columns, column)
	}
	measure.Unfit = unless(m.allCan(learners.Name) && len(listed) > 0, "the learner does not list its grammars")
	if len(listed) > fewGrammars {
		measure.Shown = OnRequest
	}
	columns := measure.Columns
	measure.Take = func(ctx context.Context, s *Survey) (Values, error) {
		countsByRun, err := s.countGrammars(ctx)
		values := make(Values, len(columns))
		for i, column := range columns {
			for _, counts := range countsByRun {
				values[i] = append(values[i], counts.share(counts.byName[column.Subject]))
			}
		}
		return values, err
	}
	return measure
}

// grammarCounts has the number of a run's agents, and of those that have each grammar.
type grammarCounts struct {
	all    int
	byName map[string]int
}

func (c grammarCounts) share(count int) float64 { return float64(count) / float64(c.all) }

// countGrammars returns the counts of each run.
func (s *Survey) countGrammars(ctx context.Context) ([]grammarCounts, error) {
	if s.now.grammarCounts != nil {
		return s.now.grammarCounts, nil
	}
	slots := make([]learners.Slot, 0, len(s.Runs)*s.Size)
	var sizes []uint32
	for _, run := range s.Runs {
		own := s.part.slots(s.Block, run)
		slots = append(slots, own...)
		sizes = append(sizes, uint32(len(own)))
	}
	facts, err := s.Pool.Inspect(ctx, slots, learners.Fact{Ability: learners.Name})
	if err != nil {
		return nil, err
	}
	names := facts[0]
	// Counting by number first hashes each name once for a run, and not once for an agent.
	byNumber := make([]int, len(names.Texts))
	for _, numbers := range teaching.Cut(names.TextOf, sizes) {
		var present []uint32
		for _, number := range numbers {
			if byNumber[number] == 0 {
				present = append(present, number)
			}
			byNumber[number]++
		}
		byName := make(map[string]int, len(present))
		for _, number := range present {
			byName[names.Texts[number]] += byNumber[number]
			byNumber[number] = 0
		}
		s.now.grammarCounts = append(s.now.grammarCounts, grammarCounts{len(numbers), byName})
	}
	return s.now.grammarCounts, nil
}
