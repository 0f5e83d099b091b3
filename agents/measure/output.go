package measure

import (
	"context"
	"slices"

	"patois/agents"
	"patois/core/record"
	"patois/learners/language"
)

var forComparing = agents.NewPurpose("comparing")

// outputMeasures returns a measure for each statistic that labs report, taken on the sets that agents
// produce. Where they produce none, a learner's own measure keeps its name.
func outputMeasures(m *Meter) []Measure {
	var measures []Measure
	for _, statistic := range labStatistics {
		hasName := func(kind int) bool { return slices.Contains(m.Kinds[kind].Measures, statistic.name) }
		if m.rules.ProducesSets() || !slices.ContainsFunc(m.residents(), hasName) {
			measures = append(measures, outputMeasure(m, statistic))
		}
	}
	return measures
}

func outputMeasure(m *Meter, statistic labStatistic) Measure {
	take := func(ctx context.Context, s *Survey) (Values, error) {
		sample, setsOf := s.Living(), s.setsOfLiving
		if statistic.needs == withPrevious {
			sample, setsOf = s.Newborn(), s.setsOfNewborn
		}
		sets, err := setsOf(ctx)
		values := each(sets, statistic.of)
		return Values{s.Means(sample, values)}, err
	}
	measure := Measure{
		Name:     statistic.name,
		Columns:  record.Columns{statistic.column()},
		Sampling: AgentsOnly,
		Take:     take,
	}
	if statistic.needs == withMeanings {
		measure.Unfit = unless(m.rules.HasMeanings(), "it needs meanings")
	}
	if !m.rules.ProducesSets() {
		measure.Shown = OnRequest
		measure.Unfit = unless(len(m.rules.Space) > 0, "it needs transmission.produce, or a space of meanings")
	}
	return measure
}

// outputs returns the set that each of some agents produces.
func (s *Survey) outputs(ctx context.Context, sample []Agent) ([][]*language.Utterance, error) {
	producer := func(agent Agent) agents.Producer { return s.Producer(agent.Run, agent.Place) }
	return s.Produce(ctx, each(sample, producer)...)
}

// setsOfLiving returns the output of each of [Survey.Living], with no previous set.
func (s *Survey) setsOfLiving(ctx context.Context) ([]labSets, error) {
	if s.now.setsOfLiving != nil {
		return s.now.setsOfLiving, nil
	}
	outputs, err := s.outputs(ctx, s.Living())
	if err != nil {
		return nil, err
	}
	for i, agent := range s.Living() {
		s.now.setsOfLiving = append(s.now.setsOfLiving, newLabSets(nil, outputs[i], s.Seed(agent, forComparing)))
	}
	return s.now.setsOfLiving, nil
}

// setsOfNewborn returns the output of each of [Survey.Newborn], with its previous set. It returns none
// where nobody was born, and for founders without a source.
func (s *Survey) setsOfNewborn(ctx context.Context) ([]labSets, error) {
	lacksSource := s.Generation == 0 && s.Founders.Source == nil
	if s.now.setsOfNewborn != nil || lacksSource || !s.HasNewborn() {
		return s.now.setsOfNewborn, nil
	}
	outputs, err := s.outputs(ctx, s.Newborn())
	if err != nil {
		return nil, err
	}
	previous, err := s.previousSets(ctx)
	if err != nil {
		return nil, err
	}
	for i, agent := range s.Newborn() {
		sets := newLabSets(previous[i], outputs[i], s.Seed(agent, forComparing))
		s.now.setsOfNewborn = append(s.now.setsOfNewborn, sets)
	}
	return s.now.setsOfNewborn, nil
}

// previousSets returns that of each newborn. For one that heard running speech of the source, it is the
// whole source or, if that cannot be listed, what it heard.
func (s *Survey) previousSets(ctx context.Context) ([]*language.Listing, error) {
	newborn := s.Newborn()
	fetch := s.PreviousSets
	if s.HearsSource() && !s.HearsSets() {
		whole := each(newborn, func(agent Agent) *language.Listing { return agent.Source.List() })
		if !slices.Contains(whole, nil) {
			return whole, nil
		}
		fetch = s.Heard
	}
	sets, err := fetch(ctx, each(newborn, Agent.birth)...)
	return each(sets, language.Count), err
}
