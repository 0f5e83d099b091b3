package agents

import (
	"slices"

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
	// SetupOf returns that of the learner of some kind and genotype. It is needed if genes set parameters.
	SetupOf func(kind int, genotype []int) (learners.Setup, error)

	layout *Layout
	pools  []learners.Pool
	// learnerNumbers has, for each pool, the number of each learner that it has opened, by its paramsKey.
	learnerNumbers []map[int]uint32
	// seatStarts and mostSentences are those of the rules' whole schedule.
	seatStarts    []int
	mostSentences int
	// division is that of this generation's places, and eldersDivision that of the last one's.
	division, eldersDivision division
	hasMeanings              bool
	// meanings are those of a set that has every meaning.
	meanings []language.Phrase
	// byFrequency and frequencyOf are set if the rules have Frequencies. The first draws a meaning's number.
	byFrequency *weightedPlaces
	frequencyOf map[language.Phrase]float64
}

// A Run is one replicate.
type Run struct {
	Replicate int
	// Sources has what the founders of each group hear, or nil if they hear nothing.
	Sources []language.Source
	// Agents has the slot of the agent in each place, and Elders the same for the last generation.
	Agents, Elders []learners.Slot
	// Newborn lists, in order, the places filled in this generation. Unless they are founders,
	// Parents has the place among the Elders of the parent of each.
	Newborn, Parents []uint32
	// Positions has, for each gene, that of the agent in each place.
	Positions [][]uint16
	// Coherence is the share of this generation's interactions that succeeded, or NaN.
	Coherence float64

	seed uint64
	// firstSeat is the number, within the block, of the run's seat 0.
	firstSeat  int
	topics     teaching.Topics
	division   division
	neighbours [][]uint32
	ties       []*Ties
	tallies    []tally
	// fitness weights the Elders of each group.
	fitness         []weightedPlaces
	eldersPositions [][]uint16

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
		Rules:         rules,
		Batcher:       teaching.Batcher{Pool: layout.join(pools), Concurrency: 1},
		layout:        layout,
		pools:         pools,
		seatStarts:    rules.seatStarts(),
		mostSentences: rules.MostSentences(),
		hasMeanings:   rules.HasMeanings(),
		meanings:      rules.Space,
	}
	if rules.EveryMeaning {
		b.meanings = rules.Meanings()
	}
	b.weighMeanings()
	for range pools {
		b.learnerNumbers = append(b.learnerNumbers, map[int]uint32{0: 0})
	}
	for i, replicate := range replicates {
		run := &Run{
			Replicate:       replicate,
			Sources:         rules.SourcesOf(replicate),
			Positions:       make([][]uint16, len(rules.Genes)),
			seed:            rules.seedOf(replicate),
			firstSeat:       i * (b.agentSeats() + rules.ExtraPlaces),
			fitness:         make([]weightedPlaces, len(rules.groups())),
			eldersPositions: make([][]uint16, len(rules.Genes)),
		}
		run.topics = b.Topics(run.Sources[0])
		b.Runs = append(b.Runs, run)
	}
	b.enterPeriod()
	return b
}

func (r *Rules) seedOf(replicate int) uint64 { return random.Derive(r.Seed, uint64(replicate)) }

// SourcesOf returns what the founders of each group of a replicate hear, or nil if they hear nothing.
// Groups that share their founders share their random strings.
func (r *Rules) SourcesOf(replicate int) []language.Source {
	run := Run{seed: r.seedOf(replicate)}
	seeds := run.Seeds(0, forLexicon)
	sources := slices.Repeat([]language.Source{r.Founders.sourceFor(r, seeds.Of(0))}, len(r.groups()))
	for group, founders := range r.GroupFounders {
		sources[group] = founders.sourceFor(r, seeds.Of(1+group))
	}
	return sources
}

// HasNewborn reports whether anyone was born in this generation, founders included.
func (b *Block) HasNewborn() bool { return len(b.Runs[0].Newborn) > 0 }

// KindOf returns the kind of learner whose speaker is in a slot.
func (b *Block) KindOf(slot learners.Slot) int { return b.layout.kindOf(slot) }

// agentSeats returns the number of seats that a run has for its agents.
func (b *Block) agentSeats() int { return b.seatStarts[len(b.seatStarts)-1] }

// firstSlot returns the slot for the first speaker, of some kind, in a place.
func (b *Block) firstSlot(run *Run, place, kind int) learners.Slot {
	group := b.GroupOf(place)
	seat := b.seatStarts[group] + place - b.division.starts[group]
	return b.layout.slot(run.firstSeat+seat, kind)
}

// ExtraSlot returns the slot for a speaker of some kind in the run's nth extra place. Such a speaker has
// the founders' parameters.
func (b *Block) ExtraSlot(run *Run, n, kind int) learners.Slot {
	return b.layout.slot(run.firstSeat+b.agentSeats()+n, kind)
}
