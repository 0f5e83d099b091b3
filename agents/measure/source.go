package measure

import (
	"context"
	"math"
	"slices"

	"patois/agents"
	"patois/learners"
	"patois/learners/language"
	"patois/learners/random"
)

var (
	recalling = agents.NewPurpose("recalling")
	foiling   = agents.NewPurpose("foiling")
)

// A recogniser is a source that knows its whole language.
type recogniser interface {
	Derives(*language.Utterance) bool
}

func (m *Meter) sourceRecall() measure {
	return measure{
		name: "source_recall", columns: []string{"source_recall"}, standard: true,
		take: func(ctx context.Context, s *survey) ([][]float64, error) {
			source, err := s.sourceVoice(ctx, s.Samples, recalling)
			if err != nil {
				return nil, err
			}
			return s.meanAcceptance(ctx, s.sample(), source, itself)
		},
	}
}

func (m *Meter) sourcePrecision() measure {
	_, grammar := m.rules.Founders.Source.(recogniser)
	return measure{
		name: "source_precision", columns: []string{"source_precision"}, standard: true,
		unfit: unless(grammar || m.rules.Founders.Source == nil, "it needs founders from a grammar or a state"),
		take: func(ctx context.Context, s *survey) ([][]float64, error) {
			if !grammar {
				original, err := s.restoreOriginals(ctx)
				if err != nil {
					return nil, err
				}
				return s.meanAcceptance(ctx, s.sample(), s.spoken(itself, s.Samples, performing), original)
			}
			said, err := s.performances(ctx)
			if err != nil {
				return nil, err
			}
			strays, err := s.outsideSource(ctx, said)
			shares := make([]float64, len(said))
			for i := range strays {
				shares[i] = float64(len(said[i])-len(strays[i])) / float64(len(said[i]))
			}
			return [][]float64{Means(s.sample(), shares)}, err
		},
	}
}

func (m *Meter) overacceptance() measure {
	return measure{
		name: "overacceptance", columns: append([]string{"overacceptance"}, m.byKind("overacceptance")...), standard: true,
		take: func(ctx context.Context, s *survey) ([][]float64, error) {
			said, err := s.performances(ctx)
			if err != nil {
				return nil, err
			}
			shares, err := s.foilsAccepted(ctx, said, itself)
			if err != nil {
				return nil, err
			}
			columns := [][]float64{Means(s.sample(), shares)}
			if residents := s.residents(); len(residents) > 1 {
				for _, kind := range residents {
					own := slices.Clone(shares)
					for i, subject := range s.sample() {
						if s.KindOf(subject.Slot) != kind {
							own[i] = math.NaN()
						}
					}
					columns = append(columns, Means(s.sample(), own))
				}
			}
			return columns, nil
		},
	}
}

// foilsAccepted edits what was said for each agent of the sample, drops the edits that the source
// derives, and returns the share of the rest that the hearer in a role accepts.
func (s *survey) foilsAccepted(ctx context.Context, said [][]*language.Utterance, hearer role) ([]float64, error) {
	subjects, foils := s.sample(), make([][]*language.Utterance, len(said))
	for i, subject := range subjects {
		rng := random.New(s.seed(subject, foiling))
		foils[i] = make([]*language.Utterance, len(said[i]))
		for k, u := range said[i] {
			foils[i][k] = agents.Edit(u, s.Tokens, rng)
		}
	}
	foils, err := s.outsideSource(ctx, foils)
	if err != nil {
		return nil, err
	}
	return s.acceptance(ctx, subjects, s.script(foils), hearer)
}

// script is the voice that has a ready passage for each agent of the sample.
func (s *survey) script(passages [][]*language.Utterance) voice {
	return written(func(subject Subject) ([]*language.Utterance, error) {
		return passages[subject.Row*s.Agents+subject.Nth], nil
	})
}

// outsideSource drops, from a passage for each agent of the sample, what the founders' grammar or
// state accepts. Other sources drop nothing.
func (s *survey) outsideSource(ctx context.Context, passages [][]*language.Utterance) ([][]*language.Utterance, error) {
	outside := make([][]*language.Utterance, len(passages))
	if grammar, ok := s.Founders.Source.(recogniser); ok {
		return outside, s.Split(ctx, len(passages), s.Samples, func(_ context.Context, start, end int) error {
			for i := start; i < end; i++ {
				outside[i] = slices.DeleteFunc(slices.Clone(passages[i]), grammar.Derives)
			}
			return nil
		})
	}
	if s.Founders.Source != nil {
		return passages, nil
	}
	original, err := s.restoreOriginals(ctx)
	if err != nil {
		return nil, err
	}
	verdicts, err := s.verdicts(ctx, s.sample(), s.script(passages), original)
	for i := range verdicts {
		for k, accepted := range verdicts[i] {
			if accepted == 0 {
				outside[i] = append(outside[i], passages[i][k])
			}
		}
	}
	return outside, err
}

// sourceVoice is the voice of fresh utterances from the founders' source or state.
func (s *survey) sourceVoice(ctx context.Context, count int, purpose agents.Purpose) (voice, error) {
	if s.Founders.Source == nil {
		original, err := s.restoreOriginals(ctx)
		return s.spoken(original, count, purpose), err
	}
	return written(func(subject Subject) ([]*language.Utterance, error) {
		return agents.Draw(subject.Source, count, s.seed(subject, purpose))
	}), nil
}

// restoreOriginals brings back, for each agent of the sample, the founder of its place, restored
// by the agent's own kind of learner. It returns their role.
func (s *survey) restoreOriginals(ctx context.Context) (role, error) {
	original := func(subject Subject) learners.Slot { return s.Guest(subject.Run, subject.Nth, s.KindOf(subject.Slot)) }
	if s.originals {
		return original, nil
	}
	s.originals = true
	subjects := s.sample()
	return original, s.Split(ctx, len(subjects), len(s.Founders.State)/64, func(ctx context.Context, start, end int) error {
		var seeds []uint64
		for _, subject := range subjects[start:end] {
			seeds = append(seeds, subject.LearningSeed(0, subject.Place))
		}
		return s.Pool.Restore(ctx, cast(subjects[start:end], original), slices.Repeat([]string{s.Founders.State}, end-start), seeds)
	})
}
