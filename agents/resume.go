package agents

import (
	"context"
	"errors"
	"slices"

	"patois/core/record"
	"patois/learners"
)

var errSnapshotUnfit = errors.New("the snapshot is not of this population")

// Resume takes the place of Found in a block of one run. Its agents can converse and reproduce.
// They have no elders, so they cannot be measured.
func (b *Block) Resume(ctx context.Context, snapshot *record.Snapshot) error {
	b.Generation = snapshot.Generation
	b.enterPeriod()
	if !b.fits(snapshot) {
		return errSnapshotUnfit
	}
	run := b.Runs[0]
	run.Agents = make([]learners.Slot, b.Size)
	for place, kind := range snapshot.Kinds {
		run.Agents[place] = b.firstSlot(run, place, kind)
	}
	for gene, positions := range snapshot.Positions {
		run.Positions[gene] = slices.Clone(positions)
	}
	return b.restorePlaces(ctx, snapshot, numbersBelow(b.Size))
}

// fits reports whether a snapshot has a known kind, and a position of each gene, for each place.
func (b *Block) fits(snapshot *record.Snapshot) bool {
	unknown := func(kind int) bool { return kind < 0 || kind >= len(b.Kinds) }
	fitsGene := func(positions []uint16, gene Gene) bool {
		return len(positions) == b.Size && int(slices.Max(positions)) < gene.Values
	}
	return len(snapshot.Kinds) == b.Size && !slices.ContainsFunc(snapshot.Kinds, unknown) &&
		slices.EqualFunc(snapshot.Positions, b.Genes, fitsGene)
}

// ResumeMeasurable is Resume for a measurable snapshot. It leaves the block as Found or Reproduce
// did, by making the same draws, and then restoring the newborn where those taught them.
func (b *Block) ResumeMeasurable(ctx context.Context, snapshot *record.Snapshot) error {
	run := b.Runs[0]
	if snapshot.Generation == 0 {
		b.placeFounders()
		return b.restorePlaces(ctx, snapshot, run.Newborn)
	}
	if err := b.Resume(ctx, snapshot.Previous); err != nil {
		return err
	}
	if err := b.Converse(ctx); err != nil {
		return err
	}
	if err := b.beginGeneration(ctx); err != nil {
		return err
	}
	return b.restorePlaces(ctx, snapshot, run.Newborn)
}

// restorePlaces makes the agents in some places of the block's one run, a piece at a time. The places
// are in order, and their slots are chosen.
func (b *Block) restorePlaces(ctx context.Context, snapshot *record.Snapshot, places []uint32) error {
	if !slices.Equal(snapshot.Kinds, b.kindsOf(b.Runs[0].Agents)) {
		return errSnapshotUnfit
	}
	if err := b.assignLearners(ctx, func(*Run) []uint32 { return places }); err != nil {
		return err
	}
	var piece []string
	var place uint32
	bytes := 0
	for description, err := range snapshot.Descriptions {
		if err != nil {
			return err
		}
		if len(piece) < len(places) && places[len(piece)] == place {
			piece = append(piece, description)
			bytes += len(description)
		}
		place++
		if bytes < pieceBytes {
			continue
		}
		if err := b.restorePiece(ctx, places[:len(piece)], piece); err != nil {
			return err
		}
		places = places[len(piece):]
		piece = nil
		bytes = 0
	}
	if len(piece) != len(places) {
		return errSnapshotUnfit
	}
	return b.restorePiece(ctx, places, piece)
}

// restorePiece makes the agent in each of some places from its description.
func (b *Block) restorePiece(ctx context.Context, places []uint32, descriptions []string) error {
	run := b.Runs[0]
	seeds := make([]uint64, len(places))
	for i, place := range places {
		seeds[i] = run.LearningSeed(0, int(place))
	}
	return b.Restore(ctx, learners.AppendPicked(nil, run.Agents, places), descriptions, seeds)
}
