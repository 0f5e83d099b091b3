package agents

import (
	"context"
	"errors"
	"fmt"
	"iter"

	"patois/core/record"
	"patois/learners"
)

// pieceBytes is about the most text that one call describes or restores, unless one speaker has more.
const pieceBytes = 1 << 20

// ErrUndescribed marks the failure of a call that described speakers for a snapshot.
var ErrUndescribed = errors.New("cannot describe the speakers")

// Snapshot returns the run's living agents, as they were before they talked. They are described only as
// the snapshot is read, so that must be done before the block advances.
func (b *Block) Snapshot(ctx context.Context, run *Run) *record.Snapshot {
	if b.layout.keepsBeforeTalk() {
		return b.snapshotOf(ctx, b.Generation, run.beforeTalk, run.Positions)
	}
	return b.snapshotOf(ctx, b.Generation, run.Agents, run.Positions)
}

// MeasurableSnapshot is Snapshot with the agents' elders, if they have any.
func (b *Block) MeasurableSnapshot(ctx context.Context, run *Run) *record.Snapshot {
	snapshot := b.Snapshot(ctx, run)
	elders := run.Elders
	if b.layout.keepsBeforeTalk() {
		elders = run.eldersBeforeTalk
	}
	if b.Generation > 0 {
		snapshot.Previous = b.snapshotOf(ctx, b.Generation-1, elders, run.eldersPositions)
	}
	return snapshot
}

func (b *Block) snapshotOf(
	ctx context.Context, generation int, slots []learners.Slot, positions [][]uint16,
) *record.Snapshot {
	return &record.Snapshot{
		Generation:   generation,
		Kinds:        b.kindsOf(slots),
		Positions:    positions,
		Descriptions: b.Descriptions(ctx, slots),
	}
}

// Descriptions yields the description of each speaker, and asks for them a piece at a time.
func (b *Block) Descriptions(ctx context.Context, slots []learners.Slot) iter.Seq2[string, error] {
	return func(yield func(string, error) bool) {
		longest := map[int]int{}
		for done := 0; done < len(slots); {
			piece := b.nextPiece(slots, done, longest)
			facts, err := b.Pool.Inspect(ctx, piece, learners.Fact{Ability: learners.Describe})
			if err != nil {
				yield("", fmt.Errorf("%w: %w", ErrUndescribed, err))
				return
			}
			for i, slot := range piece {
				description := facts[0].Text(i)
				kind := b.KindOf(slot)
				longest[kind] = max(longest[kind], len(description))
				if !yield(description, nil) {
					return
				}
			}
			done += len(piece)
		}
	}
}

// nextPiece returns the slots to describe after those that are done. It expects each description to
// be the longest so far of its kind. As that is a guess, pieces at most double in number of slots.
func (b *Block) nextPiece(slots []learners.Slot, done int, longest map[int]int) []learners.Slot {
	candidates := slots[done:min(len(slots), 2*done+1)]
	expected := 0
	for i, slot := range candidates {
		length, known := longest[b.KindOf(slot)]
		expected += length
		if !known || expected >= pieceBytes {
			return candidates[:i+1]
		}
	}
	return candidates
}

func (b *Block) kindsOf(slots []learners.Slot) []int {
	kinds := make([]int, len(slots))
	for i, slot := range slots {
		kinds[i] = b.KindOf(slot)
	}
	return kinds
}
