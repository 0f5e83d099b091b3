package agents

import (
	"context"

	"golang.org/x/sync/errgroup"

	"patois/learners"
	"patois/learners/random"
)

// A Block is several replicates of one population. They advance together, so that they share each
// call to the pool, and are otherwise independent.
//
// Call Found, and then Converse and Reproduce in turn.
type Block struct {
	*Rules
	// Pool holds every speaker of the block, in the slots that [Layout] describes.
	Pool       learners.Pool
	Runs       []*Run
	Generation int
	// Lanes is the most calls that it makes at once. It may change between steps.
	Lanes int

	layout   Layout
	prompted bool
}

// A Run is one replicate.
type Run struct {
	Replicate int
	// Source is the founders' language, or nil if they were restored from a state.
	Source Source
	// Agents has the slot of the agent in each place, and Elders the same for the last generation.
	Agents, Elders []learners.Slot
	// Newborn lists, in order, the places filled in this generation. Unless they are founders,
	// Parents has the place among the Elders of the parent of each.
	Newborn, Parents []uint32
	// Coherence is the share of this generation's interactions that succeeded, or NaN.
	Coherence float64

	seed       uint64
	first      int // the number, within the block, of the run's first place
	neighbours [][]uint32
	tally      []tally
	breeding   lottery
}

// NewBlock returns the given replicates, not yet founded.
// The pool must have the slots of rules.Layout(len(replicates), …).
func NewBlock(rules *Rules, pool learners.Pool, replicates []int) *Block {
	b := &Block{Rules: rules, Pool: pool, layout: rules.Layout(len(replicates), 1), Lanes: 1, prompted: rules.Prompted()}
	for i, replicate := range replicates {
		run := &Run{
			Replicate: replicate,
			Source:    rules.Founders.Source,
			Agents:    make([]learners.Slot, rules.Size),
			Elders:    make([]learners.Slot, rules.Size),
			seed:      random.Derive(rules.Seed, uint64(replicate)),
			first:     i * (rules.Size + rules.Guests),
		}
		if strings, ok := run.Source.(RandomStrings); ok && len(rules.Space) > 0 {
			run.Source = strings.holistic(rules.Space, run.Seeds(0, naming).Of(0))
		}
		if rules.Network != nil {
			run.neighbours = rules.Network(rules.Size, random.New(run.Seeds(0, wiring).Of(0)))
		}
		b.Runs = append(b.Runs, run)
	}
	return b
}

// A Purpose is a reason to draw. Draws for one never move those for another.
type Purpose uint64

// NewPurpose returns the purpose of that name.
func NewPurpose(name string) Purpose { return Purpose(random.Label(name)) }

var (
	naming    = NewPurpose("naming")
	wiring    = NewPurpose("wiring")
	placing   = NewPurpose("placing")
	speaking  = NewPurpose("speaking")
	meeting   = NewPurpose("meeting")
	dying     = NewPurpose("dying")
	parenting = NewPurpose("parenting")
	teaching  = NewPurpose("teaching")
	learning  = NewPurpose("learning")
	prompting = NewPurpose("prompting")
	guessing  = NewPurpose("guessing")
)

// Seeds are those of one run, generation and purpose.
type Seeds uint64

// Seeds returns the root of the run's draws for one purpose in one generation.
func (r *Run) Seeds(generation int, purpose Purpose) Seeds {
	return Seeds(random.Derive(r.seed, uint64(generation), uint64(purpose)))
}

// Of returns the seed of the agent in a place.
func (s Seeds) Of(place int) uint64 { return random.Derive(uint64(s), uint64(place)) }

// KindOf returns the kind of learner whose speaker is in a slot.
func (b *Block) KindOf(slot learners.Slot) int { return b.layout.kindOf(slot) }

// Guest returns the slot for a speaker of some kind in the run's nth extra place.
func (b *Block) Guest(run *Run, n, kind int) learners.Slot {
	return b.layout.slot(run.first+b.Size+n, kind)
}

// callSize bounds the utterances that one call carries, unless a single item has more.
const callSize = 1 << 17

// Split calls work on consecutive ranges that cover [0, items), some at once. An item brings about
// weight utterances to a call.
func (b *Block) Split(ctx context.Context, items, weight int, work func(ctx context.Context, from, to int) error) error {
	if items == 0 {
		return nil
	}
	parts := ceilDiv(items, max(1, callSize/max(1, weight)))
	parts = min(items, ceilDiv(parts, b.Lanes)*b.Lanes)
	if parts == 1 {
		return work(ctx, 0, items)
	}
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(b.Lanes)
	for part := range parts {
		group.Go(func() error { return work(ctx, items*part/parts, items*(part+1)/parts) })
	}
	return group.Wait()
}

// A span is some consecutive items of one run.
type span struct {
	*Run
	from, to int
}

// splitRuns is Split over the same number of items in every run.
func (b *Block) splitRuns(ctx context.Context, each, weight int, work func(ctx context.Context, spans []span, items int) error) error {
	return b.Split(ctx, len(b.Runs)*each, weight, func(ctx context.Context, from, to int) error {
		var spans []span
		for r := from / each; r*each < to; r++ {
			spans = append(spans, span{b.Runs[r], max(0, from-r*each), min(each, to-r*each)})
		}
		return work(ctx, spans, to-from)
	})
}

func ceilDiv(a, b int) int { return (a + b - 1) / b }
