package measure

import (
	"context"
	"slices"

	"patois/agents"
	"patois/core/record"
	"patois/learners"
	"patois/learners/random"
	"patois/learners/teaching"
)

var forOutsiders = agents.NewPurpose("hearing outsiders")

// intelligibility is the share that an agent accepts or, in a meaning space, understands of the utterances
// of agents from other groups. Nobody learns from them, and the groups need have no contact.
func intelligibility(m *Meter) Measure {
	take := func(ctx context.Context, s *Survey) (Values, error) {
		sample := s.Living()
		shares := make([]float64, len(sample))
		err := s.Split(ctx, len(sample), s.Samples, func(ctx context.Context, from, to int) error {
			hearing, err := s.hearingOfOutsiders(sample[from:to])
			if err != nil {
				return err
			}
			successes, err := s.Successes(ctx, hearing)
			for i, own := range slices.Collect(slices.Chunk(successes, s.Samples)) {
				shares[from+i] = teaching.ShareOfOnes(own)
			}
			return err
		})
		return Values{s.Means(sample, shares)}, err
	}
	return Measure{
		Name:    "intelligibility",
		Columns: record.Columns{share("intelligibility", record.Higher)},
		Unfit:   unless(len(m.rules.Groups) > 1, "it needs two groups or more"),
		Take:    take,
	}
}

// hearingOfOutsiders puts utterances before each of some agents, each by any agent of another group.
func (s *Survey) hearingOfOutsiders(hearers []Agent) (learners.Hearing, error) {
	hearing := learners.Hearing{Scattered: true}
	for _, agent := range hearers {
		rng := random.New(s.Seed(agent, forOutsiders))
		for range s.Samples {
			outsider := agent.Speaker(agent.Agents[s.DrawOutsider(agent.Place, rng)])
			if err := outsider.AddPassage(&hearing.Speech, 1, rng.Uint64()); err != nil {
				return hearing, err
			}
			hearing.Hearers = append(hearing.Hearers, agent.Slot)
		}
	}
	return hearing, nil
}
