package measure

import (
	"context"

	"patois/agents"
	"patois/core/record"
)

var (
	forLearnability = agents.NewPurpose("examining")
	forPrecision    = agents.NewPurpose("reciting")
)

// learnability is the share of its parent's fresh utterances that a child accepts.
func learnability(m *Meter) Measure {
	return acrossGenerations(m, "learnability", Agent.parent, Agent.Itself, forLearnability)
}

// precision is the share of a child's utterances that its parent accepts.
func precision(m *Meter) Measure {
	return acrossGenerations(m, "precision", Agent.Itself, Agent.parent, forPrecision)
}

func acrossGenerations(m *Meter, name string, speaker, hearer role, purpose agents.Purpose) Measure {
	take := func(ctx context.Context, s *Survey) (Values, error) {
		if s.Generation == 0 || !s.HasNewborn() {
			return nil, nil
		}
		children := s.Newborn()
		passages := s.passages(children, speaker, s.Samples, purpose)
		means, err := s.meanAcceptance(ctx, children, passages, hearer)
		return Values{means}, err
	}
	return Measure{
		Name:    name,
		Columns: record.Columns{share(name, record.Higher)},
		Unfit:   unless(!m.rules.Closed(), "no child is born in a closed group"),
		Shown:   Always,
		Take:    take,
	}
}
