package measure

import (
	"context"
	"math"
	"slices"

	"patois/core/record"
	"patois/learners"
	"patois/learners/language"
)

// diversity is the entropy of the forms that an agent says. It also gives the ceiling of an estimate
// and, for founders, the entropy of what they heard.
func diversity(m *Meter) Measure {
	exact := m.allCan(learners.Entropy) && !m.rules.HasMeanings()
	take := func(ctx context.Context, s *Survey) (Values, error) {
		entropies := s.exactEntropies
		var ceiling []float64
		if !exact {
			entropies = s.estimatedEntropies
			ceiling = slices.Repeat([]float64{math.Log2(float64(s.Samples))}, len(s.Runs))
		}
		bits, err := entropies(ctx)
		if err != nil {
			return nil, err
		}
		heard, err := s.foundersInputEntropy(ctx)
		return Values{s.Means(s.Living(), bits), ceiling, heard}, err
	}
	columns := record.Columns{
		{Name: "diversity", Measure: "diversity", Unit: record.Bits},
		{Name: "diversity_ceiling", Measure: "diversity", Variant: record.Ceiling, Unit: record.Bits},
		{Name: "diversity_heard", Measure: "diversity", Variant: record.Heard, Unit: record.Bits},
	}
	return Measure{Name: "diversity", Columns: columns, Shown: Always, NeedsInput: true, Take: take}
}

func (s *Survey) exactEntropies(ctx context.Context) ([]float64, error) {
	facts, err := s.Pool.Inspect(ctx, slotsOf(s.Living()), learners.Fact{Ability: learners.Entropy})
	if err != nil {
		return nil, err
	}
	return facts[0].NumberOf, nil
}

func (s *Survey) estimatedEntropies(ctx context.Context) ([]float64, error) {
	listings, err := s.countedSpeech(ctx, s.Samples)
	return each(listings, formEntropy), err
}

// foundersInputEntropy returns each run's mean, or nothing after generation 0 or without a source.
func (s *Survey) foundersInputEntropy(ctx context.Context) ([]float64, error) {
	if s.Generation > 0 || s.Founders.Source == nil {
		return nil, nil
	}
	inputs, err := s.Inputs(ctx)
	bits := each(inputs, func(input *Input) float64 { return formEntropy(input.Listing) })
	return s.Means(s.Newborn(), bits), err
}

// formEntropy is that of the frequencies of the forms, whatever their meanings, in bits.
func formEntropy(utterances *language.Listing) float64 {
	counts := make(map[language.Phrase]float64, utterances.Len())
	for i, u := range utterances.Utterances {
		counts[u.Form] += utterances.Weights[i]
	}
	bits := 0.0
	total := utterances.Total()
	for _, u := range utterances.Utterances { // not in the map's order, so that the sum always rounds alike
		count := counts[u.Form]
		if count > 0 {
			bits += count / total * math.Log2(total/count)
			counts[u.Form] = 0
		}
	}
	return bits
}
