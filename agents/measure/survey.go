package measure

import (
	"context"
	"fmt"
	"iter"
	"math"
	"slices"

	"patois/agents"
	"patois/core/record"
	"patois/learners/language"
)

// A Survey measures one block, a generation at a time. It keeps what several measures share.
type Survey struct {
	*Meter
	// Block has, while a measure is taken, only the runs that it is taken of.
	*agents.Block

	// part is the one that is being measured.
	part part
	// controlsOf has, for each run that has controls, the period in which they were taught.
	controlsOf map[*agents.Run]int
	// frequencies has the tokens and meanings of each listed source, once they are counted.
	frequencies map[*language.Listing]frequencies
	now         generationCache
}

// generationCache holds what has been worked out about the present generation.
type generationCache struct {
	readings                        []Reading
	living, newborn                 []Agent
	inputs                          []*Input
	speech                          map[int][][]*language.Utterance
	countedSpeech                   map[int][]*language.Listing
	sourceRecalls, sourcePrecisions []float64
	originalsRestored               bool
	sourceTests                     []sourceTest
	setsOfLiving, setsOfNewborn     []labSets
	grammarCounts                   []grammarCounts
	ownMeans                        map[string]Values
}

func newGenerationCache() generationCache {
	return generationCache{
		speech:        map[int][][]*language.Utterance{},
		countedSpeech: map[int][]*language.Listing{},
	}
}

// Begin returns the survey of a block, which serves for all its generations.
func (m *Meter) Begin(block *agents.Block) *Survey {
	return &Survey{
		Meter:       m,
		Block:       block,
		part:        wholePopulation,
		controlsOf:  map[*agents.Run]int{},
		frequencies: map[*language.Listing]frequencies{},
	}
}

// Take returns a reading for each run of the block, which has just conversed. Unless wanted is nil,
// it has an entry for each column, and a measure with no wanted column is left empty.
func (s *Survey) Take(ctx context.Context, wanted []bool) ([]Reading, error) {
	whole := s.Block
	defer func() { s.Block = whole }()
	var readings []Reading
	for runs := range slices.Chunk(whole.Runs, s.runsAtOnce()) {
		some := *whole
		some.Runs = runs
		s.Block = &some
		taken, err := s.takeAtOnce(ctx, wanted)
		if err != nil {
			return nil, err
		}
		readings = append(readings, taken...)
	}
	return readings, nil
}

// mostHeld bounds the utterances that measuring holds, however many agents a block has.
const mostHeld = 1 << 18

// Divide shares some of a block's agents among surveys, in order. Each has those agents as its
// living and its newborn, and no more than can be asked for so many utterances each. They take no measures.
func (m *Meter) Divide(block *agents.Block, chosen []Agent, utterances int) iter.Seq[*Survey] {
	heard := block.MostHeard()
	if haveOneInput(block) {
		heard = 0
	}
	size := max(1, block.Concurrency, mostHeld/max(1, utterances+heard))
	return func(yield func(*Survey) bool) {
		for some := range slices.Chunk(chosen, size) {
			s := m.Begin(block)
			s.now = newGenerationCache()
			s.now.living = some
			s.now.newborn = some
			if !yield(s) {
				return
			}
		}
	}
}

func (s *Survey) runsAtOnce() int {
	eachAgent := s.samples() + s.MostHeard()
	if s.measuringFounders() {
		eachAgent += fewFoils
	}
	return max(1, mostHeld/max(1, s.Agents*eachAgent))
}

// takeAtOnce measures one part after another, as they share the extra places.
func (s *Survey) takeAtOnce(ctx context.Context, wanted []bool) ([]Reading, error) {
	readings := make([]Reading, len(s.Runs))
	for run := range readings {
		readings[run].Values = slices.Repeat([]float64{math.NaN()}, len(s.Columns))
	}
	for _, p := range s.parts {
		s.part = p
		s.now = newGenerationCache()
		s.now.readings = readings
		for _, measure := range s.measures {
			isWanted := wanted == nil || slices.Contains(wanted[measure.first:][:len(measure.Columns)], true)
			if measure.part != s.part || !isWanted || !s.due(measure.Measure) {
				continue
			}
			if err := s.take(ctx, measure, readings); err != nil {
				return nil, fmt.Errorf("measuring %s: %w", measure.Name, err)
			}
		}
	}
	return readings, nil
}

func (s *Survey) take(ctx context.Context, measure placedMeasure, readings []Reading) error {
	values, err := measure.Take(ctx, s)
	for column, byRun := range values {
		for run, value := range byRun {
			readings[run].Values[measure.first+column] = value
		}
	}
	return err
}

func (s *Survey) due(measure Measure) bool {
	takenNow := func(column record.Column) bool { return column.TakenIn(s.Generation) }
	return measure.Unfit == "" && slices.ContainsFunc(measure.Columns, takenNow)
}

// A run's founders share foundersFactor times as many utterances as Samples, up to foundersSamples.
const (
	foundersFactor  = 100
	foundersSamples = 10_000
)

// measuringFounders reports whether this generation learned from a corpus or a grammar. Learners are
// ranked on it, so it is measured more closely.
func (s *Survey) measuringFounders() bool { return s.Generation == 0 && s.Founders.HearLanguage() }

// samples returns the number of utterances behind each agent's share in this generation.
func (s *Survey) samples() int {
	if s.measuringFounders() {
		return max(s.Samples, min(foundersFactor*s.Samples, foundersSamples)/min(s.Agents, s.Size))
	}
	return s.Samples
}
