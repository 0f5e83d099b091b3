package measure

import (
	"context"
	"math"
	"slices"

	"patois/agents"
	"patois/learners"
	"patois/learners/language"
	"patois/learners/teaching"
)

var (
	forSampling = agents.NewPurpose("sampling")
	forSpeech   = agents.NewPurpose("performing")
)

// An Agent is one that was drawn for measuring.
type Agent struct {
	*agents.Run
	// RunIndex is where its run stands in the block, and Number where it stands in that run's sample.
	RunIndex, Number int
	Place            int
	Slot             learners.Slot
	Group            int
	// Source is what the founders of its group heard, or nil if they heard nothing.
	Source language.Source
}

// birth is for an agent that was drawn from the newborn.
func (a Agent) birth() agents.Birth {
	number, _ := slices.BinarySearch(a.Newborn, uint32(a.Place))
	return agents.Birth{Run: a.Run, Number: number}
}

// A role picks the speaker that plays some part for an agent.
type role func(Agent) teaching.Speaker

// Itself returns the agent as a speaker.
func (a Agent) Itself() teaching.Speaker { return a.Speaker(a.Slot) }

// parent is for an agent that was drawn from the newborn of a generation after the founders.
func (a Agent) parent() teaching.Speaker { return a.Speaker(a.Elders[a.Parents[a.birth().Number]]) }

// Living returns at most Agents agents of the part that is being measured in each run, drawn anew in each
// generation.
func (s *Survey) Living() []Agent {
	if s.now.living == nil {
		s.now.living = s.part.drawAgents(s.Block, s.Agents, false)
	}
	return s.now.living
}

// Newborn is [Survey.Living] for those born in this generation. In a closed group, those are the founders
// in every generation.
func (s *Survey) Newborn() []Agent {
	if s.now.newborn == nil {
		s.now.newborn = s.part.drawAgents(s.Block, s.Agents, true)
	}
	return s.now.newborn
}

// DrawAgents returns at most limit agents of each run, or of its newborn, in the order of their places.
func DrawAgents(block *agents.Block, limit int, onlyNewborn bool) []Agent {
	return wholePopulation.drawAgents(block, limit, onlyNewborn)
}

// drawAgents is [DrawAgents] within a part.
func (p part) drawAgents(block *agents.Block, limit int, onlyNewborn bool) []Agent {
	var drawn []Agent
	for index, run := range block.Runs {
		for _, agent := range p.drawFromRun(block, run, limit, onlyNewborn) {
			agent.RunIndex = index
			drawn = append(drawn, agent)
		}
	}
	return drawn
}

func (p part) drawFromRun(block *agents.Block, run *agents.Run, limit int, onlyNewborn bool) []Agent {
	seed := run.Seeds(block.Generation, forSampling).Of(0)
	var places []uint32
	switch {
	case onlyNewborn && block.HasNewborn():
		places = chooseAmong(p.keep(block, run, run.Newborn), limit, seed)
	case p == wholePopulation:
		places = agents.Choose(limit, block.Size, seed)
	default:
		places = chooseAmong(p.places(block, run), limit, seed)
	}
	drawn := make([]Agent, len(places))
	for number, place := range places {
		group := block.GroupOf(int(place))
		drawn[number] = Agent{
			Run: run, Number: number, Place: int(place), Slot: run.Agents[place],
			Group: group, Source: run.Sources[group],
		}
	}
	return drawn
}

func chooseAmong(places []uint32, limit int, seed uint64) []uint32 {
	return learners.AppendPicked(nil, places, agents.Choose(limit, len(places), seed))
}

// Seed returns the seed of an agent's draws for one purpose in this generation.
func (s *Survey) Seed(agent Agent, purpose agents.Purpose) uint64 {
	return agent.Seeds(s.Generation, purpose).Of(agent.Place)
}

// each returns what get gives for each item.
func each[Item, Result any](items []Item, get func(Item) Result) []Result {
	results := make([]Result, len(items))
	for i, item := range items {
		results[i] = get(item)
	}
	return results
}

func slotsOf(sample []Agent) []learners.Slot {
	return each(sample, func(agent Agent) learners.Slot { return agent.Slot })
}

// passages returns, for each agent, count fresh utterances by the speaker in a role.
func (s *Survey) passages(sample []Agent, speaker role, count int, purpose agents.Purpose) []teaching.Passage {
	return each(sample, func(agent Agent) teaching.Passage {
		return speaker(agent).Says(count, s.Seed(agent, purpose))
	})
}

// meanAcceptance returns each run's mean share that the hearer in a role accepts of each agent's passage.
func (s *Survey) meanAcceptance(
	ctx context.Context, sample []Agent, passages []teaching.Passage, hearer role,
) ([]float64, error) {
	tests := make([]teaching.Test, len(sample))
	for i, agent := range sample {
		tests[i] = teaching.Test{Hearer: hearer(agent), Passage: passages[i]}
	}
	shares, err := s.Acceptance(ctx, tests)
	return s.Means(sample, shares), err
}

// speech returns count utterances of each living agent, silent ones too.
func (s *Survey) speech(ctx context.Context, count int) ([][]*language.Utterance, error) {
	if s.now.speech[count] == nil {
		said, err := s.Speak(ctx, s.passages(s.Living(), Agent.Itself, count, forSpeech))
		if err != nil {
			return nil, err
		}
		s.now.speech[count] = said
	}
	return s.now.speech[count], nil
}

// countedSpeech returns the listing of each agent's [Survey.speech].
func (s *Survey) countedSpeech(ctx context.Context, count int) ([]*language.Listing, error) {
	if s.now.countedSpeech[count] == nil {
		said, err := s.speech(ctx, count)
		if err != nil {
			return nil, err
		}
		s.now.countedSpeech[count] = each(said, language.Count)
	}
	return s.now.countedSpeech[count], nil
}

// Means returns each run's mean of its agents' values, leaving out those that are NaN.
func (s *Survey) Means(sample []Agent, values []float64) []float64 {
	means := make([]float64, len(s.Runs))
	counts := make([]float64, len(s.Runs))
	for i, value := range values {
		if !math.IsNaN(value) {
			means[sample[i].RunIndex] += value
			counts[sample[i].RunIndex]++
		}
	}
	for run := range means {
		means[run] /= counts[run]
	}
	return means
}
