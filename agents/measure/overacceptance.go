package measure

import (
	"context"
	"math"
	"slices"

	"patois/agents"
	"patois/core/record"
	"patois/learners/language"
	"patois/learners/random"
	"patois/learners/teaching"
)

var forEdits = agents.NewPurpose("foiling")

// overacceptance is the share that an agent accepts of its own utterances with one edit, leaving out
// those that are in the founders' language. A mix also has it for each kind.
func overacceptance(m *Meter) Measure {
	column := share("overacceptance", record.Lower)
	take := func(ctx context.Context, s *Survey) (Values, error) {
		said, err := s.speech(ctx, s.samples())
		if err != nil {
			return nil, err
		}
		shares, err := s.editsAccepted(ctx, said, Agent.Itself)
		if err != nil {
			return nil, err
		}
		values := Values{s.Means(s.Living(), shares)}
		for _, kind := range s.mixed() {
			ofKind := slices.Clone(shares)
			for i, agent := range s.Living() {
				if s.KindOf(agent.Slot) != kind {
					ofKind[i] = math.NaN()
				}
			}
			values = append(values, s.Means(s.Living(), ofKind))
		}
		return values, nil
	}
	columns := append(record.Columns{column}, m.columnsByKind(column.Name, column)...)
	return Measure{Name: column.Name, Columns: columns, Shown: Always, NotByKind: true, Take: take}
}

// editsAccepted edits what was said for each living agent, and returns the share of the edits outside
// the founders' language that the hearer in a role accepts.
func (s *Survey) editsAccepted(ctx context.Context, said [][]*language.Utterance, hearer role) ([]float64, error) {
	shares, err := s.acceptedOutsideLanguage(ctx, s.edits(said), hearer)
	if err != nil {
		return nil, err
	}
	return shares[0], nil
}

// acceptedOutsideLanguage is acceptedShares for the part of each living agent's listing that is outside the
// founders' language. Random strings are no language.
func (s *Survey) acceptedOutsideLanguage(
	ctx context.Context, listings []*language.Listing, hearers ...role,
) ([][]float64, error) {
	if !s.Founders.HearLanguage() && !s.Founders.Restored() {
		return s.acceptedShares(ctx, s.Living(), listings, hearers...)
	}
	source, err := s.sourceRole(ctx)
	if err != nil {
		return nil, err
	}
	return s.wronglyAcceptedShares(ctx, s.Living(), listings, source, hearers...)
}

// edits lists, for each living agent, an edit of each utterance that is not silent.
func (s *Survey) edits(said [][]*language.Utterance) []*language.Listing {
	counter := language.BorrowCounter(len(said) * s.samples())
	defer counter.GiveBack()
	edits := make([]*language.Listing, len(said))
	for i, agent := range s.Living() {
		rng := random.New(s.Seed(agent, forEdits))
		for _, u := range said[i] {
			if !u.Silent() {
				edit := teaching.DrawEdit(u.Form, s.Tokens, rng)
				counter.AddEdited(u, edit, 1)
			}
		}
		edits[i] = counter.Listing()
	}
	return edits
}
