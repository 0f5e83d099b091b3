package inspect

import (
	"context"
	"slices"

	"patois/core/processes"
	"patois/core/replay"
	"patois/core/scheduler"
)

// A birth is an agent in the family tree. A founder has no parent.
type birth struct {
	generation, place int
	parent            *birth
	// moves has the later generations in which its place got another number, as groups changed size.
	moves []birth
}

// placeIn returns its place in a generation in which it lives.
func (b *birth) placeIn(generation int) int {
	place := b.place
	for _, move := range b.moves {
		if move.generation <= generation {
			place = move.place
		}
	}
	return place
}

// findLine replays the run, and returns the births of the target's ancestors and then its own. It
// fails unless the replay gives the stored measures.
func (t Target) findLine(ctx context.Context, plugins *processes.Cache) ([]*birth, error) {
	var living []*birth
	err := t.runTo(t.generation).Replay(ctx, plugins, func(s *scheduler.Session) error {
		run := s.Runs[0]
		before := living
		living = survivors(s, before)
		for i, place := range run.Newborn {
			living[place] = &birth{generation: s.Generation, place: int(place)}
			if s.Generation > 0 {
				living[place].parent = before[run.Parents[i]]
			}
		}
		if s.Generation < t.generation || t.stored == nil {
			return nil
		}
		return replay.Check(ctx, t.experiment, s.Block, t.stored)
	})
	if err != nil {
		return nil, err
	}
	var births []*birth
	for b := living[t.place]; b != nil; b = b.parent {
		births = append(births, b)
	}
	slices.Reverse(births)
	return births, nil
}

// survivors returns the births of the last generation's agents in the places that they have in this one.
func survivors(s *scheduler.Session, before []*birth) []*birth {
	living := make([]*birth, s.Size)
	if s.Generation == 0 {
		return living
	}
	for place := range living {
		former, existed := s.FormerPlace(place)
		if !existed {
			continue
		}
		living[place] = before[former]
		if former != place {
			living[place].moves = append(living[place].moves, birth{generation: s.Generation, place: place})
		}
	}
	return living
}
