package agents

import (
	"context"

	"patois/learners"
	"patois/learners/language"
	"patois/learners/random"
	"patois/learners/teaching"
)

// A Block is several replicates of one population. They advance together, so that they share each
// call to the pool, and are otherwise independent.
//
// Call Found, and then Converse and Reproduce in turn.
type Block struct {
	*Rules
	// The batcher's pool holds every speaker of the block, in the slots that [Layout] describes.
	teaching.Batcher
	Runs       []*Run
	Generation int
	// Watch, if set, returns the places whose exchanges in this generation are to be kept for [Block.Told].
	Watch func(*Run) []uint32

	layout      Layout
	hasMeanings bool
}

// A Run is one replicate.
type Run struct {
	Replicate int
	// Source is what the founders hear, or nil if they hear nothing.
	Source language.Source
	// Agents has the slot of the agent in each place, and Elders the same for the last generation.
	Agents, Elders []learners.Slot
	// Newborn lists, in order, the places filled in this generation. Unless they are founders,
	// Parents has the place among the Elders of the parent of each.
	Newborn, Parents []uint32
	// Coherence is the share of this generation's interactions that succeeded, or NaN.
	Coherence float64

	seed uint64
	// firstPlace is the number, within the block, of the run's place 0.
	firstPlace int
	topics     teaching.Topics
	neighbours [][]uint32
	ties       []*Ties
	tallies    []tally
	// fitness weights the Elders.
	fitness weightedPlaces

	// Where agents learn while they talk, these have the slots of the Agents and the Elders as each began to.
	beforeTalk, eldersBeforeTalk []learners.Slot
	// Where children learn from the transcript, these have that of each of the two generations.
	transcript, eldersTranscript transcript
	// told has, for each watched place, the utterances of its agent's exchanges.
	told map[uint32][]*language.Utterance
}

// NewBlock returns the given replicates, not yet founded.
// The pools are listed by kind and then by process, and have the slots of [Rules.Layout].
func NewBlock(rules *Rules, pools []learners.Pool, replicates []int) *Block {
	layout := rules.Layout(len(replicates), len(pools)/len(rules.Kinds))
	b := &Block{
		Rules:       rules,
		Batcher:     teaching.Batcher{Pool: layout.join(pools), Concurrency: 1},
		layout:      layout,
		hasMeanings: rules.HasMeanings(),
	}
	for i, replicate := range replicates {
		run := &Run{
			Replicate:  replicate,
			Source:     rules.SourceOf(replicate),
			Agents:     make([]learners.Slot, rules.Size),
			Elders:     make([]learners.Slot, rules.Size),
			ties:       rules.Ties,
			seed:       rules.seedOf(replicate),
			firstPlace: i * (rules.Size + rules.ExtraPlaces),
		}
		if rules.LearnsWhileTalking() {
			run.beforeTalk = make([]learners.Slot, rules.Size)
			run.eldersBeforeTalk = make([]learners.Slot, rules.Size)
		}
		run.topics = b.Topics(run.Source)
		if rules.Network != nil {
			run.neighbours = rules.Network(rules.Size, random.New(run.Seeds(0, forNetwork).Of(0)))
		}
		b.Runs = append(b.Runs, run)
	}
	return b
}

func (r *Rules) seedOf(replicate int) uint64 { return random.Derive(r.Seed, uint64(replicate)) }

// SourceOf returns what the founders of a replicate hear, or nil if they hear nothing.
func (r *Rules) SourceOf(replicate int) language.Source {
	strings, ok := r.Founders.Source.(RandomStrings)
	if !ok {
		return r.Founders.Source
	}
	run := Run{seed: r.seedOf(replicate)}
	return strings.For(r.Space, run.Seeds(0, forLexicon).Of(0))
}

// HasNewborn reports whether anyone was born in this generation, founders included.
func (b *Block) HasNewborn() bool { return b.Generation == 0 || !b.Closed() }

// KindOf returns the kind of learner whose speaker is in a slot.
func (b *Block) KindOf(slot learners.Slot) int { return b.layout.kindOf(slot) }

// ExtraSlot returns the slot for a speaker of some kind in the run's nth extra place.
func (b *Block) ExtraSlot(run *Run, n, kind int) learners.Slot {
	return b.layout.slot(run.firstPlace+b.Size+n, kind)
}

// A span is some consecutive items of one run.
type span struct {
	*Run
	from, to int
}

// spanWork does the work of one call: that of some spans, which have so many items in all.
type spanWork func(ctx context.Context, spans []span, items int) error

// splitRuns is [teaching.Batcher.Split] over the same number of items in every run.
func (b *Block) splitRuns(ctx context.Context, each, weight int, work spanWork) error {
	return b.Split(ctx, len(b.Runs)*each, weight, func(ctx context.Context, from, to int) error {
		var spans []span
		for r := from / each; r*each < to; r++ {
			spans = append(spans, span{b.Runs[r], max(0, from-r*each), min(each, to-r*each)})
		}
		return work(ctx, spans, to-from)
	})
}

func ceilDiv(a, b int) int { return (a + b - 1) / b }
