package measure

import (
	"context"
	"math"

	"patois/agents"
	"patois/core/record"
	"patois/learners"
	"patois/learners/language"
)

var forPerplexity = agents.NewPurpose("perplexity")

// perplexity is that for each token, the end included, over the source's sentences that a newborn
// never heard and whose words it has all heard. If any gets no probability, it is empty, and
// perplexity_impossible has their share. perplexity_coverage is the share of the unheard sentences that
// it is taken on.
func perplexity(m *Meter) Measure {
	columns := record.Columns{
		{Name: "perplexity", Measure: "perplexity", Unit: record.Tokens, Better: record.Lower},
		{
			Name: "perplexity_impossible", Measure: "perplexity", Variant: record.Impossible,
			Unit: record.Share, Better: record.Lower,
		},
		{Name: "perplexity_coverage", Measure: "perplexity", Variant: record.Coverage, Unit: record.Share},
	}
	measure := Measure{Name: "perplexity", Columns: columns, NeedsInput: true, Take: takePerplexity}
	switch {
	case !m.rules.Founders.HearLanguage():
		measure.Unfit = "it needs founders who hear a corpus or a grammar"
	case !m.allCan(learners.Scores):
		measure.Unfit = "the learner gives no probabilities"
		measure.Shown = Explained
	}
	return measure
}

func takePerplexity(ctx context.Context, s *Survey) (Values, error) {
	if !s.HasNewborn() {
		return nil, nil
	}
	tests, err := s.sourceTests(ctx)
	if err != nil {
		return nil, err
	}
	listings := make([]*language.Listing, len(tests))
	coverage := make([]float64, len(tests))
	for i, agent := range s.Newborn() {
		test := tests[i]
		sentences, err := s.wholeOrSample(test.sentences, agent, forPerplexity)
		if err != nil {
			return nil, err
		}
		unheard := sentences.Select(func(k int) bool {
			return sentences.Weights[k] > 0 && test.unheard(sentences.Utterances[k])
		})
		listings[i] = unheard.Filter(test.words().covers)
		coverage[i] = listings[i].Total() / unheard.Total()
	}
	verdicts, err := s.judge(ctx, s.Newborn(), listings, true, s.testedRole(tests))
	if err != nil {
		return nil, err
	}
	perplexities := make([]float64, len(tests))
	impossible := make([]float64, len(tests))
	for i, listing := range listings {
		perplexities[i], impossible[i] = perplexityOf(listing, verdicts[0][i].LogProbs)
	}
	means := s.Means(s.Newborn(), perplexities)
	for run, mean := range means {
		if math.IsInf(mean, 0) {
			means[run] = math.NaN()
		}
	}
	return Values{means, s.Means(s.Newborn(), impossible), s.Means(s.Newborn(), coverage)}, nil
}

// perplexityOf is infinite if the share of impossible sentences is above 0. Both are NaN if there are
// no sentences.
func perplexityOf(sentences *language.Listing, logProbs []float64) (perplexity, impossibleShare float64) {
	var logProb, tokens, impossible float64
	for i, u := range sentences.Utterances {
		weight := sentences.Weights[i]
		logProb += weight * logProbs[i]
		tokens += weight * float64(u.Form.Len()+1)
		if math.IsInf(logProbs[i], -1) {
			impossible += weight
		}
	}
	return math.Exp(-logProb / tokens), impossible / sentences.Total()
}
