package measure

import (
	"context"

	"patois/agents"
)

var (
	examining = agents.NewPurpose("examining")
	reciting  = agents.NewPurpose("reciting")
)

func (m *Meter) coherence() measure {
	return measure{
		name: "coherence", columns: []string{"coherence"}, standard: true,
		unfit: unless(m.rules.Converses(), "nobody converses"),
		take: func(_ context.Context, s *survey) ([][]float64, error) {
			column := make([]float64, len(s.Runs))
			for row, run := range s.Runs {
				column[row] = run.Coherence
			}
			return [][]float64{column}, nil
		},
	}
}

func (m *Meter) learnability() measure {
	return acrossGenerations("learnability", Subject.parent, itself, examining)
}

func (m *Meter) precision() measure {
	return acrossGenerations("precision", itself, Subject.parent, reciting)
}

// acrossGenerations measures how much of what one of a child and its parent says the other accepts.
func acrossGenerations(name string, speaker, hearer role, purpose agents.Purpose) measure {
	return measure{
		name: name, columns: []string{name}, standard: true,
		take: func(ctx context.Context, s *survey) ([][]float64, error) {
			if s.Generation == 0 {
				return nil, nil
			}
			return s.meanAcceptance(ctx, s.children(), s.spoken(speaker, s.Samples, purpose), hearer)
		},
	}
}
