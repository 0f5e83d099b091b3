package measure

import (
	"context"

	"patois/agents"
	"patois/core/record"
	"patois/learners/language"
)

var forRecall = agents.NewPurpose("recalling")

// retention is the harmonic mean of a run's source_recall and source_precision.
func retention(m *Meter) Measure {
	take := func(ctx context.Context, s *Survey) (Values, error) {
		recall, err := s.sourceRecalls(ctx)
		if err != nil {
			return nil, err
		}
		precision, err := s.sourcePrecisions(ctx)
		if err != nil {
			return nil, err
		}
		means := make([]float64, len(s.Runs))
		for run := range means {
			if recall[run]+precision[run] != 0 {
				means[run] = 2 * recall[run] * precision[run] / (recall[run] + precision[run])
			}
		}
		return Values{means}, nil
	}
	return againstSource(m, share("retention", record.Higher), take)
}

// againstSource returns a measure of one column, which compares agents with the founders' source.
func againstSource(m *Meter, column record.Column, take func(context.Context, *Survey) (Values, error)) Measure {
	return Measure{
		Name:    column.Name,
		Columns: record.Columns{column},
		Unfit:   unless(!m.rules.Founders.Blank, "the founders start with nothing"),
		Shown:   Always,
		Take:    take,
	}
}

// sourceRecall is the share of what the source says that an agent accepts.
func sourceRecall(m *Meter) Measure {
	column := share("source_recall", record.Higher)
	if m.rules.Founders.Whole {
		column.Label = "recall of what was heard by founders"
	}
	take := func(ctx context.Context, s *Survey) (Values, error) {
		recall, err := s.sourceRecalls(ctx)
		return Values{recall}, err
	}
	return againstSource(m, column, take)
}

// sourcePrecision is the share of what an agent says that the source accepts.
func sourcePrecision(m *Meter) Measure {
	column := share("source_precision", record.Higher)
	take := func(ctx context.Context, s *Survey) (Values, error) {
		precision, err := s.sourcePrecisions(ctx)
		return Values{precision}, err
	}
	return againstSource(m, column, take)
}

// sourceRecalls returns each run's source_recall.
func (s *Survey) sourceRecalls(ctx context.Context) ([]float64, error) {
	if s.now.sourceRecalls != nil {
		return s.now.sourceRecalls, nil
	}
	take := s.recallOfSource
	if s.Founders.Restored() {
		take = s.recallOfState
	}
	recalls, err := take(ctx)
	if err != nil {
		return nil, err
	}
	s.now.sourceRecalls = recalls
	return recalls, nil
}

func (s *Survey) recallOfSource(ctx context.Context) ([]float64, error) {
	var listings []*language.Listing
	for _, agent := range s.Living() {
		sentences, err := s.wholeOrSample(agent.Source, agent, forRecall)
		if err != nil {
			return nil, err
		}
		listings = append(listings, sentences)
	}
	shares, err := s.acceptedShares(ctx, s.Living(), listings, Agent.Itself)
	if err != nil {
		return nil, err
	}
	return s.Means(s.Living(), shares[0]), nil
}

func (s *Survey) recallOfState(ctx context.Context) ([]float64, error) {
	original, err := s.sourceRole(ctx)
	if err != nil {
		return nil, err
	}
	passages := s.passages(s.Living(), original, s.Samples, forRecall)
	return s.meanAcceptance(ctx, s.Living(), passages, Agent.Itself)
}

// sourcePrecisions returns each run's source_precision. Silence counts as not accepted.
func (s *Survey) sourcePrecisions(ctx context.Context) ([]float64, error) {
	if s.now.sourcePrecisions != nil {
		return s.now.sourcePrecisions, nil
	}
	listings, err := s.countedSpeech(ctx, s.samples())
	if err != nil {
		return nil, err
	}
	source, err := s.sourceRole(ctx)
	if err != nil {
		return nil, err
	}
	verdicts, err := s.judge(ctx, s.Living(), listings, false, source)
	if err != nil {
		return nil, err
	}
	shares := make([]float64, len(listings))
	for i, listing := range listings {
		accepted, _ := sumAccepted(listing.Weights, verdicts[0][i])
		shares[i] = accepted / float64(s.samples())
	}
	s.now.sourcePrecisions = s.Means(s.Living(), shares)
	return s.now.sourcePrecisions, nil
}
