package agents

import (
	"context"

	"patois/learners"
	"patois/learners/teaching"
)

// This file divides a block's work into calls of its pool. How it does so changes no result.

// A span is some consecutive items of one run.
type span struct {
	*Run
	from, to int
}

// spanWork does the work of one call: that of some spans, which have so many items in all.
type spanWork func(ctx context.Context, spans []span, items int) error

// splitRuns is [teaching.Batcher.SplitAtMost] over the same number of items in every run.
func (b *Block) splitRuns(ctx context.Context, each, itemsPerCall int, work spanWork) error {
	return b.SplitAtMost(ctx, len(b.Runs)*each, itemsPerCall, func(ctx context.Context, from, to int) error {
		var spans []span
		for r := from / each; r*each < to; r++ {
			spans = append(spans, span{b.Runs[r], max(0, from-r*each), min(each, to-r*each)})
		}
		return work(ctx, spans, to-from)
	})
}

// keepsSpeechInPlugin reports whether a call can name a speaker and its hearer, and send no text. Inherited
// parameters may put the two in separate pools.
func (b *Block) keepsSpeechInPlugin() bool {
	return b.layout.pools() == 1 && !b.InheritsParams(0) && !b.hasMeanings
}

// speakersPerCall is the most agents that converse in one call. In a very large population that is enough for two
// interactions for each agent, so that hearers which lie side by side in memory are fetched once a call.
func (b *Block) speakersPerCall() int {
	const mostInteractions = 1 << 21
	interactions := teaching.CallSize
	if b.keepsSpeechInPlugin() && !b.keepsTranscript() {
		interactions = min(max(interactions, 2*b.Size), mostInteractions)
	}
	return interactions / b.Interactions
}

// lessonsPerCall is the most newborn that learn in one call.
func (b *Block) lessonsPerCall() int {
	const namedPerGiven = 64 // so many sentences that stay in the plugin cost a call as much as one that is sent
	heard := max(1, b.MostHeard())
	if b.Generation > 0 && b.hearsParentDirectly() && b.keepsSpeechInPlugin() {
		heard = learners.DivideUp(heard, namedPerGiven)
	}
	return teaching.CallSize / heard
}
