package measure

import (
	"context"

	"patois/agents"
	"patois/core/record"
)

// coherence is the share of the generation's interactions that succeeded. That of a part is taken on
// those that its agents took part in.
func coherence(m *Meter) Measure {
	take := func(_ context.Context, s *Survey) (Values, error) {
		shares := make([]float64, len(s.Runs))
		for i, run := range s.Runs {
			shares[i] = run.Coherence
			if s.part != wholePopulation {
				shares[i] = run.CoherenceOf(s.part.places(s.Block, run))
			}
		}
		return Values{shares}, nil
	}
	return Measure{
		Name:     "coherence",
		Columns:  record.Columns{share("coherence", record.Higher)},
		Unfit:    unless(m.rules.Ever((*agents.Period).Converses), "nobody converses"),
		Shown:    Always,
		Sampling: NoSampling,
		Take:     take,
	}
}
